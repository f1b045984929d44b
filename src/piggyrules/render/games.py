"""How a game is told and drawn: by its own folder in this package, or else as plain data."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from piggyrules.core.errors import IllegalAction, printable, show
from piggyrules.core.game import GameVariant, GameView
from piggyrules.core.known_keys import KnownKeys
from piggyrules.formats.to_plain import json_line, to_dict
from piggyrules.registry import part_of
from piggyrules.render.language import Language
from piggyrules.render.words import Words

Mark = Literal["gain", "loss"]


class Scene(NamedTuple):
    """A game's own part of a picture, which stands on a meadow and beneath a sign."""

    height: float = 64
    layers: tuple[str, ...] = ()
    brief_status: str = ""
    """What the sign says if the status is too long for it."""


class MarkLabels(NamedTuple):
    """What the replay page says of the marks."""

    next_mark: str = ""
    """On the button that goes to the next marked move."""
    only_marks: str = ""
    """On the button that hides the other moves."""
    marks_help: str = ""
    """What the marks mean, and what the key N does."""


def _status(view: GameView, words: Words) -> str:
    return words.outcome(view.result) if view.result else words.say("The game is under way.")


def _summary(variant: GameVariant, language: Language) -> Iterator[str]:
    yield language.say("The game is called {game}.", game=variant.game)


def _made_up(words: Words) -> str:
    return words.say("This game comes from a score sheet, so some of its moves are made up.")


def _as_data(values: Iterable[Any], *_: object) -> Iterator[str]:
    return (printable(json_line(to_dict(value))) for value in values)


class Renderer(NamedTuple):
    """A game's folder has one of these as ``PART``. What it leaves out is plain.

    The functions take a view and the table's words, and some take a move's events first.
    """

    known_keys: KnownKeys | None = None
    """The variant keys that the rest was written for. What is plain states no rule."""
    goal: Callable[[Any, Words], str] = lambda view, words: "".join(
        _summary(view.variant, words.language)
    )
    """What the game is about, for somebody who has never seen it."""
    tell: Callable[[Sequence[Any], Any, Words], Iterable[str]] = _as_data
    """A move's events as sentences."""
    status: Callable[[Any, Words], str] = _status
    """What the table waits for, or who has won."""
    table: Callable[[Any, Words], Iterable[str]] = lambda view, words: _as_data([view])
    """The table as lines of text."""
    draw: Callable[[Sequence[Any], Any, Words, Sequence[int] | None], Scene] = lambda *_: Scene()
    """The table as a picture. The last argument has the scores, if the reader may know them all."""
    house_rules: Callable[[Any, Words], Iterable[str]] = lambda view, words: ()
    """A short sentence for each house rule that is in play."""
    heading: Callable[[Sequence[Any], Any, Words, Sequence[int] | None], Iterable[str]] = (
        lambda *_: ()
    )
    """On the replay page, the title and any note of a section that begins after these events."""
    mark: Callable[[Sequence[Any]], Mark | None] = lambda events: None
    """The replay page's mark on a move that matters."""
    mark_labels: Callable[[Words], MarkLabels] = lambda words: MarkLabels()
    made_up: Callable[[Words], str] = _made_up
    """What a replay says of the moves that nobody wrote down."""
    summary: Callable[[Any, Language], Iterable[str]] = _summary
    """How a variant is played, in sentences. It takes the variant, since there is no table yet."""
    prompt: Callable[[Any, Words], Iterable[str]] = lambda view, words: [_status(view, words)]
    """What the viewer can do or waits for, while the game is not over."""
    explain: Callable[[IllegalAction, int, Any, Words], str | None] = lambda *_: None
    """Why that seat's action was refused, if the game can say more than any other would."""


def renderer(view: GameView) -> Renderer:
    if not isinstance(view, GameView):
        raise TypeError(f"expected a view, as from piggyrules.view(state, seat), not {show(view)}")
    return renderer_of(view.variant)


def renderer_of(variant: GameVariant) -> Renderer:
    """The way to a game's words and pictures, which refuses a rule that they would tell wrongly."""
    if (own := part_of("piggyrules.render", variant.game, Renderer)) is None:
        return Renderer()
    if own.known_keys:
        own.known_keys.check(variant)
    return own
