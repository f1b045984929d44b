"""How far a hosted game has come, and the one rule for what is late.

This is all that a move or an update needs to know of the past. So a ``Match`` never has to search
its history, and a ``Store`` never has to read it.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, SupportsIndex

from piggyrules import engine
from piggyrules.core.errors import IllegalAction, LogError, SetupError, show
from piggyrules.core.game import GameAction, seat_or_none
from piggyrules.core.values import named, whole, whole_or_none
from piggyrules.hosting.update import Update
from piggyrules.logs.log import MAX_MOVES, TOO_MANY_MOVES
from piggyrules.logs.replaying import Step
from piggyrules.registry import GAMES

_seat, _seen, _since = (named(name, whole_or_none) for name in ("seat", "seen", "since"))


class Counts(NamedTuple):
    moves: int = 0
    version: int = 0
    rewound_at: int = 0
    """The version that the latest rewind made, or 0."""
    round_at: int = 0
    """The version with which the latest round began, or 0 if none has since that rewind."""

    def moved(self, begins_round: bool) -> "Counts":
        version = self.version + 1
        round_at = version if begins_round else self.round_at
        return Counts(self.moves + 1, version, self.rewound_at, round_at)

    def rewound(self, n: SupportsIndex, seen: SupportsIndex | None) -> "Counts":
        keep, version = whole(n), _seen(seen)
        if version is not None and (why := self.why_late(version, at_once=False)):
            message = f"the rewind was made for version {show(version)}, but {why}"
            raise IllegalAction(message, "stale")
        if not 0 <= keep <= self.moves:
            raise SetupError(f"can keep 0 to {self.moves} moves, not {show(keep)}")
        return Counts(keep, self.version + 1, self.version + 1)

    def moves_at(self, version: int) -> int | None:
        """How many moves that version had, or ``None`` if only moves cannot lead from it to now."""
        if self.rewound_at <= version <= self.version:
            return self.moves - (self.version - version)
        return None

    def why_late(self, seen: int, *, at_once: bool) -> str | None:
        if not 0 <= seen <= self.version:
            return f"the game's versions are 0 to {self.version}"
        if seen < self.rewound_at:
            return "the game has been rewound since"
        if at_once:
            return "another round has begun since" if seen < self.round_at else None
        return "another move has been made since" if seen < self.version else None


class Progress(NamedTuple):
    state: Any
    counts: Counts = Counts()

    def play(
        self, action: Any, seat: SupportsIndex | None, seen: SupportsIndex | None
    ) -> tuple["Progress", Step]:
        sender, version = _seat(seat), _seen(seen)
        if isinstance(action, GameAction):  # Else apply says what is wrong with it.
            if sender is not None and sender != action.player:
                message = f"seat {show(sender)} cannot act for seat {show(action.player)}"
                raise IllegalAction(message, "not_your_seat", None, action)
            if version is not None:
                self._refuse_if_late(action, version)
        state, events = engine.apply(self.state, action)
        if self.counts.moves == MAX_MOVES:
            raise LogError(TOO_MANY_MOVES, move=MAX_MOVES + 1)
        after = self.moved_to(state)
        return after, Step(after.counts.moves, action, state, events)

    def moved_to(self, state: Any) -> "Progress":
        round_of = GAMES[state.game].round
        return Progress(state, self.counts.moved(round_of(state) != round_of(self.state)))

    def _refuse_if_late(self, action: GameAction, seen: int) -> None:
        # The phase that counts is the one that the move was made for, which may be over by now.
        game = GAMES[self.state.game]
        move = game.moves.get(type(action))
        phase = move.phase if move else self.state.phase
        at_once = phase in game.at_once(self.state.setup.variant)
        if why := self.counts.why_late(seen, at_once=at_once):
            message = f"the move was made for version {show(seen)}, but {why}"
            raise IllegalAction(message, "stale", None, action)

    def update(
        self,
        seat: SupportsIndex | None,
        since: SupportsIndex | None,
        events_after: Callable[[int], Iterable[Any]],
    ) -> Update:
        """``events_after(n)`` gives the events of all but the first ``n`` moves."""
        viewer = seat_or_none(seat, self.state.setup.players)
        known = self.counts.moves_at(_since(since) or 0)
        events = engine.redact(events_after(known or 0), viewer)
        return Update(self.counts.version, engine.view(self.state, viewer), events, known is None)
