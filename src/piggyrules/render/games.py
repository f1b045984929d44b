"""Which modules tell and draw each game."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from piggyrules.core.errors import show
from piggyrules.core.game import GameView
from piggyrules.render import pearls_text, whistle_text
from piggyrules.render.words import Words


class Renderer(NamedTuple):
    goal: Callable[[Any], str]
    tell: Callable[[Sequence[Any], Any, Words], Iterable[str]]
    status: Callable[[Any, Words], str]
    table: Callable[[Any, Words], Iterable[str]]


_RENDERERS = {
    game: Renderer(text.goal, text.tell, text.status, text.table)
    for game, text in {"pearls": pearls_text, "whistle": whistle_text}.items()
}


def renderer(view: GameView) -> Renderer:
    if not isinstance(view, GameView):
        raise TypeError(f"expected a view, as from piggyrules.view(state, seat), not {show(view)}")
    return _RENDERERS[view.game]
