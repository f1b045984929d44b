"""Every stage of a turn, and where each lay and guess, or each decision, leads."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from attrs import evolve

from piggyrules import whistle
from piggyrules.bots.whistle.solver.boards import Indices
from piggyrules.engine import new_game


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


def _endless_race(variant: whistle.Variant) -> whistle.State:
    """A game with the variant's cards and turns, which nobody can win within a few turns."""
    roomy = evolve(
        variant, piglets=2, feed_boxes=(0,), apples_per_box=1000, apples_to_win=100, head_start=()
    )
    return new_game(roomy, 2)


class Stages:
    """The stages, numbered. Actions are indexed in the order of ``legal_actions``."""

    bluffs: list[Bluffs]
    decisions: Indices
    """For the phase ``decide``: the stages, their active seats, and the next stage by action."""

    def __init__(self, variant: whistle.Variant) -> None:
        self._cards = variant.cards
        self._numbers: dict[tuple[int, str, tuple[int, ...]], int] = {}
        self._states: list[whistle.State] = []
        self._number(_endless_race(variant))
        bluffs, decisions = defaultdict(list), []
        for stage, state in enumerate(self._states):  # The list grows meanwhile.
            active = whistle.view(state, None).active
            following = [whistle.apply(state, action)[0] for action in whistle.legal_actions(state)]
            if state.phase == "decide":
                decisions.append((stage, active, *map(self._number, following)))
            else:
                outcomes = np.array(list(map(self._guesses, following)))
                bluffs[outcomes.shape].append((stage, active, *outcomes.transpose(2, 0, 1)))
        self._states.clear()
        self.bluffs = [Bluffs(*map(np.array, zip(*rows, strict=True))) for rows in bluffs.values()]
        self.decisions = np.array(decisions, np.intp).reshape(-1, 4).T

    def __len__(self) -> int:
        return len(self._numbers)

    def find(self, view: whistle.View) -> int | None:
        """A guess belongs to the stage in which its card was laid."""
        phase = "lay" if view.phase == "guess" else view.phase
        return self._numbers.get((view.active, phase, view.revealed))

    def _number(self, state: whistle.State) -> int:
        view = whistle.view(state, None)
        stage = self._numbers.setdefault((view.active, view.phase, view.revealed), len(self))
        if stage == len(self._states):
            self._states.append(state)
        return stage

    def _guesses(self, state: whistle.State) -> list[tuple[int, int, int]]:
        outcomes = []
        for guess in whistle.legal_actions(state):
            assert isinstance(guess, whistle.Guess)
            after, events = whistle.apply(state, guess)
            mover = next(event.player for event in events if isinstance(event, whistle.Moved))
            outcomes.append((mover, self._cards.index(guess.number), self._number(after)))
        return outcomes
