"""Compares a program with the reducer along random games, with illegal actions mixed in."""

import json
import math
from collections import Counter
from collections.abc import Callable
from random import Random
from typing import Any

import piggyrules as pr

from . import generators, tables
from .findings import CRASHED, Counterexample, Failure, Plain, differences, tell
from .program import Conversation, NoAnswer, Program, running
from .reducer import Reducer, fields
from .tables import GAMES, Table

_ENDLESS = 100_000
"""A game that should be played to its end fails after this many moves."""
_MOST_MOVES, _MOST_LISTED = 300, 40_000
"""A generated game is broken off after this many moves, or when this many legal actions have been
listed. The largest variants have 4,000 in one state."""
_MOVES_FROM_A_SITUATION = 10


def check_table(program: Program, table: Table, games: int) -> list[str]:
    """Play that many games to their end."""
    tally: Counter[str] = Counter()
    with running(program) as other:
        for seed in map("game {}".format, range(games)):
            game = _Game(other, table.request(seed), f"{table}, seed {seed!r}")
            tally += game.play(_ENDLESS, math.inf)
            if pr.result(game.state) is None:
                raise Failure(f"{seed} has not ended after {_ENDLESS:,} moves")
    return [_summary(tally)]


def check_generated(program: Program, name: str, variants: int) -> list[str]:
    """Play a game each of that many generated variants and set-ups."""
    tally: Counter[str] = Counter()
    with running(program) as other:
        for number in range(variants):
            request = generators.valid(name, number)
            game = _Game(other, request, json.dumps(request))
            if game.refused:
                raise Failure(f"a generated {game.refused} is not valid: {json.dumps(request)}")
            tally += game.play(_MOST_MOVES, _MOST_LISTED)
    return [f"in {variants} variants, {_summary(tally)}"]


def check_validity(program: Program, name: str, variants: int) -> list[str]:
    """Change that many generated variants and set-ups to lie on either side of each limit."""
    verdicts: Counter[str | None] = Counter()
    with running(program) as other:
        for number in range(2, 2 + variants):  # The first two are the largest, and slow.
            for request in generators.near_limits(generators.valid(name, number)):
                verdicts[_Game(other, request, json.dumps(request)).refused] += 1
    return [
        f"the same verdicts: {verdicts['variant']:,} variants and {verdicts['setup']:,} set-ups "
        f"are not valid, and {verdicts[None]:,} games begin alike"
    ]


def check_situations(program: Program, requests: list[Plain], draws: int) -> list[str]:
    """Play each game from that many generated situations, and begin it in those near one more."""
    tally: Counter[str] = Counter()
    with running(program) as other:
        for number, request in enumerate(requests):
            for near in generators.near_situation(generators.in_situation(request, number)):
                tally["invalid" if _Game(other, near, json.dumps(near)).refused else "valid"] += 1
            for draw in range(number * draws, (number + 1) * draws):
                tally += _play_from(other, generators.in_situation(request, draw))
    if not (tally["games"] and tally["invalid"]):
        raise Failure("the generated situations must be both valid and invalid")
    return [
        f"the same verdicts: {tally['invalid']:,} situations are not valid, "
        f"and {tally['valid']:,} games begin alike",
        _summary(tally),
    ]


def _play_from(other: Conversation, request: Plain) -> Counter[str]:
    """Make a few moves, and see that the situation which they lead to gives its state again."""
    game = _Game(other, request, json.dumps(request))
    if game.refused:
        return Counter(invalid=1)
    tally = game.play(_MOVES_FROM_A_SITUATION, _MOST_LISTED)
    if not tally["ended"]:
        request = request | {"options": pr.to_dict(pr.start_from(game.state))["options"]}
        again = _Game(other, request, json.dumps(request))
        if again.refused or fields(again.state) != fields(game.state):
            raise Failure(f"start_from has not given its state again: {json.dumps(request)}")
    return tally + Counter(valid=1)


def _summary(tally: Counter[str]) -> str:
    return (
        f"the same answers to {tally['moves']:,} moves and {tally['refusals']:,} illegal actions, "
        f"and the same end to {tally['ended']:,} of {tally['games']:,} games"
    )


class _Game:
    """One game, played by the reducer and the other program side by side."""

    def __init__(self, other: Conversation, request: Plain, title: str) -> None:
        self._other, self._title = other, title
        self._reducer = Reducer()
        self._random = Random(title)
        self._moves: list[str] = []
        answer = self._compare(request, lambda: self._reducer.new_game(request))
        self.refused: str | None = answer.get("refused")

    @property
    def state(self) -> Any:
        return self._reducer.state

    def play(self, most_moves: int, most_listed: float) -> Counter[str]:
        """Play to the end, or until that many moves are made or legal actions listed."""
        game, random = GAMES[self.state.game], self._random
        kinds: dict[type, list[Any]] = {}
        actions, strays = tables.probes(self.state)
        for action in actions:
            kinds.setdefault(type(action), []).append(action)
        strays = [*strays, game.FOREIGN_ACTION]

        listed = refusals = 0
        while True:
            legal = pr.legal_actions(self.state)
            for probe in random.choice(random.choice([*kinds.values()])), random.choice(strays):
                if probe not in legal:
                    self._try(probe, legal=False)
                    refusals += 1
            listed += len(legal)
            if not legal or len(self._moves) >= most_moves or listed >= most_listed:
                return Counter(games=1, ended=not legal, moves=len(self._moves), refusals=refusals)
            self._try(*random.choices(legal, game.weights(self.state, legal)), legal=True)

    def _try(self, action: Any, legal: bool) -> None:
        plain = pr.to_dict(action)
        self._moves.append(tell(plain))
        request = {"ask": "apply", "action": plain}
        answer = self._compare(request, lambda: self._reducer.apply(action))
        if ("refused" in answer) == legal:
            raise self._counterexample("on both sides, apply disagrees with the legal actions")
        if not legal:
            self._moves.pop()

    def _compare(self, request: Plain, our_answer: Callable[[], Plain]) -> Plain:
        """The other program works on its answer while the reducer works on ours."""
        self._other.send(request)
        try:
            ours = our_answer()
        except Exception as error:
            raise self._counterexample(f"{CRASHED}: {error!r}") from error
        try:
            theirs = self._other.receive()
        except NoAnswer as error:
            raise self._counterexample(str(error)) from None
        if found := differences(theirs, ours, self._other.name):
            raise self._counterexample(f"{self._other.name} and the reducer differ", *found)
        return ours

    def _counterexample(self, problem: str, *details: str) -> Counterexample:
        return Counterexample(problem, self._title, self._moves, details)
