"""The end of a game that the rules have not ended. The state and the rules know nothing of it."""

from typing import Any, Literal, SupportsIndex, get_args

from attrs import field, frozen

from piggyrules.core.errors import SetupError, listing, show
from piggyrules.core.game import GameState, Result, seat_or_none
from piggyrules.core.hooks import FieldType
from piggyrules.core.values import name_type_errors, whole_or_none
from piggyrules.formats.structure import BadData, reader
from piggyrules.formats.to_plain import plain
from piggyrules.registry import GAMES

Reason = Literal["resigned", "timed_out", "abandoned"]


@frozen(field_transformer=name_type_errors)
class Stop(FieldType):
    """Why a host stopped a game, and how it stood.

    Get one from :meth:`Match.stop`.

    .. versionadded:: 1.1
    """

    reason: Reason
    """``"resigned"``, ``"timed_out"`` or ``"abandoned"``."""
    player: int | None = field(converter=whole_or_none)
    """The seat that resigned or ran out of time. An abandoned game has none."""
    result: Result
    """The scores as they stood. The best of the other seats win, or nobody if it is abandoned."""

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.result, Result):
            raise TypeError(f"Stop.result: expected a Result, not {show(self.result)}")
        if self.reason not in (reasons := get_args(Reason)):
            raise SetupError(f"the reason must be {listing(reasons)}, not {show(self.reason)}")
        if (self.player is None) != (self.reason == "abandoned"):
            needs = "needs a player" if self.player is None else "takes no player"
            raise SetupError(f"the reason {self.reason} {needs}")

    def _to_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = plain(self)
        return data


def stop_in(state: GameState, reason: Reason, player: SupportsIndex | None) -> Stop:
    """The stop of a game that is in this state."""
    seat = seat_or_none(player, state.setup.players)
    result = GAMES[state.game].standing(state, seat)
    return Stop(reason, seat, Result((), result.scores) if seat is None else result)


def read_stop(data: object) -> Stop:
    try:
        stop: Stop = reader(Stop)(data)
    except SetupError as error:
        raise BadData(str(error)) from None
    return stop
