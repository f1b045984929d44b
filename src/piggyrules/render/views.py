"""The public functions that show a view."""

import textwrap
from collections.abc import Iterable, Sequence

from piggyrules import engine
from piggyrules.core.errors import show
from piggyrules.core.game import GameState, GameView
from piggyrules.logs.stop import Stop
from piggyrules.registry import GAMES
from piggyrules.render import art
from piggyrules.render.games import Renderer, renderer
from piggyrules.render.language import ENGLISH
from piggyrules.render.svg import Drawing
from piggyrules.render.words import Words


def tell(
    events: Iterable[object],
    view: GameView,
    *,
    names: Iterable[str] | None = None,
    language: str = ENGLISH,
) -> tuple[str, ...]:
    """One move's events, as sentences. It tells all that they hold, so redact them first.

    :param events: A :class:`~piggyrules.Stop` may be among them, and is told last.
    :param view: Anybody's view after the move.
    :param names: A name for each seat. Control characters become escapes, and long names are cut.
    :param language: One of :func:`languages`, here and in the other functions.
    :raises SetupError: If there is no such language, or not one name for each seat.

    >>> import piggyrules as pr
    >>> from piggyrules.render import tell
    >>> state, events = pr.apply(pr.new_game("whistle", 2), pr.whistle.Lay(0, 3))
    >>> tell(pr.redact(events, 1), pr.view(state, 1), names=["Ann", "Ben"])
    ('Ann lays a card face down.',)

    .. versionadded:: 1.1
       A ``Stop`` among the events.
    """
    game, words = renderer(view), Words(view, names, language=language)
    moved, stop = _events_of(view, events)
    return *game.tell(moved, view, words), *(words.stop(stop) if stop else ())


def to_text(view: GameView, *, names: Iterable[str] | None = None, language: str = ENGLISH) -> str:
    """The table as lines of plain text. The last one says who must act, or who won.

    >>> import piggyrules as pr
    >>> from piggyrules.render import to_text
    >>> text = to_text(pr.view(pr.new_game("whistle", 2), None), names=["Ann", "Ben"])
    >>> text.splitlines()[-2:]
    ['Feed boxes: 8 apples on 0, 8 apples on 12', 'Ann must lay a card.']
    """
    game, words = renderer(view), Words(view, names, language=language)
    return table_text(game, view, words, None)


def table_text(game: Renderer, view: GameView, words: Words, stop: Stop | None) -> str:
    status = _status(game, view, words, stop)
    lines = *game.house_rules(view, words), *game.table(view, words), status
    return "\n".join(map(wrapped, lines))


def to_svg(
    view: GameView,
    *,
    names: Iterable[str] | None = None,
    events: Iterable[object] = (),
    language: str = ENGLISH,
) -> str:
    """The table as an SVG document, fit to save or to put into a page as it is.

    It has no script, style sheet or ``id``, so any number of them can share a page.

    :param events: Those of the move that led to the view, to mark what just happened. As with
        :func:`tell`, redact them first. A stop among them is put on the sign.

    >>> import piggyrules as pr
    >>> from piggyrules.render import to_svg
    >>> svg = to_svg(pr.view(pr.new_game("pearls", 2), None), names=["Ann", "<Ben>"])
    >>> svg.startswith("<svg"), "&lt;Ben&gt;" in svg
    (True, True)
    """
    game, words = renderer(view), Words(view, names, isolate=True, language=language)
    moved, stop = _events_of(view, events)
    return picture(game, moved, view, words, None, stop).svg()


def for_notebook(shown: GameView | GameState) -> str:
    """The SVG of a view. A state is shown as a spectator sees it, since notebooks get shared."""
    return to_svg(engine.view(shown, None) if isinstance(shown, GameState) else shown)


def picture(
    game: Renderer,
    events: Sequence[object],
    view: GameView,
    words: Words,
    scores: Sequence[int] | None,
    stop: Stop | None,
) -> Drawing:
    """The game's own scene, with a sign above it and the house rules beneath."""
    short = words.within(art.NAME_ROOM)
    scene = game.draw(events, view, short, scores)
    if stop:
        why, outcome, _ = short.stop(stop)
        sign = art.sign(f"{why} {outcome}", why)
    else:
        sign = art.sign(game.status(view, short), scene.brief_status)
    notes, height = art.footnotes(tuple(game.house_rules(view, short)), scene.height)
    layers = art.meadow(height), sign, *scene.layers, notes
    return Drawing(height, _status(game, view, words, stop), layers, language=words.language.code)


def _status(game: Renderer, view: GameView, words: Words, stop: Stop | None) -> str:
    return " ".join(words.stop(stop)) if stop else game.status(view, words)


def wrapped(line: str, indent: int = 6) -> str:
    """A line broken to fit a terminal."""
    return textwrap.fill(
        line, 100, subsequent_indent=" " * indent, break_long_words=False, break_on_hyphens=False
    )


def _events_of(view: GameView, events: Iterable[object]) -> tuple[list[object], Stop | None]:
    moved: list[object] = []
    stop = None
    for event in events:
        if isinstance(event, Stop):
            stop = event
        elif isinstance(event, GAMES[view.game].events):
            moved.append(event)
        else:
            raise TypeError(f"expected an event of {view.game}, not {show(event)}")
    return moved, stop
