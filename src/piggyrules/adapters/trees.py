"""Each game as a tree of immutable nodes, with chance spelt out, as OpenSpiel needs it."""

from __future__ import annotations

from collections import Counter
from typing import Any, Self, SupportsIndex

from attrs import evolve, frozen

import piggyrules as pr
from piggyrules import pearls, whistle
from piggyrules.adapters import dealing
from piggyrules.adapters.encoding import Encoding
from piggyrules.adapters.layouts import seen_digs
from piggyrules.core.errors import show
from piggyrules.core.values import Value

# OpenSpiel's numbers for who is to move.
CHANCE, TERMINAL = -1, -4

SEPARATOR = ", "


class Tree(Value):
    """What all the nodes of one game share."""

    def __init__(self, first: pr.GameState, max_moves: int) -> None:
        self.first, self.max_moves = first, max_moves
        variant, players = first.setup.variant, first.setup.players
        self.encoding = Encoding(variant, players)
        self.action_names = [
            _name(self.encoding.action(0, number)) for number in range(self.encoding.num_actions)
        ]
        kinds: dict[str, Any] = {}
        if isinstance(variant, pearls.Variant):
            kinds = {"seat": range(players), "tile": variant.all_tiles, "card": variant.all_cards}
        self.outcomes: list[Any] = []
        self.outcome_names: list[str] = []
        for kind, values in kinds.items():
            for index, value in enumerate(dict.fromkeys(values)):
                self.outcomes.append(value)
                self.outcome_names.append(f"{kind} {index}")
        self.outcome_numbers = {value: number for number, value in enumerate(self.outcomes)}

    def __reduce__(self) -> tuple[Any, ...]:
        return Tree, (self.first, self.max_moves)


def _name(action: Any) -> str:
    if action is None:
        return "wait"
    words = (value for key, value in pr.to_dict(action).items() if key != "player")
    return " ".join(str(word) for word in words if word is not None)


def _extend(story: str, name: str) -> str:
    return f"{story}{SEPARATOR}{name}" if story else name


@frozen
class WhistleNode(Value):
    tree: Tree
    state: whistle.State
    story: str = ""

    seen = ()

    def player(self) -> int:
        return next(iter(pr.to_act(self.state)), TERMINAL)

    def chances(self) -> dict[int, float]:
        return {}

    def child(self, number: int) -> Self:
        state, _ = self.tree.encoding._play(self.state, self.player(), number)
        return type(self)(self.tree, state, _extend(self.story, self.tree.action_names[number]))

    def result(self) -> pr.Result | None:
        return pr.result(self.state)

    def view(self, viewer: SupportsIndex | None) -> whistle.View:
        return pr.view(self.state, viewer)

    def hides_last_move(self, viewer: int | None) -> bool:
        """W6 shows every card after its guess, so only the last move can be a secret."""
        return self.state.phase == "guess" and self.view(viewer).laid is None


@frozen
class PearlsNode(Value):
    """All that ``state`` hides is a stand-in, which nothing that leaves the node may depend on."""

    tree: Tree
    state: pearls.State
    story: str = ""
    moves: int = 0
    dealt: tuple[pearls.Card, ...] = ()
    seen: tuple[pearls.TileDug, ...] = ()
    seat: int | None = None
    """Whom chance has picked to act."""
    pending: pearls.Action | None = None
    """An action that is held up until chance has decided what it shows."""

    def player(self) -> int:
        if self._is_opening() or self.pending is not None:
            return CHANCE
        seats = pr.to_act(self.state)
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
            stock = Counter(pr.to_act(self.state))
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
            raise pr.IllegalAction(message, "no_such_outcome", None, number)
        return evolve(node, story=_extend(self.story, name))

    def result(self) -> pr.Result | None:
        return dealing.standing(self.state) if self.player() == TERMINAL else None

    def view(self, viewer: SupportsIndex | None) -> pearls.View:
        view = pr.view(self.state, viewer)
        if not self._is_opening():
            return view
        return evolve(view, display=(*self.dealt, *[None] * (len(view.display) - len(self.dealt))))

    def hides_last_move(self, viewer: int | None) -> bool:
        return False

    def _is_opening(self) -> bool:
        return len(self.dealt) < self.state.setup.variant.display

    def _unseen_spots(self) -> list[int]:
        return sorted(set(self.view(None).heap).difference(dig.spot for dig in self.seen))

    def _after_choice(self, seat: int, number: int) -> Self:
        state, events = self.tree.encoding._play(self.state, seat, number)
        node = evolve(self, seat=None, moves=self.moves + 1)
        seen = seen_digs((*self.seen, *events))
        if len(seen) > len(self.seen) or pearls.CardDealt in map(type, events):
            return evolve(node, pending=self.tree.encoding.action(seat, number))
        return evolve(node, state=state, seen=seen)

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
        state, events = pr.apply(state, self.pending)
        seen = seen_digs((*self.seen, *events))
        return evolve(self, state=state, dealt=dealt, seen=seen, pending=None)


Node = WhistleNode | PearlsNode
