"""The tree of a search, for OpenSpiel. Chance picks the quickest seat, the tiles and the cards."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Self, SupportsIndex

from attrs import evolve, frozen

from piggyrules import pearls
from piggyrules.adapters.pearls import dealing
from piggyrules.adapters.trees import CHANCE, TERMINAL, Node, Tree
from piggyrules.core.errors import IllegalAction, SetupError, show
from piggyrules.core.game import Result
from piggyrules.encoding.pearls import known_tiles
from piggyrules.engine import new_game
from piggyrules.pearls.views import remember
from piggyrules.registry import GAMES

# OpenSpiel counts moves, those of chance too, in 32 bits.
MOST_MOVES = 1_000_000


class PearlsTree(Tree):
    PARAMETERS: ClassVar = {"max_moves": 2000}
    HAS_CHANCE = True

    @classmethod
    def load(cls, variant: pearls.Variant, parameters: Mapping[str, Any]) -> Self:
        if not 1 <= (limit := parameters["max_moves"]) <= MOST_MOVES:
            raise SetupError(f"max_moves must be 1 to {MOST_MOVES:,}, not {limit}")
        return cls(new_game(variant, parameters["players"], seed="stand-ins"), limit)

    def root(self) -> Node:
        return PearlsNode(self, self.first)

    def left_to_chance(self) -> dict[str, Iterable[Any]]:
        variant, players = self.layout.variant, self.layout.players
        return {"seat": range(players), "tile": variant.all_tiles, "card": variant.all_cards}

    def max_chance_nodes(self) -> int:
        """Chance fills the display. Then it may pick each move's seat, and its tile or card."""
        return len(self.first.piles) + 2 * self.max_moves


@frozen
class PearlsNode(Node):
    """All that ``state`` hides is a stand-in, so nothing that leaves the node may depend on it."""

    moves: int = 0
    dealt: tuple[pearls.Card, ...] = ()
    seat: int | None = None
    """Whom chance has picked to act."""
    pending: pearls.Action | None = None
    """An action that is held up until chance has decided what it shows."""

    def player(self) -> int:
        if self._is_opening() or self.pending is not None:
            return CHANCE
        seats = pearls.to_act(self.state)
        if not seats or self.moves == self.tree.max_moves:
            return TERMINAL
        if self.seat is not None:
            return self.seat
        return seats[0] if len(seats) == 1 else CHANCE

    def chances(self) -> dict[int, float]:
        stock: Counter[Any]
        if self.player() != CHANCE:
            return {}
        if isinstance(self.pending, pearls.Dig):
            stock = Counter(dealing.tiles_on(self.state, self._unseen_spots()))
        elif self.pending is not None or self._is_opening():
            stock = dealing.undealt(self.state.setup.variant, self.dealt)
        else:
            stock = Counter(pearls.to_act(self.state))
        total, numbers = stock.total(), self.tree.outcome_numbers
        return dict(sorted((numbers[value], count / total) for value, count in stock.items()))

    def child(self, number: int) -> Self:
        player = self.player()
        if player != CHANCE:
            node, name = self._after_choice(player, number), self.tree.action_names[number]
        elif number in self.chances():
            node, name = self._after(self.tree.outcomes[number]), self.tree.outcome_names[number]
        else:
            message = f"{show(number)} is not one of the outcomes of this chance node"
            raise IllegalAction(message, "no_such_outcome", None, number)
        return evolve(node, story=self.story_with(name))

    def result(self) -> Result | None:
        """A game that the move limit cuts short is scored as it stands (P13 to P15)."""
        return GAMES[self.state.game].standing(self.state) if self.player() == TERMINAL else None

    def view(self, viewer: SupportsIndex | None) -> pearls.View:
        view = pearls.view(self.state, viewer)
        if not self._is_opening():
            return view
        return evolve(view, display=(*self.dealt, *[None] * (len(view.display) - len(self.dealt))))

    def remembered(self) -> dict[str, Any]:
        if self.state.phase != "search":
            return {}
        return {"seen": list(known_tiles(self.view(None), self.memory).items())}

    def _is_opening(self) -> bool:
        return len(self.dealt) < len(self.state.piles)

    def _unseen_spots(self) -> list[int]:
        return [spot for spot in self.view(None).heap if spot not in self.memory]

    def _after_choice(self, seat: int, number: int) -> Self:
        state, events = self.tree.layout.play(self.state, seat, number)
        node = evolve(self, seat=None, moves=self.moves + 1)
        memory = remember(self.memory, events)
        if len(memory) > len(self.memory) or pearls.CardDealt in map(type, events):
            return evolve(node, pending=self.tree.layout.action(seat, number))
        return evolve(node, state=state, memory=memory)

    def _after(self, outcome: Any) -> Self:
        """The node after chance has picked a seat, a tile or a card."""
        if isinstance(outcome, int):
            return evolve(self, seat=outcome)
        if isinstance(self.pending, pearls.Dig):
            dealt = self.dealt
            state = dealing.with_tile(self.state, self.pending.spot, outcome, self._unseen_spots())
        else:
            dealt = (*self.dealt, outcome)
            if self.pending is None:
                node = evolve(self, dealt=dealt)
                state = (
                    self.state if node._is_opening() else dealing.with_display(self.state, dealt)
                )
                return evolve(node, state=state)
            state = dealing.with_next_card(self.state, outcome)
        state, events = pearls.apply(state, self.pending)
        memory = remember(self.memory, events)
        return evolve(self, state=state, dealt=dealt, memory=memory, pending=None)
