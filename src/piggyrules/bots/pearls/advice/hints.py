"""The hint for a search: the move of the bot smart, with its reason."""

from collections.abc import Sequence
from random import Random

from piggyrules import pearls
from piggyrules.bots.advice.hints import Hint
from piggyrules.bots.pearls.advice.reasons import Reasons
from piggyrules.bots.pearls.players import KNOWN_KEYS, SMART, Player
from piggyrules.render.words import Words


def advise(
    view: pearls.View, events: Sequence[pearls.Event], rng: Random, words: Words
) -> Hint | None:
    KNOWN_KEYS.check(view.variant)
    player = Player(SMART)
    if (action := player.act(view, events, rng)) is None:
        return None
    return Hint(action, Reasons(view.variant, words).for_move(action, view, player.seen))
