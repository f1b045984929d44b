"""The reducer's walk through every reachable state. ``Driver/Walk.lean`` is the model's.

Both go breadth first, and number the states as they find them.
"""

from collections.abc import Iterator
from functools import cache
from operator import attrgetter
from typing import Any

import attrs

import piggyrules as pr

from . import reducer, tables
from .digests import MASK, Facts, digest
from .findings import Plain, tell
from .tables import GAMES, Table


class Walk:
    def __init__(self, table: Table, probe_all: bool) -> None:
        self.table, self.new_game = table, table.request("")
        self.first = first = reducer.start(self.new_game)
        self.states: list[Any] = []
        self.known: dict[tuple[Any, tuple], int] = {}
        """The digest of each action with its events. Redaction depends on nothing else."""
        self.current = self.transitions = self.refused = 0

        self._game, self._viewers = GAMES[first.game], reducer.viewers(first)
        self._seeds = self._game.seeds(first)
        actions, strays = tables.probes(first)
        self._probes, self._always = [*actions, *strays], len(actions) if probe_all else 0
        self._numbers: dict[tuple, int] = {}
        self._key = attrgetter(*_keys(first))  # Tuples compare much faster than states do.
        self._parents: list[int | None] = []

        setup, options = first.setup, self.new_game["options"]
        self._start = cache(
            lambda seed: pr.new_game(setup.variant, setup.players, seed=seed, **options)
        )
        # States are filed with one set-up, so that those of different seeds can be equal.
        for seed in self._seeds.first_seeds:
            self._number(attrs.evolve(self._start(seed), setup=setup), None)

    def request(self) -> Plain:
        """What makes the model take the same walk."""
        probes = [pr.to_dict(probe) for probe in self._probes]
        return {"ask": "walk", **self._seeds._asdict(), "probes": probes, "always": self._always}

    def digests(self) -> Iterator[int]:
        """What ``Walk.run`` adds up for each state. This loop is where the time goes."""
        state_keys = _keys(self.first, but="setup")
        view_keys = ["game", *_keys(pr.view(self.first, None), but="variant")]
        state_fields, view_fields = attrgetter(*state_keys), attrgetter(*view_keys)
        of_state = Facts("state", state_keys, reducer.fields).total
        of_prospects = Facts("prospects", ["legal_actions", "to_act", "result"], reducer.prospects)
        of_views = {v: Facts(v, view_keys, pr.to_dict).total for v in self._viewers}
        of_probe = cache(lambda index, code: digest([index, code]))

        for number, state in enumerate(self.states):
            self.current = number
            legal = pr.legal_actions(state)
            total = of_state(state, state_fields(state))
            total += of_prospects.total(state, (legal, pr.to_act(state), pr.result(state)))
            for viewer, of_view in of_views.items():
                view = pr.view(state, viewer)
                total += of_view(view, view_fields(view))
            for index, code in self._refusals(number):
                total += of_probe(index, code)
                self.refused += code is not None
            for action, after, events in self._steps(state, legal):
                if (fact := self.known.get((action, events))) is None:
                    fact = digest([pr.to_dict(action), reducer.news(events, self._viewers)])
                    self.known[action, events] = fact
                total += fact * (2 * self._number(self._filed(after), number) + 1)
                self.transitions += 1
            yield total & MASK

    def tries(self, number: int) -> Iterator[tuple[Any, Plain]]:
        """The steps and probes of a state, each with what it gives, as in ``Walk.details``."""
        state = self.states[number]
        for action, after, events in self._steps(state, pr.legal_actions(state)):
            news = reducer.news(events, self._viewers)
            yield action, {"state": reducer.fields(after), **news}
        for index, code in self._refusals(number):
            yield self._probes[index], {"refused": code}

    def moves_to(self, number: int) -> list[str]:
        """The fewest moves that lead to a state."""
        parent, state = self._parents[number], self.states[number]
        if parent is None:
            return self._game.tell_shuffles(None, state)
        before = self.states[parent]
        steps = self._steps(before, pr.legal_actions(before))
        action, after = next((a, after) for a, after, _ in steps if self._filed(after) == state)
        move = tell(pr.to_dict(action))
        return [*self.moves_to(parent), move, *self._game.tell_shuffles(before, after)]

    def _number(self, state: Any, parent: int | None) -> int:
        number = self._numbers.setdefault(self._key(state), len(self.states))
        if number == len(self.states):
            self.states.append(state)
            self._parents.append(parent)
        return number

    def _steps(self, state: Any, legal: tuple) -> Iterator[tuple[Any, Any, tuple]]:
        """What each legal action gives. One that starts a round is played once with each seed."""
        seeds = self._seeds.seeds
        for action in legal:
            after, events = pr.apply(state, action)
            if not seeds or after.round == state.round:
                yield action, after, events
                continue
            for seed in seeds:
                after, events = pr.apply(attrs.evolve(state, setup=self._start(seed).setup), action)
                yield action, attrs.evolve(after, setup=state.setup), events

    def _filed(self, state: Any) -> Any:
        """The state that stands for this one in the walk."""
        late, early = self._seeds.repeats
        return attrs.evolve(state, round=early) if late and state.round == late else state

    def _refusals(self, number: int) -> Iterator[tuple[int, str | None]]:
        """The probes for a state, by index, each with the code of its refusal."""
        state, probes = self.states[number], self._probes
        always, others = self._always, len(probes) - self._always
        in_turn = always + 2 * number % others, always + (2 * number + 1) % others
        for index in *range(always), *in_turn:
            try:
                pr.apply(state, probes[index])
            except pr.IllegalAction as refusal:
                yield index, refusal.code
            else:
                yield index, None


def _keys(value: Any, but: str = "") -> list[str]:
    return [field.name for field in attrs.fields(type(value)) if field.init and field.name != but]
