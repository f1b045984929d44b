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

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, ClassVar, SupportsIndex
from urllib.parse import quote, unquote

import piggyrules as pr
from piggyrules.adapters.extras import from_extra
from piggyrules.adapters.payoffs import payoffs
from piggyrules.core.errors import show

with from_extra("openspiel"):
    import numpy  # noqa: F401 (so that its absence names this extra)
    import pyspiel

from piggyrules.adapters.observers import (
    Observer,
    PrivateObserver,
    RecallingObserver,
    TableObserver,
)
from piggyrules.adapters.trees import CHANCE, TERMINAL, Node, PearlsNode, Tree, WhistleNode

__all__: list[str] = []


def _game_type(game: str, **parameters: int | str) -> Any:
    kind = pyspiel.GameType
    has_chance = game == "pearls"
    return kind(
        short_name=f"piggyrules_{game}",
        long_name=f"piggyrules {game}",
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=(
            kind.ChanceMode.EXPLICIT_STOCHASTIC if has_chance else kind.ChanceMode.DETERMINISTIC
        ),
        information=kind.Information.IMPERFECT_INFORMATION,
        utility=kind.Utility.ZERO_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=8,
        min_num_players=2,
        provides_information_state_string=True,
        provides_information_state_tensor=game == "whistle",
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={"variant": game, "players": 2, **parameters},
    )


@lru_cache(maxsize=8)  # OpenSpiel loads the game anew for each state that it unpickles.
def _read_variant(text: str, game: str) -> tuple[Any, str]:
    """The variant, and a spelling that survives in a game string, which OpenSpiel never quotes."""
    if ":" not in text:
        text = unquote(text)
    variant = pr.parse_variant(text) if ":" in text else pr.builtin_variant(text)
    if variant.game != game:
        raise pr.SetupError(f"{show(variant.name)} is a variant of {variant.game}, not of {game}")
    if ":" not in text:
        return variant, variant.name
    return variant, quote(pr.dump_variant(variant), safe="")


def _spaces(name: str, text: str) -> list[int] | None:
    if text == "default":
        return None
    if not re.fullmatch(r"\[ *([0-9]{1,9}\b *)*\]", text):
        raise pr.SetupError(f"{name} must be default, or spaces such as [0 12], not {show(text)}")
    return list(map(int, text[1:-1].split()))


class _Game(pyspiel.Game):  # type: ignore[misc]
    _TYPE: ClassVar[Any]

    def __init__(self, root: Node, parameters: Mapping[str, Any]) -> None:
        tree, players = root.tree, root.state.setup.players
        info = pyspiel.GameInfo(
            num_distinct_actions=tree.encoding.num_actions,
            max_chance_outcomes=len(tree.outcomes),
            num_players=players,
            min_utility=-1 / (players - 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=tree.max_moves,
        )
        super().__init__(self._TYPE, info, parameters)
        self._root = root
        self.encoding = tree.encoding

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel's own way loses a Python game's attributes.
        return type(self), (self.get_parameters(),)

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
        raise pr.SetupError(
            "this game has no observation with parameters, with the secrets of all players, "
            "or with perfect recall of secrets alone"
        )


class _Whistle(_Game):
    _TYPE = _game_type("whistle", first_player=0, starts="default", spares="default")

    def __init__(self, given: Mapping[str, Any]) -> None:
        variant, spelling = _read_variant(given["variant"], "whistle")
        options: Any = {name: _spaces(name, given[name]) for name in ("starts", "spares")}
        first: Any = pr.new_game(
            variant, given["players"], first_player=given["first_player"], **options
        )
        # Each guess moves a piglet, and each lap earns it an apple, as some box has one left.
        # A guess comes with a lay, and with one decision at most.
        guesses = given["players"] * -(-variant.apples_to_win * variant.track // variant.cards[0])
        root = WhistleNode(Tree(first, max_moves=3 * guesses), first)
        super().__init__(root, {**given, "variant": spelling})


class _Pearls(_Game):
    _TYPE = _game_type("pearls", max_moves=2000)
    # OpenSpiel counts moves, those of chance too, in 32 bits.
    _MOST_MOVES = 1_000_000

    def __init__(self, given: Mapping[str, Any]) -> None:
        variant, spelling = _read_variant(given["variant"], "pearls")
        if not 1 <= (limit := given["max_moves"]) <= self._MOST_MOVES:
            raise pr.SetupError(f"max_moves must be 1 to {self._MOST_MOVES:,}, not {limit}")
        first: Any = pr.new_game(variant, given["players"], seed="stand-ins")
        super().__init__(PearlsNode(Tree(first, limit), first), {**given, "variant": spelling})
        # Before a move chance may pick the seat, and after it a tile or a card.
        self._chance_nodes: int = variant.display + 2 * limit

    def max_chance_nodes_in_history(self) -> int:
        return self._chance_nodes


class _State(pyspiel.State):  # type: ignore[misc]
    """OpenSpiel clones a state by a deep copy of its attributes, and a node is its own copy."""

    def __init__(self, game: _Game) -> None:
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
        """A state that the player cannot tell from this one, each such being as likely."""
        if not self._node.hides_last_move(player):
            return self.clone()
        state = self.get_game().new_initial_state()
        for number in self.history()[:-1]:
            state.apply_action(number)
        lays = state.legal_actions()
        state.apply_action(lays[min(int(sampler() * len(lays)), len(lays) - 1)])
        return state

    def _legal_actions(self, player: int) -> list[int]:
        state: Any = self._node.state
        return self._node.tree.encoding._choices(state.phase, pr.legal_actions(state, player))

    def _apply_action(self, number: int) -> None:
        if self.is_terminal():
            raise pr.IllegalAction("the game is over", "game_over", None, number)
        self._node = self._node.child(number)

    def _action_to_string(self, player: int, number: int) -> str:
        tree = self._node.tree
        names = tree.outcome_names if player == CHANCE else tree.action_names
        return names[number] if 0 <= number < len(names) else f"unknown {number}"

    def __str__(self) -> str:
        return self._node.story


pyspiel.register_game(_Whistle._TYPE, _Whistle)
pyspiel.register_game(_Pearls._TYPE, _Pearls)
