"""A good move, and why it is good."""

from collections.abc import Iterable
from random import Random
from typing import Any, SupportsIndex

from attrs import frozen

from piggyrules.bots.players.seat import derive_seed
from piggyrules.bots.protocol import part_for
from piggyrules.core.errors import SetupError, show
from piggyrules.core.game import GameView
from piggyrules.core.values import Value, named, sequence
from piggyrules.engine import given_or_drawn, redact
from piggyrules.formats.to_plain import json_line, to_dict
from piggyrules.render.language import ENGLISH
from piggyrules.render.words import Words


@frozen
class Hint(Value):
    """The advice of :func:`hint`.

    .. versionadded:: 1.1
    """

    action: Any
    """One of the view's legal actions."""
    reason: str
    """What to do and why, in a sentence or two for a child."""

    def _to_dict(self) -> dict[str, Any]:
        return {"action": to_dict(self.action), "reason": self.reason}


def hint(
    view: GameView,
    events: Iterable[object] = (),
    *,
    names: Iterable[str] | None = None,
    language: str = ENGLISH,
    seed: str | SupportsIndex | None = None,
) -> Hint | None:
    """A good move for the viewer, with its reason. ``None`` if they cannot act, or should wait.

    :param events: The game's events so far. The hint uses only what the viewer may know of them.
    :param names: A name for each seat.
    :param language: One of :func:`piggyrules.render.languages`.
    :param seed: Some advice is drawn by lot, so that the neighbor cannot read it. The same
        arguments with the same seed give the same hint, and one secret seed serves a whole game.
        With ``None``, a new one is drawn.

    .. versionadded:: 1.1

    >>> import piggyrules as pr
    >>> from piggyrules.bots import hint
    >>> state = pr.new_game("whistle", 2, situation={"revealed": [1, 2, 3, 4, 5], "laid": 6})
    >>> hint(pr.view(state, 1), names=["Ann", "Ben"]).reason
    'Guess 6. Ann had no card left but the 6.'
    """
    if not isinstance(view, GameView):
        raise TypeError(f"expected a view, as from piggyrules.view(state, seat), not {show(view)}")
    if (advise := part_for(view.game).advise) is None:
        raise SetupError(f"there are no hints for {view.game}")
    words, secret = Words(view, names, language=language), given_or_drawn(seed)
    known = redact(named("events", sequence)(events), view.viewer)
    if not view.legal_actions:
        return None
    # Each moment has a draw of its own, even if the table has looked like this before.
    moment = f"hint/{len(known)}/{json_line(to_dict(view))}"
    return advise(view, known, Random(derive_seed(secret, moment)), words)
