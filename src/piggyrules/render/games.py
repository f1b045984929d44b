"""How a game is told and drawn: by its own folder in this package, or else plainly."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from piggyrules.core.errors import IllegalAction, show
from piggyrules.core.game import GameView
from piggyrules.registry import own_module
from piggyrules.render import plain
from piggyrules.render.language import Language
from piggyrules.render.outline import Outline
from piggyrules.render.svg import Drawing
from piggyrules.render.words import Words


class Renderer(NamedTuple):
    """A game's folder has one of these as ``RENDERER``. What it leaves out is plain.

    The functions take a view and the table's words, and some take a move's events first.
    """

    goal: Callable[[Any, Words], str] = plain.goal
    """What the game is about, for somebody who has never seen it."""
    opening: Callable[[Any, Words], Iterable[str]] = plain.table
    """How the table looks before the first move."""
    tell: Callable[[Sequence[Any], Any, Words], Iterable[str]] = plain.tell
    """A move's events as sentences."""
    status: Callable[[Any, Words], str] = plain.status
    """What the table waits for, or who has won."""
    table: Callable[[Any, Words], Iterable[str]] = plain.table
    """The table as lines of text."""
    draw: Callable[[Sequence[Any], Any, Words, Sequence[int] | None], Drawing] = plain.draw
    """The table as a picture. The last argument has the scores, if the reader may know them all."""
    house_rules: Callable[[Any, Words], Iterable[str]] = lambda view, words: ()
    """A short sentence for each house rule that is in play."""
    outline: Outline | None = None
    """The headings and marks of the replay page."""
    made_up: Callable[[Words], str] = plain.made_up
    """What a replay says of the moves that nobody wrote down."""
    summary: Callable[[Any, Language], Iterable[str]] = plain.summary
    """How a variant is played, in sentences. It takes the variant, since there is no table yet."""
    prompt: Callable[[Any, Words], Iterable[str]] = plain.prompt
    """What the viewer can do or waits for, while the game is not over."""
    explain: Callable[[IllegalAction, int, Any, Words], str | None] = lambda *_: None
    """Why that seat's action was refused, if the game can say more than any other would."""


def check_view(view: GameView) -> None:
    if not isinstance(view, GameView):
        raise TypeError(f"expected a view, as from piggyrules.view(state, seat), not {show(view)}")


def renderer(view: GameView) -> Renderer:
    check_view(view)
    return renderer_of(view.game)


def renderer_of(game: str) -> Renderer:
    own = own_module("piggyrules.render", game)
    return own.RENDERER if own else Renderer()
