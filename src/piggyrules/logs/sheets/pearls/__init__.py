"""A sheet of pearls: the first cards on show, and how each round ended."""

from piggyrules.logs.sheets.pearls.playing import play

__all__ = ["KEYS", "play"]

KEYS = ("display", "rounds")
