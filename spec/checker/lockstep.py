"""One step of the spec and the reducer side by side, with every difference a counterexample."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from attrs import define

import piggyrules as pr

from .compiled import CompiledSpec, SpecAssertionError
from .findings import Counterexample
from .model import Key, Model, Move

CRASHED = "the reducer crashed"


@define(eq=False)
class Pair:
    """A state of the spec, the reducer's equal of it, and how the two got there."""

    key: Key
    state: Any
    shuffles: int
    """How many there have been. This numbers the rounds, so the reducer's count is checked."""
    parent: "Pair | None"
    moves: tuple[Move, ...]


class Lockstep:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.spec = CompiledSpec(model)
        self.actions = list(model.actions().values())
        self.settle = lru_cache(maxsize=100_000)(self._settle)

    def start(self, seed: str) -> Pair:
        """Begin a game in both."""
        model = self.model
        key, choices = self.settle(self.spec.start, seed, 1)
        state = pr.new_game(model.variant, model.players, seed=seed, **model.options)
        pair = Pair(key, state, 1, None, choices)
        if model.encode(state) != key:
            raise self._difference(pair)
        return pair

    def legal(self, pair: Pair) -> dict[int, Key]:
        """Check that both allow the same moves. Return them as ``CompiledSpec.successors`` does."""
        try:
            successors = self.spec.successors(pair.key)
            listed = list(pr.legal_actions(pair.state))
        except SpecAssertionError as error:
            raise self._fail(str(error), pair, error.move) from None
        except Exception as error:
            raise self._fail(f"{CRASHED} in legal_actions: {error!r}", pair) from error
        allowed = [self.actions[number] for number in successors]
        if listed != allowed:
            details = [f"only the spec allows {a}" for a in allowed if a not in listed]
            details += [f"only the reducer allows {a}" for a in listed if a not in allowed]
            details = details or [f"the spec's order is {allowed}", f"the reducer's is {listed}"]
            raise self._fail("the legal actions differ", pair, details=details)
        return successors

    def follow(self, pair: Pair, number: int, key: Key) -> Pair:
        """Make a move in the reducer, and check that it leads where it led the spec."""
        move = self.spec.moves[number]
        try:
            state = pr.apply(pair.state, self.actions[number])[0]
            encoded = self.model.encode(state)
        except pr.IllegalAction as error:
            raise self._fail(f"the reducer refuses a legal move: {error}", pair, move) from None
        except Exception as error:
            raise self._fail(f"{CRASHED}: {error!r}", pair, move) from error

        if self.spec.is_shuffling(key):
            key, choices = self.settle(key, pair.state.setup.seed, pair.shuffles + 1)
            after = Pair(key, state, pair.shuffles + 1, pair, (move, *choices))
        else:
            after = Pair(key, state, pair.shuffles, pair, (move,))
        if encoded != key:
            raise self._difference(after)
        return after

    def probe(self, pair: Pair, successors: dict[int, Key]) -> None:
        """Check that ``apply`` refuses every other move, and that ``to_act`` names the movers."""
        for number, action in enumerate(self.actions):
            if number in successors:
                continue
            try:
                pr.apply(pair.state, action)
            except pr.IllegalAction:
                continue
            except Exception as error:
                raise self._fail(f"{CRASHED}: {error!r}", pair, self.spec.moves[number]) from error
            raise self._fail("the reducer accepts an illegal move", pair, self.spec.moves[number])
        movers = tuple(sorted({self.actions[number].player for number in successors}))
        if (named := pr.to_act(pair.state)) != movers:
            raise self._fail(f"to_act gives {named}, but the spec has moves for {movers}", pair)

    def _settle(self, key: Key, seed: str, round_: int) -> tuple[Key, tuple[Move, ...]]:
        """Take the spec through the shuffle that is due, if any, with the choices of a seed."""
        if not self.spec.is_shuffling(key):
            return key, ()
        choices = tuple(self.model.shuffle(self.spec.values(key), seed, round_))
        for made, choice in enumerate(choices, 1):
            following = self.spec.successors(key).get(self.spec.moves.index(choice))
            if following is None:
                story = map(self.model.tell, choices[:made])
                raise Counterexample(f"the spec refuses a shuffle of round {round_}", story)
            key = following
        return key, choices

    def _difference(self, pair: Pair) -> Counterexample:
        ours, theirs = self.spec.values(pair.key), self.spec.values(self.model.encode(pair.state))
        details = [
            f"{name} is {ours[name]} in the spec, but {theirs[name]} in the reducer"
            for name in ours
            if ours[name] != theirs[name]
        ]
        legend = f"({'; '.join(self.model.legend())})"
        return self._fail("the states differ", pair, details=[*details, legend])

    def _fail(
        self, problem: str, pair: Pair | None, *last: Move, details: Iterable[str] = ()
    ) -> Counterexample:
        moves = list(last)
        while pair is not None:
            moves[:0] = pair.moves
            pair = pair.parent
        return Counterexample(problem, map(self.model.tell, moves), details)
