"""Which modules tell and draw each game."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from piggyrules.core.errors import show
from piggyrules.core.game import GameView
from piggyrules.render import pearls_picture, pearls_text, whistle_picture, whistle_text
from piggyrules.render.svg import Drawing
from piggyrules.render.words import Words


class Renderer(NamedTuple):
    goal: Callable[[Any], str]
    opening: Callable[[Any, Words], Iterable[str]]
    tell: Callable[[Sequence[Any], Any, Words], Iterable[str]]
    status: Callable[[Any, Words], str]
    table: Callable[[Any, Words], Iterable[str]]
    draw: Callable[[Sequence[Any], Any, Words], Drawing]


_RENDERERS = {
    game: Renderer(text.goal, text.opening, text.tell, text.status, text.table, picture.draw)
    for game, text, picture in [
        ("pearls", pearls_text, pearls_picture),
        ("whistle", whistle_text, whistle_picture),
    ]
}


def renderer(view: GameView) -> Renderer:
    if not isinstance(view, GameView):
        raise TypeError(f"expected a view, as from piggyrules.view(state, seat), not {show(view)}")
    return _RENDERERS[view.game]
