"""The bots of whistle, its solver and its review."""

from piggyrules.bots.advice.reviews import Reviewer
from piggyrules.bots.protocol import BotClass
from piggyrules.bots.whistle.advice.coach import coach
from piggyrules.bots.whistle.advice.judging import judge
from piggyrules.bots.whistle.players.perfect import Perfect
from piggyrules.bots.whistle.players.smart import Smart
from piggyrules.bots.whistle.simulation.seatless import shortcut_for as shortcut_for

REVIEWER = Reviewer(judge, coach)


def bots_for(players: int) -> dict[str, BotClass]:
    return {"smart": Smart, "perfect": Perfect} if players == 2 else {"smart": Smart}
