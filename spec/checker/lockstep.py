"""Compares the model with the reducer in every reachable state.

Both take the same walk, and the model sends one digest for each state. Only if that is not the
reducer's is the model asked for the details.
"""

import gc
import math
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import piggyrules as pr

from . import reducer
from .findings import CRASHED, Counterexample, Failure, differences, tell
from .program import Conversation, Program, running
from .seeds import TooLarge
from .tables import GAMES, Table
from .walk import Walk

MOST_STATES = 1_500_000


class Size(NamedTuple):
    states: int
    transitions: int

    def __str__(self) -> str:
        return f"{self.states:,} states and {self.transitions:,} transitions"


class Walked(NamedTuple):
    """A table whose every state is compared."""

    table: Table
    size: Size | None = None
    shows: tuple[str, ...] = ()
    """What it is here for. Each game's ``SIGHTS`` explains these."""
    probe_all: bool = True
    """Whether to try every action in every state. Otherwise each state gets two, in rotation,
    since a refusal takes the reducer three times as long as a move."""


def count(model: Program, table: Table) -> Size:
    """Let the model walk alone."""
    walk = Walk(table, probe_all=False)
    with running(model._replace(patience=math.inf)) as other:  # MOST_STATES ends the walk.
        _begin(other, walk)
        size = Size(**other.receive())
    if size.states > MOST_STATES:
        raise TooLarge(f"it has more than {MOST_STATES:,} states")
    return size


def check(model: Program, walked: Walked) -> list[str]:
    table, expected, shows, probe_all = walked
    walk = Walk(table, probe_all)
    gc.disable()  # It would search a million states for cycles again and again, and find none.
    try:
        size = _compare(model, walk)
    finally:
        gc.enable()
    if expected not in (None, size):
        raise Failure(f"both have {size}, but there should be {expected}")
    sights = GAMES[walk.first.game].SIGHTS
    for sight in shows:
        if not any(sights[sight](walk.first.setup.variant, events) for _, events in walk.known):
            raise Failure(f"this variant is meant to show {sight}, but never does")
    return [
        f"the same legal actions, successors, events and views in {size}",
        f"the same code for {walk.refused:,} refusals, "
        + ("from trying every action in each state" if probe_all else "from two tries a state"),
    ]


def _begin(other: Conversation, walk: Walk, **wishes: Any) -> None:
    if refused := other.ask(walk.new_game).get("refused"):
        raise Failure(f"only the reducer takes this {refused} for valid")
    other.send(walk.request() | {"limit": MOST_STATES, **wishes})


def _compare(model: Program, walk: Walk) -> Size:
    with running(model) as other:
        _begin(other, walk, digests=True)
        theirs = _their_digests(other)
        for ours in _our_digests(walk):
            if ours != next(theirs, None):
                raise _difference(model, walk)
        # Equal digests name equal successors, so this only guards against a fault in the walk.
        size = Size(len(walk.states), walk.transitions)
        if other.receive() != size._asdict():
            raise Failure(f"the reducer has {size}, but the model has not")
    return size


def _their_digests(other: Conversation) -> Iterator[int]:
    while batch := other.receive().get("digests"):
        yield from batch


def _our_digests(walk: Walk) -> Iterator[int]:
    try:
        yield from walk.digests()
    except Exception as error:
        raise _counterexample(walk, f"{CRASHED}: {error!r}") from error


def _difference(model: Program, walk: Walk) -> Counterexample:
    with running(model) as other:
        _begin(other, walk, detail=walk.current)
        theirs = other.receive()
    problem = f"{model.name} and the reducer differ"
    their_tries = [*theirs.pop("steps", []), *theirs.pop("probes", [])]
    if found := differences(theirs, reducer.position(walk.states[walk.current]), model.name):
        return _counterexample(walk, problem, details=found)
    for their, (action, our) in zip(their_tries, walk.tries(walk.current), strict=False):
        if found := differences(their, our, model.name):
            return _counterexample(walk, problem, tell(pr.to_dict(action)), details=found)
    details = ["a move from here leads to a state that only one of them has met before"]
    return _counterexample(walk, problem, details=details)


def _counterexample(
    walk: Walk, problem: str, *last: str, details: Iterable[str] = ()
) -> Counterexample:
    return Counterexample(problem, str(walk.table), [*walk.moves_to(walk.current), *last], details)
