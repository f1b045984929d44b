"""Messages are delayed, repeated and reordered, and the host stops and rewinds. A plain model
says what must happen. It keeps every version whole, and knows each game by its own rules."""

from collections import Counter
from random import Random
from typing import Any, NamedTuple

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import piggyrules as pr
from piggyrules import pearls, whistle
from tests import strategies
from tests.playing import any_move


class Version(NamedTuple):
    states: list[Any]
    events: list[tuple[Any, ...]]
    made_by: str
    stop: Any = None


class Message(NamedTuple):
    action: Any
    seen: int


def takes_turns(action, variant):
    if variant.game == "pearls":
        return variant.take_turns and not isinstance(action, pearls.Ready)
    return type(action).__name__ != "Oink"


class Model:
    def __init__(self, state):
        self.versions = [Version([state], [], "start")]

    def is_late(self, action, seen):
        if seen not in range(len(self.versions)):
            return True
        since = {version.made_by for version in self.versions[seen + 1 :]}
        variant = self.versions[0].states[0].setup.variant
        return bool(since if takes_turns(action, variant) else since - {"move"})

    def play(self, action, seen):
        states, history, _, stop = self.versions[-1]
        if stop:
            return "game_over"
        if self.is_late(action, seen):
            return "stale"
        try:
            state, events = pr.apply(states[-1], action)
        except pr.IllegalAction as refusal:
            return refusal.code
        made_by = "round" if pearls.RoundStarted in map(type, events) else "move"
        self.versions.append(Version([*states, state], [*history, events], made_by))
        return "played"

    def stop(self, seen):
        """A stop is late if a move in its place would be. ``stopped`` must follow if it is not."""
        states, _, _, stop = self.versions[-1]
        if stop or pr.result(states[-1]):
            return "game_over"
        return "stale" if self.is_late(pr.legal_actions(states[-1])[0], seen) else "stopped"

    def stopped(self, stop):
        self.versions.append(self.versions[-1]._replace(made_by="stop", stop=stop))

    def rewind(self, n):
        states, events, *_ = self.versions[-1]
        self.versions.append(Version(states[: n + 1], events[:n], "rewind"))

    def update(self, seat, since):
        states, events, _, stop = self.versions[-1]
        later = [version.made_by for version in self.versions[since + 1 :]]
        reset = since not in range(len(self.versions)) or "rewind" in later
        new = events if reset else events[len(self.versions[since].events) :]
        redacted = pr.redact([event for move in new for event in move], seat)
        view = pr.view(states[-1], seat)
        view = attrs.evolve(view, legal_actions=()) if stop else view
        return pr.Update(len(self.versions) - 1, view, redacted, reset, stop)


def run(state, rng, turns):
    """Play over a bad network, hold the match to the model, and count what became of the moves."""
    match, model, under_way, outcomes = pr.Match.start(state), Model(state), [], Counter()
    seats = [None, *range(state.setup.players)]
    stories, versions = dict.fromkeys(seats, ()), dict.fromkeys(seats, 0)
    for _ in range(turns):
        if rng.random() < (0.2 if pr.result(match.state) or match.stopped else 0.02):
            keep = rng.choice([rng.randint(0, match.moves), max(0, match.moves - 1), match.moves])
            match = match.rewind(keep)
            model.rewind(keep)
        if not pr.result(match.state):
            seen = rng.choices([match.version, match.version + 1, -1], [30, 1, 1])[0]
            under_way += [Message(any_move(match.state, rng), seen)] * rng.choice([1, 1, 2])
        if rng.random() < 0.06:
            seen = match.version - rng.choice([0, 0, 1, 3])
            expected = model.stop(seen)
            try:
                match, outcome = match.stop("timed_out", 1, seen=seen), "stopped"
                model.stopped(match.stopped)
            except pr.IllegalAction as refusal:
                outcome = refusal.code
            assert outcome == expected
            outcomes["stop", outcome] += 1
        while under_way and rng.random() < 0.6:
            action, seen = under_way.pop(rng.choice([-1, rng.randrange(len(under_way))]))
            was_behind = seen < match.version
            try:
                match, outcome = match.play(action, seat=action.player, seen=seen)[0], "played"
            except pr.IllegalAction as refusal:
                outcome = refusal.code
            assert outcome == model.play(action, seen)
            outcomes[outcome, was_behind] += 1
        seat, since = rng.choice(seats), rng.randint(-1, match.version + 1)
        assert match.update(seat, since=since) == model.update(seat, since)
        # A client that only follows its updates has the whole story, once.
        update = match.update(seat, since=versions[seat])
        stories[seat] = (() if update.reset else stories[seat]) + update.events
        versions[seat] = update.version
        assert stories[seat] == model.update(seat, 0).events
    return outcomes


@pytest.mark.parametrize("name", ["whistle-quick", "pearls", "pearls-turns", "windfall"])
def test_no_late_move_is_played_and_no_timely_one_is_refused_as_late(name, third_game):
    games = (run(pr.new_game(name, 3, seed=seed), Random(seed), 150) for seed in range(6))
    outcomes = sum(games, Counter())
    assert outcomes["stale", True] and outcomes["stale", False] and outcomes["played", False]
    assert outcomes["stop", "stopped"] and outcomes["stop", "stale"] and outcomes["game_over", True]
    assert bool(outcomes["played", True]) == (name != "whistle-quick")


@settings(max_examples=15)
@given(strategies.first_states(builtins=False), st.integers(0, 2**32))
def test_the_same_holds_under_any_variant(state, seed):
    run(state, Random(seed), 60)


@settings(max_examples=25)
@given(strategies.first_states("whistle"), st.integers(0, 2**32))
def test_no_update_depends_on_a_card_that_the_seat_has_not_seen(state, seed):
    match, rng = pr.Match.start(state), Random(seed)
    while match.moves < 20 and not pr.result(match.state):
        lays = [move for move in pr.legal_actions(match.state) if isinstance(move, whistle.Lay)]
        for seat in None, *range(state.setup.players):
            if lays and seat != lays[0].player:
                since = rng.randint(0, match.version + 2)
                assert len({match.play(lay)[0].update(seat, since=since) for lay in lays}) == 1
        match, _ = match.play(any_move(match.state, rng))


def test_no_update_depends_on_the_seed_or_on_tiles_and_cards_that_are_still_hidden():
    dealt = pr.new_game("pearls", 2, seed=0)
    shown = {"first_cards": pr.view(dealt, None).display, "first_tiles": [dealt.heap[:4]]}
    moves = [pearls.Dig(0, 0), pearls.Dig(1, 3), pearls.PutBack(0), pearls.Claim(1, 0)]
    states = [pr.new_game("pearls", 2, seed=seed, **shown) for seed in (1, 2)]
    assert states[0].heap != states[1].heap
    one, other = (pr.Match.from_log(pr.Log(state.setup, moves)) for state in states)
    for seat in None, 0, 1:
        for since in range(6):
            assert one.update(seat, since=since) == other.update(seat, since=since)
