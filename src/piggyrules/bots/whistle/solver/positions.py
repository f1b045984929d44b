"""The positions of a race, numbered. The moves between them come from the tables of a batch.

A position is a *board* (piglets and apples) and a *stage* of a turn (who is active, the phase, the
face-up cards). A lay and its guess are one stage, and a finished game is just its winner.
"""

from collections import defaultdict
from collections.abc import Iterator
from graphlib import TopologicalSorter
from typing import NamedTuple

import numpy as np

from piggyrules import whistle
from piggyrules.batch.whistle.board_table import BoardTable, TooManyBoards, estimate_boards
from piggyrules.batch.whistle.turn_table import TurnTable, count_hands
from piggyrules.core.errors import SetupError, show
from piggyrules.encoding.layout import Indices
from piggyrules.engine import sample_state

# In units of about 40 bytes, so that the largest race takes about 800 MB and a few minutes.
_BUDGET = 20_000_000
_BOARD_COST = 300
_MOST_PAIRS = 1_000_000  # of a card and a guess, in all the stages of one turn

# A finished game has one of the last two numbers, counted from the end of any table by board.
WON_BY = (-2, -1)


class Boards:
    """The boards, numbered from the given one."""

    moves: Indices
    """The next board, by board, mover and the index of the number guessed."""
    levels: list[Indices]
    """The boards in groups, from the finish back: all moves lead into earlier groups."""

    def __init__(self, start: whistle.View) -> None:
        self.table = table = _affordable_table(start)
        self.keys = table.keys
        after = table.successors()
        self.moves = np.where(after < 0, np.take(WON_BY, table.winner(after)), table.rows(after))
        self.levels = list(_levels(self.moves.tolist()))

    def __len__(self) -> int:
        return len(self.keys)

    def find(self, view: whistle.View) -> int | None:
        return None if view.result else self.table.find(view)


def _affordable_table(start: whistle.View) -> BoardTable:
    """A race that is too large is refused, if possible before it has cost time or memory."""
    variant, cards = start.variant, len(start.variant.cards)
    hands, boards = count_hands(variant), estimate_boards(start)
    most = _BUDGET // (hands * cards + len(variant.feed_boxes) + _BOARD_COST)
    size = f"about {2 * hands * boards:,}"
    limit = f"the limit with these cards is {2 * hands * most:,}"
    if hands * cards**2 > _MOST_PAIRS:
        limit = f"{hands:,} hands, where the limit is {_MOST_PAIRS // cards**2:,}"
    elif boards <= most:
        try:
            return BoardTable(sample_state(start, 0), most)
        except TooManyBoards:
            size = f"more than {2 * hands * most:,}"
    raise SetupError(
        f"{show(variant.name)} is too large to solve: it has {size} positions in which a card is "
        f"laid, and {limit}; try fewer cards, a shorter track or a lower apples_to_win"
    )


def _levels(moves: list[list[list[int]]]) -> Iterator[Indices]:
    """There is no cycle: a piglet that comes round again has taken an apple on the way."""
    order = TopologicalSorter(
        {board: {*first, *second}.difference(WON_BY) for board, (first, second) in enumerate(moves)}
    )
    order.prepare()
    while level := order.get_ready():
        yield np.array(level)
        order.done(*level)


class Bluffs(NamedTuple):
    """The stages in the phase ``lay`` whose matrix games have one shape."""

    stages: Indices
    active: Indices
    mover: Indices
    """The seat that moves, by stage, card laid and guess. The next two have the same axes."""
    number: Indices
    """The index of the number that it moves by."""
    after: Indices
    """The next stage."""


class Stages:
    """The stages, numbered. Actions are indexed in the order of ``legal_actions``."""

    keys: list[tuple[int, str, tuple[int, ...]]]
    """The active seat, the phase and the face-up cards."""
    turns: Indices
    """The turn in ``table`` with which each stage begins."""
    bluffs: list[Bluffs]
    decisions: Indices
    """For the phase ``decide``: the stages, their active seats, and the next stage by action."""

    def __init__(self, variant: whistle.Variant) -> None:
        self.table = table = TurnTable(variant, 2)
        self.turns = np.flatnonzero([turn.phase in ("lay", "decide") for turn in table.keys])
        self.keys = [(t.active, t.phase, t.revealed) for t in (table.keys[n] for n in self.turns)]
        self._numbers = {key: stage for stage, key in enumerate(self.keys)}
        bluffs, decisions = defaultdict(list), []
        for stage, (active, phase, _) in enumerate(self.keys):
            following = table.after[self.turns[stage], table.actions(self.turns[stage])]
            if phase == "decide":
                decisions.append((stage, active, *self.turns.searchsorted(following)))
            else:
                pairs = np.ix_(following, table.actions(following[0]))
                mover, number = np.divmod(table.moves[pairs], len(variant.cards))
                after = self.turns.searchsorted(table.after[pairs])
                bluffs[after.shape].append((stage, active, mover, number, after))
        self.bluffs = [Bluffs(*map(np.array, zip(*rows, strict=True))) for rows in bluffs.values()]
        self.decisions = np.array(decisions, np.intp).reshape(-1, 4).T

    def __len__(self) -> int:
        return len(self.keys)

    def find(self, view: whistle.View) -> int | None:
        """A guess belongs to the stage in which its card was laid."""
        phase = "lay" if view.phase == "guess" else view.phase
        return self._numbers.get((view.active, phase, view.revealed))
