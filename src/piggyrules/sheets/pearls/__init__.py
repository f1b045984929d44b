"""A sheet of pearls: the first cards on show, and how each round ended."""

from piggyrules.sheets.pearls.playing import play

__all__ = ["KEYS", "OPTIONS", "play"]

KEYS = ("display", "rounds")
OPTIONS = ()  # The deal (P17) follows from the display and the rounds.
