"""A whistle position and a piglet's move (W2, W3, W10 to W12), as Z3 terms."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import z3

from piggyrules import whistle

Term = Any  # Z3 has no type annotations


class Position(NamedTuple):
    spaces: list[Term]
    """By piglet: the seats' first, then the spares."""
    apples: list[Term]
    boxes: list[Term]

    def terms(self) -> list[Term]:
        return [*self.spaces, *self.apples, *self.boxes]


class Outcome(NamedTuple):
    position: Position
    ended: Term
    """The jump chain is over after as many hops as there are piglets."""
    hungry: Term
    """The piglet could have taken an apple from a box that had none."""


class Board(NamedTuple):
    variant: whistle.Variant
    players: int
    apples_per_box: int
    """Apart from the variant, so that numbers too small for a valid variant can be tried."""

    def unknown_position(self) -> Position:
        return Position(
            z3.IntVector("space", self.variant.piglets),
            z3.IntVector("apples", self.players),
            z3.IntVector("box", len(self.variant.feed_boxes)),
        )

    def on_board(self, space: Term) -> Term:
        return z3.And(space >= 0, space < self.variant.track)

    def on_box(self, space: Term) -> Term:
        return z3.Or([space == box for box in self.variant.feed_boxes])

    def are_legal_starts(self, starts: list[Term]) -> Term:
        """W2: on feed boxes, whose numbers of piglets differ by one at most."""
        crowds = [count(start == box for start in starts) for box in self.variant.feed_boxes]
        balanced = [one - other <= 1 for one in crowds for other in crowds]
        return z3.And(*map(self.on_box, starts), *balanced)

    def is_first(self, position: Position, starts: list[Term]) -> Term:
        """W1 to W3: a game with these starts may begin here."""
        spares = position.spaces[self.players :]
        return z3.And(
            *(space == start for space, start in zip(position.spaces, starts, strict=False)),
            *(z3.And(self.on_board(spare), z3.Not(self.on_box(spare))) for spare in spares),
            *(one != other for i, one in enumerate(spares) for other in spares[:i]),
            *(apples == 0 for apples in position.apples),
            *(left == self.apples_per_box for left in position.boxes),
        )

    def move(self, before: Position, mover: int, length: Term) -> Outcome:
        """W11: one hop, and then another for as long as the piglet lands on another one."""
        others = before.spaces[:mover] + before.spaces[mover + 1 :]
        space, apples, boxes = before.spaces[mover], before.apples[mover], list(before.boxes)
        hopping, hungry = z3.BoolVal(True), z3.BoolVal(False)
        for _ in range(self.variant.piglets):
            end = z3.If(hopping, space + length, space)
            # W10: the boxes in the order met. A hop is shorter than the ring, so two laps will do.
            for lap in (0, self.variant.track):
                for index, box in enumerate(self.variant.feed_boxes):
                    met = z3.And(space < lap + box, lap + box <= end)
                    wanted = z3.And(met, apples < self.variant.apples_to_win)  # W12
                    hungry = z3.Or(hungry, z3.And(wanted, boxes[index] <= 0))
                    taken = z3.If(z3.And(wanted, boxes[index] > 0), 1, 0)
                    apples, boxes[index] = apples + taken, boxes[index] - taken
            space = z3.If(end < self.variant.track, end, end - self.variant.track)
            occupied = z3.Or([space == other for other in others])
            hopping = z3.And(hopping, occupied, z3.Not(self.on_box(space)))
        after = Position(
            _with(before.spaces, mover, space), _with(before.apples, mover, apples), boxes
        )
        return Outcome(after, z3.Not(hopping), hungry)


def count(conditions: Iterable[Term]) -> Term:
    return z3.Sum([z3.If(condition, 1, 0) for condition in conditions])


def _with(terms: list[Term], index: int, term: Term) -> list[Term]:
    return [*terms[:index], term, *terms[index + 1 :]]
