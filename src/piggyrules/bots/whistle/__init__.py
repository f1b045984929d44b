"""The bots of whistle, and its solver."""

from piggyrules.bots.protocol import BotClass
from piggyrules.bots.whistle.perfect import Perfect
from piggyrules.bots.whistle.smart import Smart


def bots_for(players: int) -> dict[str, BotClass]:
    return {"smart": Smart, "perfect": Perfect} if players == 2 else {"smart": Smart}
