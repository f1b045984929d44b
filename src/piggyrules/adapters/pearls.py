"""The tree of a search, for OpenSpiel. Chance picks the quickest seat, the tiles and the cards.

OpenSpiel decides each tile and card when it is first shown. Until then, the state holds a stand-in
from the same stock, which is exchanged just before the reducer shows it.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any, ClassVar, Self, SupportsIndex

from attrs import evolve, frozen

from piggyrules import pearls
from piggyrules.adapters.games import Adapter
from piggyrules.adapters.trees import CHANCE, TERMINAL, Node, Tree
from piggyrules.core.errors import IllegalAction, SetupError, show
from piggyrules.core.game import Result
from piggyrules.core.known_keys import KnownKeys
from piggyrules.encoding.pearls import known_tiles
from piggyrules.engine import new_game
from piggyrules.pearls.pieces import Tile
from piggyrules.pearls.views import remember
from piggyrules.registry import GAMES

KNOWN_KEYS = KnownKeys(
    "the game for OpenSpiel",
    pearls.Variant,
    "name display keep penalty joker cards_in_play colors tiles cards head_start tie_break "
    "take_turns",
)

# OpenSpiel counts moves, those of chance too, in 32 bits.
MOST_MOVES = 1_000_000


class PearlsTree(Tree):
    PARAMETERS: ClassVar = {"max_moves": 2000}
    HAS_CHANCE = True

    def __init__(self, first: pearls.State, max_moves: int) -> None:
        super().__init__(first, max_moves)
        variant, players = first.setup.variant, first.setup.players
        stocks = {"seat": range(players), "tile": variant.all_tiles, "card": variant.all_cards}
        names = {
            outcome: f"{kind} {index}"
            for kind, stock in stocks.items()
            for index, outcome in enumerate(dict.fromkeys(stock))
        }
        self.outcomes, self.outcome_names = list(names), list(names.values())
        self.outcome_numbers = {outcome: number for number, outcome in enumerate(names)}
        # Chance fills the display. Then it may pick each move's seat, and its tile or card.
        self.max_chance_nodes = len(first.piles) + 2 * max_moves

    @classmethod
    def load(cls, variant: pearls.Variant, parameters: Mapping[str, Any]) -> Self:
        KNOWN_KEYS.check(variant)
        if not 1 <= (limit := parameters["max_moves"]) <= MOST_MOVES:
            raise SetupError(f"max_moves must be 1 to {MOST_MOVES:,}, not {limit}")
        return cls(new_game(variant, parameters["players"], seed="stand-ins"), limit)

    def root(self) -> Node:
        return PearlsNode(self, self.first)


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
            stock = Counter(self.state.heap[spot] for spot in self._unseen_spots())
        elif self.pending is not None or self._is_opening():
            stock = _undealt(self.state.setup.variant, self.dealt)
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
        return (
            GAMES[self.state.game].standing(self.state, None) if self.player() == TERMINAL else None
        )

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
            state = _with_tile(self.state, self.pending.spot, outcome, self._unseen_spots())
        else:
            dealt = (*self.dealt, outcome)
            if self.pending is None:  # P17
                setup = self.state.setup
                state = new_game(setup.variant, setup.players, seed=setup.seed, first_cards=dealt)
                return evolve(self, state=state, dealt=dealt)
            state = _with_next_card(self.state, outcome)
        state, events = pearls.apply(state, self.pending)
        memory = remember(self.memory, events)
        return evolve(self, state=state, dealt=dealt, memory=memory, pending=None)


def _with_tile(state: pearls.State, spot: int, tile: Tile, unseen: Iterable[int]) -> pearls.State:
    """Bring ``tile`` to ``spot``, in exchange with one of the ``unseen`` spots."""
    heap = list(state.heap)
    other = next(other for other in unseen if heap[other] == tile)
    heap[spot], heap[other] = heap[other], heap[spot]
    return evolve(state, heap=tuple(heap))


def _with_next_card(state: pearls.State, card: pearls.Card) -> pearls.State:
    """Bring ``card``, which has not been dealt, to the top of the draw pile."""
    rest = _undealt(state.setup.variant, chain([card], *state.piles, *state.stacks)).elements()
    return evolve(state, draw_pile=(card, *rest)[: len(state.draw_pile)])


def _undealt(variant: pearls.Variant, dealt: Iterable[pearls.Card]) -> Counter[pearls.Card]:
    """P2: nobody knows which cards are in play, so any of the others can come next."""
    return Counter(variant.all_cards) - Counter(dealt)


PART = Adapter(PearlsTree)
