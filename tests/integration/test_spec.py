"""The checker in spec/ itself. What it checks is run by ``python spec/check.py``."""

import os
import re
import shutil
import subprocess
import sys

import pytest

import piggyrules as pr
from piggyrules import whistle
from spec.checker import faults, plan, rumur
from spec.checker.faults import Fault
from spec.checker.findings import Failure
from spec.checker.tools import SPEC

CROWDED = "lockstep: whistle-crowded, 3"
TINY = "game: whistle\ntrack: 5\nfeed_boxes: [0]\ncards: [1, 3]\napples_to_win: 1\n"


def check(*args, flags=(), **env):
    command = [sys.executable, *flags, SPEC / "check.py", *args]
    return subprocess.run(command, env=os.environ | env, capture_output=True, text=True)


def in_whistle_spec(old, new, check=CROWDED):
    return Fault("W7", "for a test", "spec/whistle.m", old, new, check)


def moves_in(report):
    return re.findall(r"^ +\d+\. (.+)", report, re.MULTILINE)


def play(moves):
    """Follow a counterexample for three players on the crowded board."""
    kinds = {
        "lay": whistle.Lay,
        "guess": whistle.Guess,
        "whistle": whistle.Whistle,
        "end_turn": whistle.EndTurn,
    }
    state = pr.new_game(pr.load_variant(SPEC / "variants" / "whistle-crowded.yaml"), 3)
    for move in moves:
        _, seat, kind, *args = move.replace(":", "").split()
        state, events = pr.apply(state, kinds[kind](int(seat), *map(int, args)))
    return events


@pytest.mark.parametrize(
    ("absent", "advice"),
    [("rumur", "apt-get install rumur"), ("murphi2c", "with Rumur"), ("cc", "a C compiler")],
)
def test_a_missing_program_is_named(tmp_path, absent, advice):
    for program in {"rumur", "murphi2c", "cc"} - {absent}:
        (tmp_path / program).symlink_to(shutil.which(program))
    done = check(PATH=str(tmp_path), CC="")
    (line,) = done.stderr.splitlines()
    assert line.startswith(f"{absent} is not on the PATH")
    assert advice in line
    assert done.returncode == 2


def test_the_missing_extra_is_named():
    done = check(flags=["-S"], PYTHONPATH="")
    assert 'Z3 is not installed: run pip install ".[spec]"' in done.stderr
    assert done.returncode == 2


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["modle"], "there is no part 'modle'"),
        (["--only", "chess"], "no check matches"),
        (["--jobs", "0"], "--jobs must be 1 or more"),
        (["--print"], "need --variant"),
        (["--variant", "nowhere.yaml"], "nowhere.yaml"),
        (["--variant", "whistle", "--players", "9"], "players"),
    ],
)
def test_bad_usage_gets_a_message(args, message):
    done = check(*args)
    assert message in done.stderr
    assert "Traceback" not in done.stderr
    assert done.returncode == 2


def test_a_users_variant_is_checked_with_a_line_for_each_property(tmp_path):
    (tmp_path / "tiny.yaml").write_text(TINY)
    done = check("--variant", tmp_path / "tiny.yaml", "--players", "3")
    (states,) = set(re.findall(r"([\d,]+) states", done.stdout))
    assert f"apples are conserved (W1, W10): {states} states" in done.stdout
    assert "3 of 3 checks passed" in done.stdout
    assert done.returncode == 0


@pytest.mark.parametrize("name", pr.builtin_variants())
def test_the_printed_model_is_one_that_rumur_takes(tmp_path, name):
    model = check("--variant", name, "--print").stdout
    subprocess.run(["rumur", "--output", tmp_path / "out.c"], input=model, text=True, check=True)
    assert "every state can still reach the end" in (tmp_path / "out.c").read_text()


@pytest.mark.parametrize("game", ["whistle", "pearls"])
def test_the_spec_uses_every_variant_key(game):
    """A key is a constant of its name, or a table that the spec's heading explains."""
    model = plan.model_of(plan.Table(game, 2))
    for key in pr.to_dict(model.variant).keys() - {"game", "name"}:
        is_constant = f" {key.upper()}:" in model.prelude() and key.upper() in model.text
        assert is_constant or f"`{key}`" in model.text


def test_a_difference_is_told_as_moves_that_lead_to_it():
    done = faults.run_with(in_whistle_spec("move(mover, number);", "move(mover, laid);"))
    assert moves_in(done.stdout) == ["seat 0: lay 1", "seat 1: guess 2"]
    assert "position is [1, 2, 0, 4] in the spec, but [2, 2, 0, 4] in the reducer" in done.stdout
    assert done.returncode == 1


def test_a_broken_invariant_is_told_as_moves_that_lead_to_it():
    fault = in_whistle_spec("win(mover);", "win(active);", check="whistle-crowded, 3")
    done = faults.run_with(fault)
    assert 'invariant "there is one winner' in done.stdout
    assert f"NOT RUN {CROWDED}" in done.stdout
    guessed, *_, last = play(moves_in(done.stdout))
    assert guessed.correct
    assert last.winners == (guessed.player,)
    assert done.returncode == 1


def test_a_pearls_counterexample_tells_the_shuffles_too():
    (fault,) = (f for f in faults.load() if f.what == "mud can be stowed")
    moves = moves_in(faults.run_with(fault).stdout)
    assert moves[0] == "shuffle: the next card is red for 1"
    assert moves[-6:] == [
        "shuffle: the next tile is mud",
        "shuffle: the next tile is red",
        "shuffle: the next tile is red",
        "the search starts",
        "seat 0: dig 0",
        "seat 0: stow",
    ]


def test_a_failed_assertion_in_the_c_does_not_end_the_process():
    done = faults.run_with(in_whistle_spec("other != piglet & ", ""))
    assert 'assertion "a jump chain ends (W11)" failed' in done.stdout
    assert moves_in(done.stdout) == ["seat 0: lay 1", "seat 1: guess 1"]


def test_a_rule_that_the_lockstep_does_not_know_is_noticed():
    extra = 'rule "dawdle (W8)" phase = over ==> begin end;\n\n-- Properties'
    done = faults.run_with(in_whistle_spec("-- Properties", extra))
    assert re.search(r"the lockstep reached .* transitions, but Rumur", done.stdout)
    assert done.returncode == 1


def test_a_variant_that_does_not_show_what_it_is_for_fails():
    model = plan.model_of(plan.Table("whistle-crowded", 3))
    with pytest.raises(Failure, match="meant to show an empty box, but never does"):
        rumur.check(model, ("a jump chain", "an empty box"))


@pytest.mark.parametrize("fault", faults.load(), ids=lambda fault: f"{fault.rule} {fault.what}")
def test_each_fault_pattern_matches_the_source(fault):
    assert fault.new in faults.seeded(fault)


def test_a_stale_pattern_fails():
    with pytest.raises(Failure, match="holds it 0 times"):
        faults.catch(in_whistle_spec("no such text", ""))


def test_a_fault_that_survives_fails():
    with pytest.raises(Failure, match="not caught"):
        faults.catch(in_whistle_spec("-- Properties", "-- Claims"))


def test_a_fault_that_only_breaks_the_syntax_does_not_count_as_caught():
    with pytest.raises(Failure, match=r"(?s)not as it should.*murphi2c failed"):
        faults.catch(in_whistle_spec("move(mover, number);", "move(mover number);"))


def test_a_rule_without_a_fault_fails():
    others = [fault for fault in faults.load() if fault.rule != "P10"]
    with pytest.raises(Failure, match=r'P10 in the spec, P10 in the reducer, "the display is full'):
        faults.check_list(others)


def test_a_variant_too_large_to_search_is_given_up(monkeypatch):
    monkeypatch.setattr(rumur, "_CPU_SECONDS", 1)
    with pytest.raises(Failure, match="too many states to search in 1 s"):
        rumur.check(plan.model_of(plan.Table("whistle", 4)), ())
