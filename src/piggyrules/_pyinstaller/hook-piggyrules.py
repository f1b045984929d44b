"""The variants, catalogs and page, the subcommands, and each game's modules."""

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from piggyrules.registry import GAMES

# These would pull in large libraries. A program that uses one imports it, and so it is found.
_LEFT_OUT = (
    "piggyrules.adapters",
    "piggyrules.sql",
    "piggyrules.testing",
    "piggyrules._pyinstaller",
)

hiddenimports = collect_submodules("piggyrules", lambda name: not name.startswith(_LEFT_OUT))
hiddenimports += [f"piggyrules.adapters.{game}" for game in GAMES]
datas = collect_data_files("piggyrules") + copy_metadata("piggyrules")
module_collection_mode = "pyz+py"  # The JSON Schemas take their descriptions from the source.
