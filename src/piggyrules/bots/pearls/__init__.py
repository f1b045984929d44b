"""What the bots know of pearls."""

from functools import partial

from piggyrules.bots.advice.reviews import Reviewer
from piggyrules.bots.pearls.advice.coach import coach
from piggyrules.bots.pearls.advice.judging import judge
from piggyrules.bots.pearls.advice.reasons import advise
from piggyrules.bots.pearls.players import KNOWN_KEYS, LEVELS, Player
from piggyrules.bots.protocol import BotsPart, BuiltIn

PART = BotsPart(
    players={name: BuiltIn(partial(Player, level), KNOWN_KEYS) for name, level in LEVELS.items()},
    reviewer=Reviewer(judge, coach),
    advise=advise,
)
