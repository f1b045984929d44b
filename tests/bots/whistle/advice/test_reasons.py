import re
from collections import Counter
from itertools import islice
from random import Random

import attrs
import pytest

import piggyrules as pr
from piggyrules import bots
from piggyrules.bots.whistle.advice.reasons import Reasons
from piggyrules.render.words import Words
from piggyrules.whistle import EndTurn, Guess, Lay, Moved, Whistle
from tests.bots.whistle.races import ODD_TABLES

NAMES = ["Ann", "Ben", "Cleo", "Dan", "Eve", "Finn", "Gus", "Hal"]
NUMBER = r"\d+(?:[,.]\d{3})*"


class Trial:
    """What the reducer makes of each card and guess that could come next."""

    def __init__(self, state):
        self.face_up, outcomes = state.revealed, {}
        before = attrs.evolve(state, phase="lay", laid=None)
        for lay in pr.legal_actions(before):
            laid, _ = pr.apply(before, lay)
            for guess in pr.legal_actions(laid):
                after, events = pr.apply(laid, guess)
                hops = [e.end - e.start for e in events if isinstance(e, Moved)]
                spaces = sum(hop % state.setup.variant.track for hop in hops)
                outcomes[lay.card, guess.number] = spaces, bool(pr.result(after))
        self.other = NAMES[state.active if state.phase == "guess" else guess.player]
        self.right = {n: run for (card, n), run in outcomes.items() if card == n}
        self.wrong = {n: run for (card, n), run in outcomes.items() if card != n}
        self.least = min((spaces for spaces, _ in self.wrong.values()), default=None)


# Each sentence, with # for a number, and when it is true. It gets the trial and the move's number.
TRUTHS = {
    "The # is already face up, so it cannot be right": lambda t, n, a: n == a and a in t.face_up,
    "If # is wrong, NAME hops # space": lambda t, n, a, k: n == a and t.wrong[a][0] == k,
    "NAME risks the least by guessing #": lambda t, n, a: n == a and t.wrong[a][0] == t.least,
    "NAME had no card left but the #": lambda t, n, a: [*t.right] == [a] == [n],
    "If # is right, it wins the race": lambda t, n, a: n == a and t.right[a][1],
    "If # is wrong, NAME wins": lambda t, n, a: n == a and t.wrong[a][1],
    "Some wrong numbers would let NAME win, but # does not": (
        lambda t, n, a: n == a and not t.wrong[a][1] and any(wins for _, wins in t.wrong.values())
    ),
    "The # is face up, but guessing it lets NAME hop only # space": (
        lambda t, n, a, k: n == a and a in t.face_up and t.wrong[a][0] == k
    ),
    "If # is wrong, NAME hops only # space": (
        lambda t, n, a, k: n == a and t.wrong[a] == (k, False) and k == t.least
    ),
    "The card could be the #, and guessing it right is worth # space": (
        lambda t, n, a, k: n == a and t.right[a][0] == k
    ),
    "It is the last card": lambda t, n: [*t.right] == [n],
    "NAME might not dare to guess #, since a wrong # gives away # space": (
        lambda t, n, a, b, k: n == a == b and t.wrong[a][0] == k > t.least
    ),
    "NAME cannot tell which of the # cards it is": lambda t, n, k: len(t.right) == k > 1,
    "With one more wrong guess, NAME loses the race": (
        lambda t, n: {wins for _, wins in t.wrong.values()} == {True}
    ),
    "With # cards still in the hand, most guesses go wrong": lambda t, n, k: len(t.right) == k > 2,
    "NAME can still guess wrong, and that is worth at least # space": lambda t, n, k: t.least == k,
    "With only one card left, NAME can tell which it is": lambda t, n: len(t.right) == 1,
    "With a right guess, NAME could win the race": (
        lambda t, n: any(wins for _, wins in t.right.values())
    ),
    "With # cards left, NAME could guess right and hop # space": (
        lambda t, n, k, far: len(t.right) == k and (far, False) in t.right.values()
    ),
}


def numbers(text):
    return [int(re.sub("[,.]", "", digits)) for digits in re.findall(NUMBER, text)]


def number_of(action):
    return getattr(action, "card", getattr(action, "number", None))


def check(sentence, trial, action):
    """Which sentence it is, if it is true of the move."""
    form = re.sub(NUMBER, "#", sentence).replace(trial.other, "NAME").replace("spaces", "space")
    assert TRUTHS[form[:-1]](trial, number_of(action), *numbers(sentence)), sentence
    return form[:-1]


def states(start, games):
    rng = Random(1)
    for _ in range(games):
        state = start
        while legal := pr.legal_actions(state):
            yield state
            # Whistles are favored, so that small hands are met.
            state, _ = pr.apply(state, rng.choice([*legal, legal[0], legal[0]]))


def test_each_reason_for_or_against_any_move_is_true():
    said = set()
    for start in ODD_TABLES.values():
        for state in states(start, 2):
            view, trial = pr.view(state, *pr.to_act(state)), Trial(state)
            reasons = Reasons(view, Words(view, NAMES[: view.players]))
            for action in view.legal_actions:
                sentences = [*reasons.contra(action), *islice(reasons.pro(action), 1)]
                said |= {check(sentence, trial, action) for sentence in sentences}
    assert said == set(TRUTHS)


@pytest.mark.parametrize("start", ODD_TABLES.values(), ids=ODD_TABLES)
def test_a_hint_names_its_move_and_a_true_reason_in_both_languages(start):
    commands = {Lay: "Lay the {}", Guess: "Guess {}", Whistle: "Whistle and go on"}
    for state in states(start, 1):
        view, trial = pr.view(state, *pr.to_act(state)), Trial(state)
        english, german = (
            bots.hint(view, names=NAMES[: view.players], language=language, seed=1)
            for language in ("en", "de")
        )
        action, (command, reason) = english.action, english.reason.split(". ")
        assert action == german.action
        assert action in view.legal_actions
        assert command == commands.get(type(action), "Stop now").format(number_of(action))
        check(reason, trial, action)
        assert numbers(german.reason) == numbers(english.reason)
        assert (trial.other in german.reason) == (trial.other in reason)
        assert not re.search(r"\b(the|is|of|and|guess)\b", german.reason, re.IGNORECASE)


def test_the_advice_on_what_to_lay_is_mixed_even_against_a_careless_neighbor():
    state, events = pr.new_game("whistle", 2), []
    for action in [Lay(0, 2), Guess(1, 6), EndTurn(0), Lay(1, 1), Guess(0, 1)] * 3:
        state, more = pr.apply(state, action)
        events += more
    laid = Counter(bots.hint(pr.view(state, 0), events, seed=n).action for n in range(100))
    assert len(laid) >= 4
    assert max(laid.values()) < 50
