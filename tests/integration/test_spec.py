"""The checker in spec/ itself. What it checks is run by ``python spec/check.py``."""

import doctest
import hashlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import attrs
import pytest

import piggyrules as pr
from piggyrules import registry, whistle
from spec.checker import faults, generators, lean, lockstep, model, plan, proofs
from spec.checker.faults import Fault
from spec.checker.findings import Failure
from spec.checker.program import Program, running
from spec.checker.tables import GAMES, Table
from spec.checker.tools import SPEC

CROWDED = Table("whistle-crowded", 3)
TINY = "game: whistle\ntrack: 5\nfeed_boxes: [0]\ncards: [1, 3]\napples_to_win: 1\n"
README = (SPEC / "README.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def built():
    """The model and the proofs, up to date."""
    assert shutil.which("lake"), "these tests need Lean's lake on PATH; see spec/README.md"
    assert lean.build(["model", "Theorems"]) == {}


def check(*args, spec=SPEC, flags=(), **env):
    command = [sys.executable, *flags, spec / "check.py", *args]
    return subprocess.run(command, env=os.environ | env, capture_output=True, encoding="utf-8")


def port(*flaw):
    return shlex.join([sys.executable, str(Path(__file__).with_name("port.py")), *flaw])


def in_whistle_model(old, new, file="Turn", **keys):
    keys = keys or {"check": f"lockstep: {CROWDED}"}
    return Fault("whistle", "W7", "for a test", f"spec/Rules/Whistle/{file}.lean", old, new, **keys)


def fault_where(what, side):
    (fault,) = (fault for fault in faults.load() if (fault.what, fault.side) == (what, side))
    return fault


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
    state = pr.new_game(CROWDED.load(), CROWDED.players)
    for move in moves:
        _, seat, kind, *args = move.replace(":", "").split()
        state, _ = pr.apply(state, kinds[kind](int(seat), *map(int, args)))
    return state


def evaluated(module, expression):
    done = lean.run(f"import {module}\n#eval IO.println ({expression})")
    assert done.returncode == 0, done.stdout
    return json.loads(done.stdout)


# The command


def test_a_missing_lean_is_named(tmp_path):
    done = check(PATH=str(tmp_path))
    (line,) = done.stderr.splitlines()
    assert line.startswith("lake is not on the PATH: install Lean 4.")
    assert done.returncode == 2


def test_the_missing_library_is_named():
    done = check(flags=["-S"], PYTHONPATH="")
    assert 'piggyrules is not installed: run pip install ".[spec]"' in done.stderr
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
        (["--port", "./nowhere --fast"], "there is no program './nowhere'"),
        (["--port", ""], "there is no program ''"),
        (["--port", "'unclosed"], "cannot split the command"),
        (["--port", port(), "lockstep"], "--port goes with the part games only"),
        (["--port", port(), "--timeout", "0"], "--timeout must be more than 0"),
    ],
)
def test_bad_usage_gets_a_message(args, message):
    done = check(*args)
    assert message in done.stderr
    assert "Traceback" not in done.stderr
    assert done.returncode == 2


def test_a_users_variant_gets_every_part_but_the_faults(built, tmp_path):
    (tmp_path / "tiny.yaml").write_text(TINY)
    done = check("--variant", tmp_path / "tiny.yaml", "--players", "3")
    counted, compared = re.findall(r"[\d,]+ states and [\d,]+ transitions", done.stdout)
    assert counted == compared
    assert "Whistle.apples_are_conserved, from the axioms [" in done.stdout
    assert "4 of 4 checks passed" in done.stdout
    assert done.returncode == 0


def test_the_theorems_hold_for_a_variant_that_is_too_large_for_the_lockstep(built):
    done = check("model", "lockstep", "--variant", "pearls")
    assert "ok model: pearls, 2 players\n    the set-up is valid" in done.stdout
    assert "FAILED lockstep: pearls, 2 players\n    the variant is too large" in done.stdout
    assert done.returncode == 1


def test_a_walk_is_given_up_at_its_limit(built, monkeypatch):
    monkeypatch.setattr(lockstep, "MOST_STATES", 1000)
    with pytest.raises(Failure, match=r"too large .* more than 1,000 states"):
        lockstep.count(lean.MODEL, Table("whistle", 4))


@pytest.mark.parametrize(
    ("name", "more_keys"),
    [
        ("whistle-house", "max_cards_per_turn: 2\nspare_piglets: false"),
        ("pearls-house", "joker: 'weiß \"1\"'"),
    ],
)
def test_the_printed_model_stands_alone_and_has_the_variant(tmp_path, name, more_keys):
    small = (SPEC / "variants" / f"{name}.yaml").read_text(encoding="utf-8")
    (tmp_path / "mine.yaml").write_text(small + more_keys, encoding="utf-8")
    text = check("--variant", tmp_path / "mine.yaml", "--print").stdout
    assert not re.search("^import", text, re.MULTILINE)
    done = lean.run(f"{text}\n#eval IO.println chosen.headStart")
    assert (done.returncode, done.stdout) == (0, f"{list(Table(name, 2).load().head_start)}\n")


# The model as a program


def test_the_models_shuffle_gives_the_test_vectors(built):
    path = Path(__file__).parents[1] / "data" / "cases" / "shuffle.json"
    cases = json.loads(path.read_text(encoding="utf-8"))
    shuffles = (
        f'Driver.seededShuffle "{case["seed"]}" "{case["label"]}" (.range {len(case["order"])})'
        for case in cases
    )
    assert evaluated("Driver.Shuffle", f"[{', '.join(shuffles)}]") == [c["order"] for c in cases]


def test_the_models_shake_is_hashlibs_at_the_ends_of_blocks(built):
    sizes = [0, 1, 135, 136, 137, 272]
    digests = f"{sizes}.map fun n => (Driver.shake256 ⟨.replicate n 97⟩ 273).toList"
    expected = [list(hashlib.shake_256(b"a" * size).digest(273)) for size in sizes]
    assert evaluated("Driver.Shuffle", digests) == expected


def answers_to(requests):
    return subprocess.run(
        lean.MODEL.command, input="\n".join(requests), capture_output=True, text=True, check=True
    ).stdout.splitlines()


def test_the_protocols_example_is_what_the_model_says(built):
    page = (SPEC / "PROTOCOL.md").read_text(encoding="utf-8")
    requests, shown = (re.findall(rf"^{mark} (.*)", page, re.MULTILINE) for mark in "><")
    assert requests
    for wanted, got in zip(shown, answers_to(requests), strict=True):
        assert doctest.OutputChecker().check_output(wanted, got, doctest.ELLIPSIS)


def test_the_model_answers_a_senseless_request_with_an_error_and_goes_on(built):
    begin = json.dumps(CROWDED.request(""))
    requests = ["{", '{"ask": "apply"}', begin, '{"ask": "dance"}', '{"ask": "apply"}', begin]
    errors = [json.loads(line).get("error") for line in answers_to(requests)]
    assert errors[1:4] == ["no game has begun", None, "there is no request dance"]
    assert errors[0]
    assert errors[4]
    assert errors[5] is None


@pytest.mark.parametrize("game", GAMES)
def test_a_generated_game_has_every_variant_key_and_option(game):
    """The model cannot lack one then, for it has to give each of them back."""
    request = generators.in_situation(generators.valid(game, 1), 0)
    keys = {field.name for field in attrs.fields(type(pr.builtin_variant(game))) if field.init}
    assert request["variant"].keys() == {"game", *keys}
    assert request["options"].keys() == registry.GAMES[game].options.keys()
    state = attrs.fields(registry.GAMES[game].state)
    assert {"setup", *request["options"]["situation"]} == {key.name for key in state if key.init}


# What a failure tells


def test_a_difference_is_told_as_the_fewest_moves_that_lead_to_it(built):
    report = faults.report_with(fault_where("a wrong guess moves by the card", "the model"))
    assert moves_in(report) == ["seat 0: lay 1", "seat 1: guess 2"]
    assert "state.positions is [1, 2, 0] in the model, but [2, 2, 0] in the reducer" in report
    assert play(moves_in(report)).positions == (2, 2, 0)


def test_a_difference_in_a_random_game_can_be_played_again(built):
    fault = fault_where("a wrong guess moves by the card", "the model")
    report = faults.report_with(fault._replace(check=f"games: {CROWDED}"))
    key, value = re.search(r"state\.(\w+) is .* but (.*) in the reducer", report).groups()
    assert pr.to_dict(play(moves_in(report)))[key] == json.loads(value)


def test_a_pearls_counterexample_tells_the_shuffles_too(built):
    report = faults.report_with(fault_where("seat 0 begins every round", "the reducer"))
    assert moves_in(report) == [
        "shuffle: the cards are red (1), red+red (1), red (1)",
        "shuffle: the heap is mud, red, red",
        "seat 0: claim 0",
        "seat 0: ready",
        "seat 1: ready",
        "shuffle: the heap is red, mud, red",
    ]


def test_a_variant_that_does_not_show_what_it_is_for_fails(built):
    walked = lockstep.Walked(Table("whistle-crowded", 2), shows=("a jump chain", "an empty box"))
    with pytest.raises(Failure, match="meant to show an empty box, but never does"):
        lockstep.check(lean.MODEL, walked)


def test_another_number_of_states_fails(built):
    table, size = Table("whistle-crowded", 2), lockstep.Size(1, 2)
    with pytest.raises(Failure, match="there should be 1 states and 2 transitions"):
        lockstep.check(lean.MODEL, lockstep.Walked(table, size))
    with pytest.raises(Failure, match="not 1 states and 2 transitions"):
        model.check_size(table, size)


# The proofs


@pytest.fixture
def copy_of_spec(built, tmp_path):
    ignored = shutil.ignore_patterns("bin", "*.o.export")
    return shutil.copytree(SPEC, tmp_path / "spec", ignore=ignored)


def test_a_claim_between_rounds_breaks_the_proofs(copy_of_spec):
    fault = fault_where("a claim is accepted between rounds", "the model")
    (copy_of_spec.parent / fault.file).write_text(faults.seeded(fault), encoding="utf-8")
    done = check("induction", "--only", "pearls", spec=copy_of_spec)
    assert re.search(r"FAILED to build Theorems.Pearls\n(.*\n)* +error: Lemmas/", done.stdout)
    assert "NOT RUN induction: the theorems about pearls" in done.stdout
    assert done.returncode == 1


@pytest.mark.parametrize(
    ("proof", "named"),
    [
        ("by native_decide", "native_decide"),
        ("cheat", "cheat"),
        ("sorryAx _ false", "sorryAx"),
    ],
)
def test_a_theorem_that_is_not_proved_fails(copy_of_spec, proof, named):
    (copy_of_spec / "Lemmas" / "Cheat.lean").write_text("axiom cheat : 2 + 2 = 4")
    (copy_of_spec / "Theorems" / "Whistle.lean").write_text(
        "import Lemmas.Cheat\nset_option warn.sorry false\n"
        f"/-- Sums work. -/\ntheorem sums : 2 + 2 = 4 := {proof}"
    )
    done = check("induction", "--only", "whistle", spec=copy_of_spec)
    assert re.search(f"sums is not proved: .*{named}", done.stdout)
    assert done.returncode == 1


def test_a_rule_that_runs_other_code_than_it_shows_fails(monkeypatch, tmp_path):
    (tmp_path / "Rules").mkdir()
    (tmp_path / "Rules" / "Fast.lean").write_text("@[implemented_by faster] def hop := 1")
    monkeypatch.setattr(proofs, "SPEC", tmp_path)
    with pytest.raises(Failure, match=r"Fast\.lean has `implemented_by`"):
        proofs.check("whistle")


@pytest.mark.parametrize("game", GAMES)
def test_the_readme_names_every_theorem(game):
    text = lean.path_of(proofs.module_of(game)).read_text(encoding="utf-8")
    names = re.findall(r"^theorem (\w+)", text, re.MULTILINE)
    assert names
    assert [name for name in names if f"`{name}`" not in README] == []


def test_the_readme_quotes_the_spec_as_it_is():
    paths = [*SPEC.glob("Rules/**/*.lean"), *SPEC.glob("Theorems/*.lean")]
    source = "".join(path.read_text(encoding="utf-8") for path in paths)
    rule, theorem = re.findall(r"```lean4\n(.*?)```", README, re.DOTALL)
    assert rule in source
    assert theorem in source


def test_the_readme_gives_the_numbers_of_states():
    for walked in [*plan.ONLY_COUNTED, *plan.LARGE]:
        assert f"{walked.size.states:,}" in README


# The faults


@pytest.mark.parametrize("fault", faults.load(), ids=lambda fault: f"{fault.rule} {fault.what}")
def test_each_fault_pattern_matches_the_source(fault):
    assert fault.new in faults.seeded(fault)


def test_a_stale_pattern_fails():
    with pytest.raises(Failure, match="holds it 0 times"):
        faults.catch(in_whistle_model("no such text", ""))


def test_a_fault_that_survives_fails(built):
    fault = in_whistle_model("# whistle: a turn", "# A turn", check=f"games: {CROWDED}")
    with pytest.raises(Failure, match="not caught"):
        faults.catch(fault)


def test_a_fault_that_only_breaks_the_syntax_does_not_count_as_caught(built):
    with pytest.raises(Failure, match=r"(?s)not as it should.*error"):
        faults.catch(in_whistle_model("else wrongGuess g number", "else wrongGuess g,"))


def test_a_fault_that_crashes_the_reducer_does_not_count_as_caught(built):
    fault = fault_where("a right guess moves the active player", "the reducer")
    with pytest.raises(Failure, match=r"(?s)not as it should.*the reducer crashed"):
        faults.catch(fault._replace(new="mover=turn.nobody", says=""))


@pytest.mark.parametrize(
    "term", ["wrong (claim checked (reached two []))", "sorry", "wrong (claim.1)"]
)
def test_a_theorem_that_stays_true_does_not_count_as_refuted(built, term):
    refutes = {"apples_are_conserved": term}
    with pytest.raises(Failure, match="does not accept that the fault makes a theorem false"):
        faults.catch(in_whistle_model("# whistle: a turn", "# A turn", refutes=refutes))


def test_a_refutation_cannot_lean_on_the_statement_as_an_axiom(built):
    fault = fault_where("a variant may have too few apples", "the model")
    with pytest.raises(Failure, match="does not accept"):
        faults.catch(
            fault._replace(refutes={"seven_apples_would_do": "wrong seven_apples_would_do.2.1"})
        )


def test_a_rule_or_a_theorem_without_a_fault_fails():
    others = [fault for fault in faults.load() if fault.rule != "P10"]
    gaps = "pearls P10 in the model, pearls P10 in the reducer, pearls display_is_full"
    with pytest.raises(Failure, match=gaps):
        faults.check_list(others)


# Ports


@pytest.mark.parametrize("only", ["house", "the limits", "pearls-turns, 2"])
def test_a_port_that_works_passes_without_lean(tmp_path, only):
    done = check("--port", port(), "--only", only, PATH=str(tmp_path))
    assert re.search(r"^([12]) of \1 checks passed", done.stdout, re.MULTILINE)
    assert done.returncode == 0


@pytest.mark.parametrize(
    ("flaw", "told"),
    [
        ("leaks", r"redacted\[3\]\[0\].card is \d in the port, but null in the reducer"),
        ("floats", r"to_act is \[1.0\] in the port, but \[1\] in the reducer"),
        ("says-more", "state.round is 1 in the port, but missing in the reducer"),
        ("crashes", r"the port has ended with the status 1.*\n +\| 'out of \\x1b\[31mapples'"),
        ("chatters", "the port has written a line that is not a JSON object: 'laying a card'"),
        ("gives-up", "the port has answered with the error 'not yet written'"),
    ],
)
def test_a_port_that_goes_wrong_is_told_with_the_moves(flaw, told):
    done = check("--port", port(flaw), "--variant", CROWDED.variant, "--players", "3")
    assert re.search(told, done.stdout)
    assert play(moves_in(done.stdout)).phase == "guess"
    assert done.returncode == 1


def test_a_port_that_hangs_is_stopped_with_its_children():
    done = check("--port", port("hangs"), "--variant", "whistle", "--timeout", "5")
    assert "the port has not answered in 5 s" in done.stdout
    assert done.returncode == 1
    status = Path("/proc", re.search(r"child (\d+)", done.stdout)[1], "status")
    assert not status.exists() or "zombie" in status.read_text()


def test_a_port_that_never_reads_is_stopped():
    deaf = Program("the port", (sys.executable, "-c", "import time; time.sleep(600)"), patience=0.5)
    with running(deaf) as other, pytest.raises(Failure, match=r"has not answered in 0\.5 s"):
        other.ask({"more than a pipe holds": "x" * 2**21})


def test_a_port_that_cannot_start_is_named(tmp_path):
    (tmp_path / "port").write_text("no program")
    (tmp_path / "port").chmod(0o755)
    done = check("--port", str(tmp_path / "port"), "--variant", "whistle")
    assert "the port cannot be started" in done.stdout
    assert done.returncode == 1


def test_a_game_without_a_model_is_passed_over_by_name(built, third_game):
    titles = [check.title for check in plan.random_games(lean.MODEL)]
    assert "games: whistle, 2 players" in titles
    assert not any("windfall" in title for title in titles)
    assert "windfall has no model" in model.check_builtins()
