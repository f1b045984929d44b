"""Plain data to actions, events, views and states."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, TypeVar, overload

import attrs

from piggyrules.core.errors import InvariantViolation, SetupError, listing, show
from piggyrules.core.game import Game, GameState, GameVariant, Setup
from piggyrules.core.shuffle import seed_text
from piggyrules.core.speed import shared
from piggyrules.formats.structure import (
    BadData,
    defaults,
    field_types,
    fields,
    fold,
    list_of,
    mapping,
    one_of,
    reader,
    reading,
    secret,
    take,
    under,
    unexpected,
)
from piggyrules.formats.to_plain import STATE_FORMAT, STATE_VERSION, tag
from piggyrules.formats.variant_files import embedded_variant
from piggyrules.registry import GAMES

if TYPE_CHECKING:
    from piggyrules import pearls, whistle

ViewT = TypeVar("ViewT")

A_SHEET = "this is a score sheet, of which read_sheet or `piggyrules convert` makes a log"


@overload
def action_from_dict(data: object, game: Literal["whistle"]) -> whistle.Action: ...
@overload
def action_from_dict(data: object, game: Literal["pearls"]) -> pearls.Action: ...
@overload
def action_from_dict(data: object, game: str) -> Any: ...
def action_from_dict(data: object, game: str) -> Any:
    """The action that the data describes, in the game named as in ``state.game``.

    :raises FormatError: For malformed data, a missing key or an unknown one.

    >>> import piggyrules as pr
    >>> pr.action_from_dict({"action": "ready", "player": 1, "keep": None}, "pearls")
    Ready(player=1, keep=None)
    """
    kinds = by_tag(tuple(_game(game).moves))
    with reading(data):
        return _tagged(data, "action", kinds)


@overload
def event_from_dict(data: object, game: Literal["whistle"]) -> whistle.Event: ...
@overload
def event_from_dict(data: object, game: Literal["pearls"]) -> pearls.Event: ...
@overload
def event_from_dict(data: object, game: str) -> Any: ...
def event_from_dict(data: object, game: str) -> Any:
    """The event that the data describes, in the game named as in ``state.game``.

    :raises FormatError: For malformed data, a missing key or an unknown one.

    >>> import piggyrules as pr
    >>> pr.event_from_dict({"event": "whistled", "player": 1}, "whistle")
    Whistled(player=1)
    """
    kinds = by_tag(_game(game).events)
    with reading(data):
        return _tagged(data, "event", kinds)


def view_from_dict(data: object, variant: GameVariant[Any, ViewT]) -> ViewT:
    """The view that the data describes, in a game of ``variant``.

    It may list no legal actions, as in the update of a stopped game.

    :raises FormatError: For malformed data, or a view that no state of the variant gives.

    >>> import piggyrules as pr
    >>> seen = pr.view(pr.new_game("pearls", 2), 0)
    >>> pr.view_from_dict(pr.to_dict(seen), seen.variant) == seen
    True
    """
    if not isinstance(variant, GameVariant):
        raise TypeError(f"expected a Variant, not {show(variant)}")
    game = GAMES[variant.game]
    with reading(data):
        rest = mapping(data)
        take(rest, "game", partial(one_of, choices=[game.name]))
        action = partial(_tagged, key="action", kinds=by_tag(tuple(game.moves)))
        actions = take(rest, "legal_actions", partial(list_of, action))
        types = _without(field_types(game.view_type), "variant", "legal_actions")
        given = fields(rest, types, defaults(game.view_type))
        view: ViewT = game.view_type(variant=variant, legal_actions=actions, **given)
        _check_view(game, view)
        return view


def state_from_dict(data: object) -> GameState:
    """The state that :func:`to_dict` saved.

    It checks :ref:`the invariants <invariants>`, and not that any play leads to the state.

    :raises FormatError: For malformed data, a later version, or a state that breaks an invariant.

    >>> import piggyrules as pr
    >>> state = pr.new_game("pearls", 2)
    >>> pr.state_from_dict(pr.to_dict(state)) == state
    True
    """
    with reading(data):
        rest = mapping(data)
        take_format(rest, STATE_FORMAT, STATE_VERSION)
        game = GAMES[take(rest, "game", partial(one_of, choices=GAMES))]
        setup = take_setup(rest)
        if setup.variant.game != game.name:
            raise BadData(f"a state of {game.name} has a variant of {setup.variant.game}")
        types = _without(field_types(game.state), "setup")
        given = fields(rest, types, defaults(game.state), hide=True)
        state: GameState = game.state(setup, **given)
        try:
            game.check_invariants(state)
        except InvariantViolation as violation:
            raise BadData(f"this state breaks an invariant: {violation}") from None
        return state


def take_format(data: dict[str, Any], name: str, latest: int) -> None:
    """Remove and check ``format`` and ``version``."""
    if "format" not in data and isinstance(data.get("players"), list):
        raise BadData(A_SHEET)
    found = take(data, "format", reader(str))
    if fold(found) != name:
        raise unexpected(name, found, "format")
    version = take(data, "version", reader(int))
    if not 1 <= version <= latest:
        advice = "; upgrade piggyrules to read it" if version > latest else ""
        raise BadData(f"version {show(version)} is not known here, only {latest}{advice}")


def take_setup(data: dict[str, Any]) -> Setup:
    """Remove and read ``variant``, ``players``, ``seed`` and ``options``."""
    variant = take(data, "variant", embedded_variant)
    game = GAMES[variant.game]
    players = take(data, "players", reader(int))
    seed, given = data.pop("seed", None), data.pop("options", None)
    if seed is None and game.seeded:
        raise BadData(f"the key seed is missing, and {game.name} cannot be dealt without it")
    options = {} if given is None else under("options", partial(read_options, game=game), given)
    try:
        seed = None if seed is None else under("seed", _seed, seed)
        setup: Setup = game.setup(variant, players, seed if game.seeded else None, options)
    except SetupError as error:
        raise BadData(str(error)) from None
    return setup


def read_options(data: object, game: Game) -> dict[str, Any]:
    """Set-up options can give the deal (P17) or a laid card, so all their values are secrets."""
    return fields(secret(mapping, data), game.options, optional=game.options, hide=True)


@shared
def by_tag(classes: Iterable[type]) -> dict[str, type]:
    return {tag(cls): cls for cls in classes}


def _game(name: str) -> Game:
    if not isinstance(name, str):
        raise TypeError(f"expected the name of a game, not {show(name)}")
    if fold(name) not in GAMES:
        raise SetupError(f"the game must be {listing(GAMES)}, not {show(name)}")
    return GAMES[fold(name)]


def _seed(data: Any) -> str:
    try:
        return seed_text(data if isinstance(data, str) else reader(int)(data))
    except BadData:
        raise BadData("expected text or an exact whole number") from None


def _tagged(data: object, key: str, kinds: dict[str, type]) -> Any:
    rest = mapping(data)
    cls = kinds[take(rest, key, partial(one_of, choices=kinds))]
    return reader(cls)(rest)


def _without(types: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: kind for name, kind in types.items() if name not in names}


def _check_view(game: Game, view: Any) -> None:
    """A view is valid if a valid state gives it."""
    result = view.result
    if (result is None) == (view.phase == "over"):
        raise BadData("a view has a result when the game is over, and only then", "result")
    if result and len(result.scores) != view.players:
        raise BadData("expected a score for each seat", "result")
    try:
        state = game.sample_state(attrs.evolve(view, result=None), "")
        game.check_invariants(state)
        again = game.view(state, view.viewer)
    except (InvariantViolation, SetupError) as error:
        raise BadData(f"no game gives this view: {error}") from None
    if not view.legal_actions:  # As in the update of a stopped game.
        again = attrs.evolve(again, legal_actions=())
    if again.result:
        again = attrs.evolve(again, result=view._due_result(again.result))
    for name in field_types(game.view_type):
        if getattr(again, name) != getattr(view, name):
            raise BadData("this does not fit the rest of the view", name)
