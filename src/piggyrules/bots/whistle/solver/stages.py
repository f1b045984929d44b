"""The table of turns as the solver needs it: a lay and its guess are one stage."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from piggyrules import whistle
from piggyrules.batch.whistle.turn_table import TurnTable
from piggyrules.encoding.layout import Indices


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
