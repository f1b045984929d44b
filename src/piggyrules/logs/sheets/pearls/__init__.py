"""A sheet of pearls: the first cards on show, and how each round ended."""

from piggyrules.logs.sheets.pearls.playing import play
from piggyrules.logs.sheets.pearls.schema import schemas

__all__ = ["KEYS", "OPTIONS", "play", "schemas"]

KEYS = ("display", "rounds")
OPTIONS = ()  # The deal (P17) follows from the display and the rounds.
