"""The reducer and its companions for any game: each hands its work to the state's own game."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NoReturn, SupportsIndex, TypeVar, cast, overload

import attrs

from piggyrules.core.errors import SetupError, listing, show
from piggyrules.core.game import Game, GameEvent, GameState, GameVariant, GameView, Result
from piggyrules.core.shuffle import seed_text
from piggyrules.core.values import is_null, whole_or_none
from piggyrules.registry import APPLY, GAME_OF_STATE, GAMES, LEGAL_ACTIONS

if TYPE_CHECKING:
    from piggyrules import pearls, whistle
    from piggyrules.registry import PearlsName, WhistleName

StateT = TypeVar("StateT")
ActionT = TypeVar("ActionT")
EventT = TypeVar("EventT")
ViewT = TypeVar("ViewT")

_apply_of, _legal_actions_of = APPLY.get, LEGAL_ACTIONS.get


def _not_a_state(value: object, *_: object) -> NoReturn:
    raise TypeError(f"expected a state, not {show(value)}")


def _game_of(state: GameState) -> Game:
    return GAME_OF_STATE.get(type(state)) or _not_a_state(state)


@overload
def new_game(
    variant: WhistleName,
    players: SupportsIndex,
    *,
    seed: str | SupportsIndex | None = None,
    **options: Any,
) -> whistle.State: ...
@overload
def new_game(
    variant: PearlsName,
    players: SupportsIndex,
    *,
    seed: str | SupportsIndex | None = None,
    **options: Any,
) -> pearls.State: ...
@overload
def new_game(
    variant: GameVariant[StateT, Any],
    players: SupportsIndex,
    *,
    seed: str | SupportsIndex | None = None,
    **options: Any,
) -> StateT: ...
@overload
def new_game(
    variant: str | GameVariant,
    players: SupportsIndex,
    *,
    seed: str | SupportsIndex | None = None,
    **options: Any,
) -> GameState: ...
def new_game(
    variant: str | GameVariant,
    players: SupportsIndex,
    *,
    seed: str | SupportsIndex | None = None,
    **options: Any,
) -> Any:
    """The first state of a game.

    :param variant: A built-in's name or a ``Variant``, never a path.
    :param players: The number of seats.
    :param seed: Text or a whole number. ``None`` draws 128 random bits, as real games should,
        since the cards on show give a small seed away. whistle has no chance and ignores it.
    :param options: For whistle, ``starts`` (W2), ``spares`` (W3) and ``first_player`` (W4).
        For pearls, ``first_cards`` and ``first_tiles`` (P17). For both, ``situation``
        (W16, P18), a mapping with any of a state's keys, in which the game then begins.
    :raises SetupError: For a bad name, player count, seed or option.

    .. versionadded:: 1.1
       The option ``situation``.

    >>> import piggyrules as pr
    >>> pr.new_game("whistle", 3, first_player=2).positions
    (0, 12, 0)
    """
    if isinstance(variant, str):
        from piggyrules.formats.builtins import builtin_variant

        variant = builtin_variant(variant)
    if not isinstance(variant, GameVariant):
        raise TypeError(f"expected a built-in variant's name or a Variant, not {show(variant)}")
    game = GAMES[variant.game]
    for name in options:
        if name not in game.options:
            known = listing(game.options, "and") if game.options else "none"
            raise SetupError(f"{game.name} has no option {show(name)}; it has {known}")
    seed = given_or_drawn(seed)
    given = {name: value for name, value in options.items() if not is_null(value)}
    return game.setup(variant, players, seed if game.seeded else None, given).start()


def start_from(state: GameState[StateT, Any, Any, Any]) -> StateT:
    """The first state of a game that begins in this state's situation (W16, P18).

    The same moves give the same events and views from both. A first state is given back as it is.

    :raises SetupError: If the game is over.

    .. versionadded:: 1.1

    >>> import piggyrules as pr
    >>> state, _ = pr.apply(pr.new_game("whistle", 2), pr.whistle.Lay(0, 3))
    >>> pr.Match.start(pr.start_from(state)).state.phase
    'guess'
    """
    options, setup = options_at(state), state.setup
    if setup.start() != state:
        state = new_game(setup.variant, setup.players, seed=setup.seed, **options)
    return cast(StateT, state)


def options_at(state: GameState) -> dict[str, Any]:
    """The options with which a game begins in this state's situation, whatever its seed."""
    game = _game_of(state)
    options = {name: value for name, value in state.setup.options.items() if name not in game.spent}
    keys = [key.name for key in attrs.fields(game.state) if key.init and key.name != "setup"]
    return options | {"situation": {key: getattr(state, key) for key in keys}}


def given_or_drawn(seed: str | SupportsIndex | None) -> str:
    """A seed as text; without one, 128 random bits."""
    return os.urandom(16).hex() if is_null(seed) else seed_text(seed)


def apply(
    state: GameState[StateT, ActionT, EventT, Any], action: ActionT
) -> tuple[StateT, tuple[EventT, ...]]:
    """The state after an action, and the events on the way. The old state stays as it was.

    :raises IllegalAction: If :func:`legal_actions` does not list the action. Its ``code`` is one
        of the :ref:`refusal codes <refusals>`.

    >>> import piggyrules as pr
    >>> state, events = pr.apply(pr.new_game("whistle", 2), pr.whistle.Lay(player=0, card=3))
    >>> state.phase, events
    ('guess', (CardLaid(player=0, card=3),))
    """
    return _apply_of(type(state), _not_a_state)(state, action)


def legal_actions(
    state: GameState[Any, ActionT, Any, Any], player: SupportsIndex | None = None
) -> tuple[ActionT, ...]:
    """Exactly the actions that :func:`apply` accepts from that seat, or from all seats.

    They are ordered by seat, then by kind, then by ascending argument.

    :raises SetupError: If there is no such seat.

    >>> import piggyrules as pr
    >>> [action.card for action in pr.legal_actions(pr.new_game("whistle", 2))]
    [1, 2, 3, 4, 5, 6]
    """
    return _legal_actions_of(type(state), _not_a_state)(state, player)


def to_act(state: GameState) -> tuple[int, ...]:
    """The seats that have a legal action, ascending. Empty only when the game is over.

    >>> import piggyrules as pr
    >>> pr.to_act(pr.new_game("whistle", 3)), pr.to_act(pr.new_game("pearls", 3))
    ((0,), (0, 1, 2))
    """
    return _game_of(state).to_act(state)


def result(state: GameState) -> Result | None:
    """The winners and the scores, or ``None`` until the game is over.

    >>> import piggyrules as pr
    >>> state = pr.new_game("whistle-quick", 2)
    >>> while pr.result(state) is None:
    ...     state, _ = pr.apply(state, pr.legal_actions(state)[-1])
    ...
    >>> pr.result(state)
    Result(winners=(1,), scores=(1, 2))
    """
    return _game_of(state).result(state)


def view(state: GameState[Any, Any, Any, ViewT], player: SupportsIndex | None) -> ViewT:
    """What that seat may know. ``None`` is a spectator.

    :raises SetupError: If there is no such seat.

    >>> import piggyrules as pr
    >>> state, _ = pr.apply(pr.new_game("whistle", 2), pr.whistle.Lay(0, 3))
    >>> pr.view(state, 0).laid, pr.view(state, 1).laid
    (3, None)
    """
    seen: ViewT = _game_of(state).view(state, player)
    return seen


def redact(events: Iterable[EventT], player: SupportsIndex | None) -> tuple[EventT, ...]:
    """The events as that seat may know them. ``None`` is a spectator.

    >>> import piggyrules as pr
    >>> _, events = pr.apply(pr.new_game("whistle", 2), pr.whistle.Lay(0, 3))
    >>> pr.redact(events, 1)
    (CardLaid(player=0, card=None),)
    """
    seat = player if type(player) is int else whole_or_none(player)  # A bot asks at every move.
    redacted: list[Any] = []
    for event in events:
        if not isinstance(event, GameEvent):
            raise TypeError(f"expected an event, not {show(event)}")
        redacted.append(event._seen_by(seat))
    return tuple(redacted)


def sample_state(view: GameView[StateT, Any], seed: str | SupportsIndex) -> StateT:
    """A valid state that gives this view, with all that is hidden drawn anew from ``seed``.

    It is for bots that search. It knows nothing but the view, so it remembers no tile that was
    put back, and its ``setup`` does not lead to it: such a state cannot be logged.

    >>> import piggyrules as pr
    >>> seen = pr.view(pr.new_game("pearls", 2), 0)
    >>> pr.view(pr.sample_state(seen, seed=1), 0) == seen
    True
    """
    if not isinstance(view, GameView):
        raise TypeError(f"expected a view, not {show(view)}")
    state: StateT = GAMES[view.game].sample_state(view, seed_text(seed))
    return state


def check_invariants(state: GameState) -> None:
    """Check that nothing is lost, doubled or out of place. The reducer's states always pass.

    It checks :ref:`the invariants <invariants>`, and not that any play leads to the state.

    :raises InvariantViolation: If the state breaks one.

    >>> import attrs, piggyrules as pr
    >>> pr.check_invariants(attrs.evolve(pr.new_game("whistle", 2), boxes=(8, 7)))
    Traceback (most recent call last):
    piggyrules.InvariantViolation: there are 15 apples, not 16
    """
    _game_of(state).check_invariants(state)
