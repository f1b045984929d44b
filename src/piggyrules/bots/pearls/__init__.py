"""The bots of pearls, and its review."""

from piggyrules.bots.pearls.coach import coach
from piggyrules.bots.pearls.judging import judge
from piggyrules.bots.pearls.shortcut import shortcut_for as shortcut_for
from piggyrules.bots.pearls.smart import Smart
from piggyrules.bots.protocol import BotClass
from piggyrules.bots.reviews import Reviewer

REVIEWER = Reviewer(judge, coach)


def bots_for(players: int) -> dict[str, BotClass]:
    return {"smart": Smart}
