"""What the bots know of pearls."""

from piggyrules.bots.advice.reviews import Reviewer
from piggyrules.bots.pearls.advice.coach import coach
from piggyrules.bots.pearls.advice.judging import judge
from piggyrules.bots.pearls.players import KNOWN_KEYS, Smart
from piggyrules.bots.protocol import BotsPart, BuiltIn

PART = BotsPart({"smart": BuiltIn(Smart, KNOWN_KEYS)}, Reviewer(judge, coach))
