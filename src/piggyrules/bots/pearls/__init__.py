"""The bots of pearls, and its review."""

from piggyrules.bots.advice.reviews import Reviewer
from piggyrules.bots.pearls.advice.coach import coach
from piggyrules.bots.pearls.advice.judging import judge
from piggyrules.bots.pearls.players import Smart
from piggyrules.bots.pearls.shortcut import shortcut_for as shortcut_for
from piggyrules.bots.protocol import BotClass

REVIEWER = Reviewer(judge, coach)


def bots_for(players: int) -> dict[str, BotClass]:
    return {"smart": Smart}
