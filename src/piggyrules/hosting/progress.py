"""How far a hosted game has come, and the one rule for what is late.

This is all that a move or an update needs to know of the past. So a ``Match`` never has to search
its history, and a ``Store`` never has to read it.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, SupportsIndex

from attrs import evolve

from piggyrules import engine
from piggyrules.core.errors import IllegalAction, LogError, SetupError, show
from piggyrules.core.game import GameAction, seat_or_none
from piggyrules.core.values import named, whole, whole_or_none
from piggyrules.hosting.update import Update
from piggyrules.logs.log import MAX_MOVES, TOO_MANY_MOVES, own_meta
from piggyrules.logs.replaying import Step
from piggyrules.logs.stop import Reason, Stop, stop_in
from piggyrules.logs.writing import move_line
from piggyrules.registry import GAMES

_seat, _seen, _since = (named(name, whole_or_none) for name in ("seat", "seen", "since"))
_meta = named("meta", own_meta)


class Counts(NamedTuple):
    moves: int = 0
    """A stop counts as one more, so that release 1.0 reads its line in a store, and refuses it."""
    version: int = 0
    rewound_at: int = 0
    """The version that the latest rewind made, or 0."""
    round_at: int = 0
    """The version with which the latest round began, or 0 if none has since that rewind."""

    def moved(self, begins_round: bool) -> "Counts":
        version = self.version + 1
        round_at = version if begins_round else self.round_at
        return Counts(self.moves + 1, version, self.rewound_at, round_at)

    def rewound(self, n: SupportsIndex, seen: SupportsIndex | None, is_stopped: bool) -> "Counts":
        keep, version, most = whole(n), _seen(seen), self.moves - is_stopped
        if version is not None and (why := self.why_late(version, at_once=False)):
            message = f"the rewind was made for version {show(version)}, but {why}"
            raise IllegalAction(message, "stale")
        if not 0 <= keep <= most:
            raise SetupError(f"can keep 0 to {most} moves, not {show(keep)}")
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
    stopped: Stop | None = None

    @property
    def moves(self) -> int:
        return self.counts.moves - bool(self.stopped)

    def play(
        self,
        action: Any,
        seat: SupportsIndex | None,
        seen: SupportsIndex | None,
        meta: Mapping[str, Any] | None,
    ) -> tuple["Progress", Step]:
        sender, version = _seat(seat), _seen(seen)
        noted = None if meta is None else _meta(meta)
        if isinstance(action, GameAction):  # Else apply says what is wrong with it.
            if sender is not None and sender != action.player:
                message = f"seat {show(sender)} cannot act for seat {show(action.player)}"
                raise IllegalAction(message, "not_your_seat", None, action)
            self._refuse_if_too_late(action, version)
        state, events = engine.apply(self.state, action)
        if self.counts.moves == MAX_MOVES:
            raise LogError(TOO_MANY_MOVES, move=MAX_MOVES + 1)
        if noted:
            move_line(action, noted)  # A match, too, must refuse what its log could not hold.
        after = self.moved_to(state)
        return after, Step(after.counts.moves, action, state, events, noted)

    def stop(
        self, reason: Reason, player: SupportsIndex | None, seen: SupportsIndex | None
    ) -> tuple["Progress", Stop]:
        stop, version = stop_in(self.state, reason, player), _seen(seen)
        if engine.result(self.state):
            raise IllegalAction("the game cannot be stopped: it is over", "game_over")
        self._refuse_if_too_late(None, version)
        return self.stopped_by(stop), stop

    def stopped_by(self, stop: Stop | None) -> "Progress":
        return Progress(self.state, self.counts.moved(False), stop) if stop else self

    def moved_to(self, state: Any) -> "Progress":
        round_of = GAMES[state.game].round
        return Progress(state, self.counts.moved(round_of(state) != round_of(self.state)))

    def _refuse_if_too_late(self, action: GameAction | None, seen: int | None) -> None:
        """Without an action, this is about a stop."""
        if self.stopped:
            raise IllegalAction("the game has been stopped", "game_over", None, action)
        if seen is None:
            return
        # The phase that counts is the one that the move was made for, which may be over by now.
        game = GAMES[self.state.game]
        move = game.moves.get(type(action))
        phase = move.phase if move else self.state.phase
        at_once = phase in game.at_once(self.state.setup.variant)
        if why := self.counts.why_late(seen, at_once=at_once):
            message = (
                f"the {'move' if action else 'stop'} was made for version {show(seen)}, but {why}"
            )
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
        events = engine.redact(events_after(min(known or 0, self.moves)), viewer)
        view = engine.view(self.state, viewer)
        if self.stopped:
            view = evolve(view, legal_actions=())
        return Update(self.counts.version, view, events, known is None, self.stopped)
