"""Each game's adapter, for a program that uses any of the adapters."""

from PyInstaller.utils.hooks import collect_submodules

from piggyrules.registry import GAMES

hiddenimports = [
    module for game in GAMES for module in collect_submodules(f"piggyrules.adapters.{game}")
]
