"""Hooks that tell PyInstaller what the package loads by name. An entry point leads it here."""


def hook_dirs() -> list[str]:
    return list(__path__)
