"""The bots of pearls."""

from piggyrules.bots.pearls.smart import Smart
from piggyrules.bots.protocol import BotClass


def bots_for(players: int) -> dict[str, BotClass]:
    return {"smart": Smart}
