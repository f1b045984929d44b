"""The command as a process: its locale, its pipes, its workers, and signals to stop it."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

import piggyrules as pr
from tests.samples import DATA

INPUTS = DATA / "inputs"
COMMAND = [sys.executable, "-m", "piggyrules"]
ASCII_LOCALE = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
if sys.platform == "win32":  # It has no such locale.
    ASCII_LOCALE["PYTHONIOENCODING"] = "ascii"
# Output is buffered as it is for users, and the tests' bots can be imported from any folder.
PLAIN = os.environ | {"PYTHONUNBUFFERED": "", "PYTHONPATH": str(Path(__file__).parents[2])}
SIMULATE = [*COMMAND, "simulate", "whistle-quick", "--seed", "5"]


def test_an_ascii_locale_crashes_nothing_and_loses_no_character(tmp_path):
    def run(*args):
        return subprocess.run([*COMMAND, *args], env=ASCII_LOCALE, capture_output=True)

    (path := tmp_path / "é.yaml").write_text("game: pearls\nname: Rosé 🐷\njoker: 白", "utf-8")
    variant = pr.load_variant(path)
    assert pr.parse_variant(run("variants", path).stdout.decode("ascii")) == variant
    assert json.loads(run("variants", path, "--json").stdout.decode("ascii")) == pr.to_dict(variant)
    checked, told = run("check", path), run("replay", INPUTS / "clean.jsonl")
    assert b"the joker is '\\u767d', but no tile shows" in checked.stderr
    assert (checked.returncode, told.returncode, told.stderr) == (0, 0, b"")
    assert b"Ros\\xe9" in checked.stdout and b"Ros\\xe9" in told.stdout


@pytest.mark.parametrize(
    "args",
    [
        ["variants"],
        ["--help"],
        ["--version"],
        ["check", INPUTS / "clean.yaml"] + [INPUTS / "clean.yaml"] * 99,
        ["simulate", "whistle", "--bots", "tests.bots.habits:Printing,random", "--games", "4"],
        ["simulate", "whistle", "--bots", "tests.bots.habits:Printing,random", "--jobs", "2"],
    ],
)
def test_a_closed_pipe_ends_quietly(args):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, *args], stdout=writing, stderr=subprocess.PIPE, env=PLAIN)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


def simulate(*args, cwd):
    return subprocess.run([*SIMULATE, *args], cwd=cwd, env=PLAIN, capture_output=True, text=True)


def test_workers_find_a_bot_in_the_current_directory_and_change_nothing(tmp_path):
    (tmp_path / "local_bot.py").write_text(
        "class Dice:\n    def act(self, view, _, rng): return rng.choice(view.legal_actions)"
    )
    run = "--bots", "local_bot:Dice,random", "--games", "600", "--option", "first_player=1"
    alone, shared = (simulate(*run, "--jobs", jobs, cwd=tmp_path) for jobs in "12")
    assert (shared.returncode, shared.stdout, shared.stderr) == (0, alone.stdout, "")
    assert "Moves a game" in alone.stdout


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("Fatal", "a worker process died"),
        ("Quitter", "in seat 0 tried to exit"),
        ("Cheat", "game 0 of the seed '5': seat 0 cannot lay a card"),
        ("Disconnected", "BrokenPipeError: [Errno 32] my engine has gone\\x1b"),
        ("Cancelled", "CancelledError: no answer"),
        ("Unpicklable", "RuntimeError: ('no pickle"),
    ],
)
def test_a_bot_that_fails_in_a_worker_fails_the_run(bot, cause, tmp_path):
    done = simulate("--bots", f"tests.bots.habits:{bot},smart", "--jobs", "2", cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count(cause)) == (1, "", 1)


@contextmanager
def endless_run(bots, jobs, folder):
    """In a process group of its own, as a shell would start it."""
    command = [*SIMULATE, "--bots", bots, "--jobs", jobs, "--games", "99999999", "--logs", "."]
    with subprocess.Popen(
        command,
        cwd=folder,
        env=PLAIN,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
        preexec_fn=heed_signals,
    ) as process:
        try:
            yield process
        except BaseException:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            raise


def heed_signals():
    """Tests that run in the background would hand down their deafness."""
    for number in signal.SIGINT, signal.SIGHUP:
        signal.signal(number, signal.SIG_DFL)


def wait_for(count, pattern, folder):
    deadline = time.monotonic() + 60
    while len(list(folder.glob(pattern))) < count:
        assert time.monotonic() < deadline
        time.sleep(0.005)


def ending(process):
    """The workers share the output, so it ends only when the last of them has gone."""
    output, _ = process.communicate(timeout=60)
    return process.returncode, output.decode()


STOPS = {
    "Ctrl-C": (os.killpg, signal.SIGINT, 130),
    "SIGINT to the parent": (os.kill, signal.SIGINT, 130),
    "SIGTERM to the parent": (os.kill, signal.SIGTERM, 143),
    "SIGTERM to all": (os.killpg, signal.SIGTERM, 143),
    "closed terminal": (os.killpg, signal.SIGHUP, 129),
    "parent killed": (os.kill, signal.SIGKILL, -9),
}


@pytest.mark.parametrize(
    ("stop", "jobs"), [*((stop, "2") for stop in STOPS), ("Ctrl-C", "1"), ("SIGTERM to all", "1")]
)
def test_a_run_that_is_stopped_leaves_whole_logs_and_nothing_else(stop, jobs, tmp_path):
    send, number, status = STOPS[stop]
    with endless_run("random,random", jobs, tmp_path) as process:
        wait_for(20, "game-*.jsonl", tmp_path)
        send(process.pid, number)
        assert ending(process) == (status, "")
    assert set(tmp_path.iterdir()) == set(tmp_path.glob("game-*.jsonl"))
    assert all(pr.read_log(path).result for path in tmp_path.iterdir())


@pytest.mark.parametrize("stop", ["Ctrl-C", "SIGTERM to the parent", "parent killed"])
def test_a_bot_that_never_answers_is_stopped_too(stop, tmp_path):
    send, number, status = STOPS[stop]
    with endless_run("tests.bots.habits:Stuck,random", "2", tmp_path) as process:
        wait_for(2, "stuck-*", tmp_path)
        send(process.pid, number)
        assert ending(process) == (status, "")


@pytest.mark.parametrize("delay", [0, 0.03, 0.08, 0.15])
def test_ctrl_c_while_the_workers_start_is_quiet(delay, tmp_path):
    (tmp_path / "herald.py").write_text(
        "from tests.bots.habits import First\nopen('loaded', 'w').close()"
    )
    with endless_run("herald:First,random", "2", tmp_path) as process:
        wait_for(1, "loaded", tmp_path)
        time.sleep(delay)
        os.killpg(process.pid, signal.SIGINT)
        assert ending(process) == (130, "")
