"""What ``play`` must know of pearls."""

from collections.abc import Sequence

from piggyrules.cli.manners import Manners, Verb, offer
from piggyrules.pearls import Ready, View
from piggyrules.render.pearls.pieces import Pieces
from piggyrules.render.words import Words


def _offer(view: View, word: str, arguments: Sequence[str]) -> list[str]:
    if word == "dig":
        return ["dig SPOT"]
    if word == "keep" and view.viewer is not None:
        trough, pieces = view.troughs[view.viewer], Pieces(view.variant, Words(view, None))
        return [f"keep {index} [{pieces.tile(trough[int(index)])}]" for index in arguments]
    return offer(view, word, arguments)


def _needs_table(view: View) -> bool:
    """Somebody who holds a tile has seen the table just before."""
    return view.viewer is None or view.hands[view.viewer] is None


MANNERS = Manners(
    verbs=(Verb("keep", Ready, range(1, 2)),),
    in_full={"claim": "so that no slip costs you a card"},
    offer=_offer,
    brief_phases=("tidy",),
    needs_table=_needs_table,
)
