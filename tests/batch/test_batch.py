"""What a batch promises beyond playing by the rules."""

import copy
import pickle
import subprocess
import sys

import numpy as np
import pytest

import piggyrules as pr
from piggyrules import batch, whistle
from piggyrules.batch import checks
from tests.playing import after, message, play_out, variant

ARRAYS = ["mask", "actor", "over", "winner"]
START = pr.new_game("whistle-quick", 2)
IN_BOTH_WAYS = pytest.mark.parametrize(
    "start",
    [START, pr.new_game(variant("whistle", cards=range(1, 21)), 4)],
    ids=["tables", "computed"],
)


@IN_BOTH_WAYS
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
@pytest.mark.parametrize("name", ARRAYS)
def test_its_arrays_are_read_only_and_so_are_those_of_a_copy(name, duplicate, start):
    races = batch.start(start, 2).step([0, 1])
    for each in races, duplicate(races):
        assert np.array_equal(getattr(each, name), getattr(races, name))
        with pytest.raises(ValueError, match="read-only"):
            getattr(each, name)[0] = 0
        with pytest.raises(AttributeError):
            setattr(each, name, None)


@IN_BOTH_WAYS
def test_a_step_changes_neither_the_batch_nor_the_numbers(start):
    races = batch.start(start, 2).step([0, 1])
    before, guesses = [races.state(0), races.state(1)], races.mask.argmax(axis=1)
    guesses.flags.writeable = False
    races.observe()[:] = 7
    following = races.step(guesses, restart=True)
    assert [races.state(0), races.state(1)] == before
    assert following.state(0).positions != before[0].positions
    assert races.observe()[:, 0].tolist() == [0, 0]


@IN_BOTH_WAYS
@pytest.mark.parametrize("number", [-1, 0, 99, 2**63 - 1])
def test_a_finished_game_ignores_its_number_and_restarts_from_the_given_state(start, number):
    *_, last_but_one, last = (game := play_out(start, 1)).states
    races = batch.start(last_but_one, 1)
    cards = start.setup.variant.cards
    races = races.step([len(cards) + cards.index(game.actions[-1].number)], restart=True)
    assert races.state(0) == races.step([number]).state(0) == last
    assert races.step([number], restart=True).state(0) == last_but_one
    assert batch.start(last, 1).step([number], restart=True).state(0) == last


@pytest.mark.parametrize(
    ("number", "code", "rule", "reason"),
    [
        (0, "not_in_hand", "W5", "seat 0 cannot lay a card: 1 is not in the hand"),
        (6, "wrong_phase", "W6", "seat 0 cannot guess"),
        (14, "cannot_wait", None, "seat 0 cannot wait"),
        (15, "no_such_action", None, "there is no action 15: the numbers are 0 to 14"),
        (-15, "no_such_action", None, "there is no action -15"),
    ],
)
def test_an_illegal_number_gets_the_reducers_refusal_and_names_the_game(number, code, rule, reason):
    state = after(START, whistle.Lay(0, 1), whistle.Guess(1, 2), whistle.Whistle(0))
    with pytest.raises(pr.IllegalAction, match=f"^game 2: {reason}") as caught:
        batch.start(state, 4).step([1, 2, number, 0])
    assert (caught.value.code, caught.value.rule) == (code, rule)


@pytest.mark.parametrize("dtype", ["i1", "u1", ">i4", "u8", ">i8"])
def test_numbers_can_be_of_any_whole_type_and_need_not_be_contiguous(dtype):
    races = batch.start(START, 3).step(np.arange(6, dtype=dtype)[::-2])
    assert [races.state(i).laid for i in (0, 1, -1)] == [6, 4, 2]


def test_the_largest_unsigned_number_is_refused_as_it_was_given():
    numbers = np.array([2**64 - 1], np.uint64)
    assert str(2**64 - 1) in message(pr.IllegalAction, batch.start(START, 1).step, numbers)


@pytest.mark.parametrize("numbers", [0, [0], [0, 0, 0], [[0], [0]], None, "ab"])
def test_there_must_be_one_number_for_each_game(numbers):
    assert "the shape (2,), not" in message(pr.PiggyError, batch.start(START, 2).step, numbers)


@pytest.mark.parametrize("numbers", [[0.0, 1.0], [True, False], ["0", "1"], [0, None], [0, [1]]])
def test_numbers_must_be_whole(numbers):
    assert "expected whole numbers" in message(TypeError, batch.start(START, 2).step, numbers)


def test_other_bad_arguments_are_named():
    races = batch.start(START, np.int64(2))
    assert repr(races) == "<Batch of 'whistle-quick', size 2, with 0 over>"
    assert message(IndexError, races.state, 2) == "there is no game 2 in a batch of 2"
    assert message(TypeError, races.step, [0, 0], restart="no").startswith("restart: ")
    assert message(TypeError, batch.start, START, 2.0).startswith("size: ")
    assert message(pr.SetupError, batch.start, START, 0) == "size must be at least 1, not 0"
    assert "expected a game's state" in message(TypeError, batch.start, pr.view(START, 0), 2)
    assert message(TypeError, batch.Batch) == "use piggyrules.batch.start"


@pytest.mark.parametrize("game", ["pearls", "windfall"])
def test_another_game_is_refused_by_name(game, third_game):
    refusal = message(pr.SetupError, batch.start, pr.new_game(game, 2), 2)
    assert refusal == f"only whistle can be played in batches, not {game}"


@pytest.mark.parametrize("size", [10**13, 2**64, 10**5000], ids=["large", "larger", "huge"])
def test_a_size_that_cannot_fit_is_refused_by_name(size):
    refusal = message(pr.SetupError, batch.start, START, size)
    assert refusal.startswith("a size of") and "too large for this machine's memory" in refusal


def test_observations_that_cannot_fit_are_refused_although_their_batch_fits(monkeypatch):
    monkeypatch.setattr(checks, "_memory", lambda: 400_000)
    assert "an observation needs" in message(pr.SetupError, batch.start(START, 1000).observe)


def test_memory_that_the_system_does_not_grant_is_refused_alike(monkeypatch):
    monkeypatch.setattr(checks, "_memory", lambda: 2**100)
    assert "no more to give" in message(pr.SetupError, batch.start, START, 2**57)


def test_without_numpy_the_extra_is_named():
    program = "import sys; sys.modules['numpy'] = None; import piggyrules.batch"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "a batch needs numpy, from the extra 'bots'" in done.stderr
