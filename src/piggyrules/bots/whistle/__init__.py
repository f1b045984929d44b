"""The bots of whistle, its solver and its review."""

from piggyrules.bots.protocol import BotClass
from piggyrules.bots.reviews import Reviewer
from piggyrules.bots.whistle.coach import coach
from piggyrules.bots.whistle.judging import judge
from piggyrules.bots.whistle.perfect import Perfect
from piggyrules.bots.whistle.shortcut import shortcut_for as shortcut_for
from piggyrules.bots.whistle.smart import Smart

REVIEWER = Reviewer(judge, coach)


def bots_for(players: int) -> dict[str, BotClass]:
    return {"smart": Smart, "perfect": Perfect} if players == 2 else {"smart": Smart}
