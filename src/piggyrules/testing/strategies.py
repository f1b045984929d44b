"""The strategies for any game.

Moves that Hypothesis draws one by one hardly ever get far. So it draws only how a game is played
and where to look at it, and the first value of each choice gives the smallest or earliest case.
"""

from contextlib import suppress
from itertools import groupby
from typing import Any, SupportsIndex

from hypothesis import strategies as st

from piggyrules.core.errors import SetupError, between, listing, show
from piggyrules.core.game import PLAYERS, GameVariant
from piggyrules.core.values import named, whole_or_none
from piggyrules.engine import new_game, result
from piggyrules.formats.builtins import builtin_variant, builtin_variants
from piggyrules.logs import Log
from piggyrules.registry import GAMES
from piggyrules.testing.playing import Played, part_for, play

_NUMBERS = st.integers(0, 2**32)


def variants(game: str | None = None) -> st.SearchStrategy[Any]:
    """Valid variants, in which every key varies. Most are small, and some are the built-ins.

    :param game: ``"whistle"`` or ``"pearls"``. ``None`` gives variants of both.
    :raises SetupError: If there is no such game.

    .. versionadded:: 1.1

    >>> from hypothesis import find
    >>> from piggyrules.testing import variants
    >>> find(variants("whistle"), lambda variant: variant.piglets > 4).piglets
    5
    """
    if game not in (None, *GAMES):
        raise SetupError(f"game must be {listing(GAMES)}, not {show(game)}")
    return _variants([game] if game else list(GAMES), None)


def states(
    variant: str | GameVariant | None = None, players: SupportsIndex | None = None
) -> st.SearchStrategy[Any]:
    """States from all parts of a game, from the first to the last. Play leads to each of them.

    The seed and the set-up options of whistle vary too. Each example costs a whole game.

    :param variant: A built-in's name or a ``Variant``. ``None`` is any of :func:`variants`.
    :param players: The number of seats. ``None`` is any number that the variant allows.
    :raises SetupError: For a bad name or player count.

    .. versionadded:: 1.1

    >>> from hypothesis import find
    >>> from piggyrules.testing import states
    >>> max(find(states("whistle", 2), lambda state: state.phase == "over").apples)
    4
    """
    return first_states(variant, players).flatmap(states_from)


def logs(
    variant: str | GameVariant | None = None, players: SupportsIndex | None = None
) -> st.SearchStrategy[Log]:
    """Whole games, with their results. The arguments are those of :func:`states`.

    .. versionadded:: 1.1

    >>> from hypothesis import find
    >>> from piggyrules.testing import logs
    >>> find(logs("whistle", 3), lambda log: 2 in log.result.winners).result.scores[2]
    4
    """
    return first_states(variant, players).flatmap(games_from).map(_log)


def _log(game: Played) -> Log:
    return Log(game.states[0].setup, game.actions, result=result(game.states[-1]))


def first_states(variant: Any = None, players: Any = None) -> st.SearchStrategy[Any]:
    """New games. Bad arguments are refused at once, and not when the first example is drawn."""
    players = named("players", whole_or_none)(players)
    if variant is not None:
        variant = builtin_variant(variant) if isinstance(variant, str) else variant
        seats = _seats(variant) if players is None else [players]
        new_game(variant, seats[0], seed=0)
        return _new_games(variant, seats)
    if players is not None and not PLAYERS[0] <= players <= PLAYERS[1]:
        raise SetupError(f"a game is for {between(*PLAYERS)} players, not {show(players)}")
    return _variants(list(GAMES), players).flatmap(lambda drawn: first_states(drawn, players))


def _seats(variant: GameVariant) -> list[int]:
    """The numbers of players that the rules accept."""
    allowed = []
    for players in range(PLAYERS[0], PLAYERS[1] + 1):
        with suppress(SetupError):
            allowed.append(new_game(variant, players, seed=0).setup.players)
    return allowed


def _variants(games: list[str], players: int | None) -> st.SearchStrategy[Any]:
    """About one in eight is a built-in, whose games are longer."""
    small = st.one_of([part_for(game).variants(players) for game in games])
    built_in = [
        variant
        for variant in map(builtin_variant, builtin_variants())
        if variant.game in games and (players is None or players in _seats(variant))
    ]
    rarer = st.sampled_from(built_in) if built_in else small
    return st.sampled_from(range(8)).flatmap(lambda eighth: small if eighth < 7 else rarer)


@st.composite
def _new_games(draw: st.DrawFn, variant: GameVariant, seats: list[int]) -> Any:
    players = draw(st.sampled_from(seats))
    options = draw(part_for(variant.game).options(variant, players))
    seed = draw(_NUMBERS) if GAMES[variant.game].seeded else 0
    return new_game(variant, players, seed=seed, **options)


@st.composite
def games_from(draw: st.DrawFn, first: Any) -> Played:
    """Games that range from the most direct to the most aimless."""
    whim = draw(st.sampled_from([0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 1]))
    return play(first, part_for(first.game).useful_move, draw(_NUMBERS), whim)


@st.composite
def states_from(draw: st.DrawFn, first: Any) -> Any:
    """A stretch of states in one phase is chosen first, so that the short ones come up too."""
    latest = draw(_NUMBERS)  # It is mostly beyond the end, until it shrinks towards the first move.
    game = draw(games_from(first)).states
    stretches = [list(run) for _, run in groupby(range(len(game)), lambda move: game[move].phase)]
    at_the_end = draw(st.sampled_from([False, True]))
    # Most examples are an earlier one with one choice changed. With a remainder, whatever changes
    # the length of the game also changes the stretch, and a small number keeps its meaning.
    number = draw(_NUMBERS) % len(stretches)
    move = draw(st.sampled_from(stretches[-1 - number % 2 if at_the_end else number]))
    return game[min(move, latest)]
