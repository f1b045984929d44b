"""Each game's adapter, for a program that uses any of the adapters."""

from piggyrules.registry import GAMES

hiddenimports = [f"piggyrules.adapters.{game}" for game in GAMES]
