"""Importing this registers the OpenSpiel games ``piggyrules_whistle`` and ``piggyrules_pearls``.

It needs the extra ``openspiel``.

>>> import pyspiel
>>> import piggyrules.adapters.openspiel
>>> state = pyspiel.load_game("piggyrules_whistle(players=3)").new_initial_state()
>>> state.apply_action(state.string_to_action("lay 3"))
>>> state.information_state_string(0), state.information_state_string(1)
('seat 0: lay 3', 'seat 1: lay ?')
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, ClassVar, SupportsIndex
from urllib.parse import quote, unquote

from piggyrules.core.errors import IllegalAction, SetupError, show
from piggyrules.core.extra import from_extra
from piggyrules.engine import legal_actions
from piggyrules.formats import builtin_variant, dump_variant, parse_variant

with from_extra("openspiel"):
    import numpy  # noqa: F401 (so that its absence names this extra)
    import pyspiel

from piggyrules.adapters.encoding import Encoding
from piggyrules.adapters.games import adapted_games, payoffs
from piggyrules.adapters.observers import (
    Observer,
    PrivateObserver,
    RecallingObserver,
    TableObserver,
    has_recalling_tensor,
)
from piggyrules.adapters.trees import CHANCE, TERMINAL, Node, Tree

__all__: list[str] = []


def _game_type(game: str, tree: type[Tree], has_tensor: bool) -> Any:
    kind = pyspiel.GameType
    return kind(
        short_name=f"piggyrules_{game}",
        long_name=f"piggyrules {game}",
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=(
            kind.ChanceMode.EXPLICIT_STOCHASTIC
            if tree.HAS_CHANCE
            else kind.ChanceMode.DETERMINISTIC
        ),
        information=kind.Information.IMPERFECT_INFORMATION,
        utility=kind.Utility.ZERO_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=8,
        min_num_players=2,
        provides_information_state_string=True,
        provides_information_state_tensor=has_tensor,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={"variant": game, "players": 2, **tree.PARAMETERS},
    )


@lru_cache(maxsize=8)  # OpenSpiel loads the game anew for each state that it unpickles.
def _read_variant(text: str, game: str) -> tuple[Any, str]:
    """The variant, and a spelling that survives in a game string, which OpenSpiel never quotes."""
    if ":" not in text:
        text = unquote(text)
    variant = parse_variant(text) if ":" in text else builtin_variant(text)
    if variant.game != game:
        raise SetupError(f"{show(variant.name)} is a variant of {variant.game}, not of {game}")
    if ":" not in text:
        return variant, variant.name
    # The comments list unused house rules, so with them each new rule would change the string.
    lines = [line for line in dump_variant(variant).split("\n") if not line.startswith("#")]
    return variant, quote("\n".join(lines), safe="")


class _SpielGame(pyspiel.Game):  # type: ignore[misc]
    _NAME: ClassVar[str]
    _TREE: ClassVar[type[Tree]]

    def __init__(self, parameters: Mapping[str, Any]) -> None:
        variant, spelling = _read_variant(parameters["variant"], self._NAME)
        tree, players = self._TREE.load(variant, parameters), parameters["players"]
        self.encoding = Encoding(variant, players)
        self._root = tree.root()
        info = pyspiel.GameInfo(
            num_distinct_actions=self.encoding.num_actions,
            max_chance_outcomes=len(tree.outcome_names),
            num_players=players,
            min_utility=-1 / (players - 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=tree.max_moves,
        )
        kind = _game_type(self._NAME, self._TREE, has_recalling_tensor(tree))
        super().__init__(kind, info, {**parameters, "variant": spelling})

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel's own way loses a Python game's attributes.
        return _load, (self.get_type().short_name, self.get_parameters())

    def max_chance_nodes_in_history(self) -> int:
        return self._root.tree.max_chance_nodes

    def new_initial_state(self) -> _State:
        return _State(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Observer:
        if isinstance(iig_obs_type, dict):  # Without a type, OpenSpiel passes params first.
            iig_obs_type, params = None, iig_obs_type
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if not params and kind.private_info != pyspiel.PrivateInfoType.ALL_PLAYERS:
            if kind.public_info:
                observer = RecallingObserver if kind.perfect_recall else TableObserver
                return observer(self._root.tree, private)
            if not kind.perfect_recall:
                return PrivateObserver(self._root.tree, private)
        raise SetupError(
            "this game cannot make that observation: it takes no parameters, never shows the "
            "secrets of all players, and has perfect recall only together with public information"
        )


def _load(short_name: str, parameters: Mapping[str, Any]) -> Any:
    """A pickle names this function, so that loading it imports this module first."""
    return pyspiel.load_game(short_name, parameters)


class _State(pyspiel.State):  # type: ignore[misc]
    """OpenSpiel clones a state by a deep copy of its attributes, and a node is its own copy."""

    def __init__(self, game: _SpielGame) -> None:
        super().__init__(game)
        self._node: Node = game._root

    def view(self, player: SupportsIndex | None) -> Any:
        """What that seat may know, as :func:`piggyrules.view` gives it."""
        return self._node.view(player)

    def current_player(self) -> int:
        return self._node.player()

    def is_terminal(self) -> bool:
        return self._node.player() == TERMINAL

    def returns(self) -> list[float]:
        return payoffs(self._node.result(), self._node.state.setup.players)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return list(self._node.chances().items())

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> Any:
        """One of the states that the player cannot tell from this one. All are equally likely."""
        if not self._node.hides_last_move(player):
            return self.clone()
        state = self.get_game().new_initial_state()
        for number in self.history()[:-1]:
            state.apply_action(number)
        moves = state.legal_actions()
        state.apply_action(moves[min(int(sampler() * len(moves)), len(moves) - 1)])
        return state

    def _legal_actions(self, player: int) -> list[int]:
        state = self._node.state
        return self._node.tree.layout.choices(state.phase, legal_actions(state, player))

    def _apply_action(self, number: int) -> None:
        if self.is_terminal():
            raise IllegalAction("the game is over", "game_over", None, number)
        self._node = self._node.child(number)

    def _action_to_string(self, player: int, number: int) -> str:
        tree = self._node.tree
        names = tree.outcome_names if player == CHANCE else tree.action_names
        return names[number] if 0 <= number < len(names) else f"unknown {number}"

    def __str__(self) -> str:
        return self._node.story


def _register(game: str, tree: type[Tree]) -> None:
    # OpenSpiel lets go of what makes a game only after Python has shut down. A class outlives
    # that, but a function would be freed then, and crash the interpreter.
    maker = type("_SpielGame", (_SpielGame,), {"_NAME": game, "_TREE": tree})
    pyspiel.register_game(_game_type(game, tree, tree.HAS_HISTORY), maker)


for _name, _part in adapted_games().items():
    _register(_name, _part.tree)
