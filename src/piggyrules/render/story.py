"""A log's moves as one viewer follows them, and the whole game as text."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, Literal, SupportsIndex

from piggyrules import engine
from piggyrules.core.errors import SetupError, show
from piggyrules.core.game import GameState, GameView, Setup, seat_of
from piggyrules.core.values import is_null, named, whole_or_none
from piggyrules.logs import Log, replay
from piggyrules.registry import GAMES
from piggyrules.render.games import renderer
from piggyrules.render.language import ENGLISH
from piggyrules.render.views import table_text, wrapped
from piggyrules.render.words import Words
from piggyrules.sheets import has_made_up_moves


class SeenMoves:
    """The first ``upto`` moves of a log, for a seat, a spectator (``None``) or ``"all"``."""

    def __init__(
        self, log: Log, viewer: SupportsIndex | Literal["all"] | None, upto: SupportsIndex | None
    ) -> None:
        self._steps, viewer = replay(log), None if is_null(viewer) else viewer
        self.redacted = not isinstance(viewer, str)
        if not self.redacted and viewer != "all":
            raise TypeError(f'viewer: expected a seat, None or "all", not {show(viewer)}')
        self.seat = None
        if not isinstance(viewer, str | None):
            self.seat = seat_of(viewer, log.setup.players)
        self.count = len(log.actions)
        self.stop = log.stopped
        """The stop that follows these moves, if one does."""
        self.state: GameState = log.setup.start()
        """The state after the last move that was yielded."""
        if (last := named("upto", whole_or_none)(upto)) is not None and last < self.count:
            if last < 0:
                raise SetupError(f"upto must be 0 or more, not {show(last)}")
            self.count, self.stop, self._steps = last, None, islice(self._steps, last)

    def __iter__(self) -> Iterator[tuple[int, tuple[Any, ...]]]:
        """Each move's number, and its events as the viewer may know them."""
        for step in self._steps:
            self.state = step.state
            events = engine.redact(step.events, self.seat) if self.redacted else step.events
            yield step.number, events

    def view(self) -> GameView:
        """The table now. For ``"all"`` it is a spectator's."""
        seen: GameView = engine.view(self.state, self.seat)
        return seen

    def scores(self) -> tuple[int, ...] | None:
        """Everybody's score now, for ``"all"``. Any other viewer knows only what the view has."""
        return None if self.redacted else GAMES[self.state.game].standing(self.state, None).scores


def where_it_began(setup: Setup, words: Words) -> Iterator[str]:
    if "situation" in setup.options:
        yield words.say("This game began in the middle.")


def notes(log: Log, view: GameView, words: Words) -> Iterator[str]:
    """What a replay must say, or else it would pass for a whole game as it was played."""
    if has_made_up_moves(log):
        yield renderer(view).made_up(words)
    yield from where_it_began(log.setup, words)


def story(
    log: Log,
    viewer: SupportsIndex | Literal["all"] | None,
    upto: SupportsIndex | None,
    language: str = ENGLISH,
) -> Iterator[str]:
    """Text to print, piece by piece: an introduction, the table, each move, and the table again."""
    moves = SeenMoves(log, viewer, upto)
    first = moves.view()
    game, words = renderer(first), Words(first, log.names, language=language)
    for paragraph in words.introduction(), game.goal(first, words), *notes(log, first, words):
        yield wrapped(paragraph, indent=0)
    yield "\n" + table_text(game, first, words, None)
    width = len(str(moves.count))
    for number, events in moves:
        sentences = ("\n" + " " * (width + 2)).join(game.tell(events, moves.view(), words))
        gap = "\n" if number == 1 else ""
        yield f"{gap}{number:{width}}. {sentences}"
    yield "\n" + words.plural(
        "The table after {count} move:", "The table after {count} moves:", moves.count
    )
    yield table_text(game, moves.view(), words, moves.stop)
