"""Workers that end as they start, or in the middle of writing a log."""

import os
import subprocess
import sys

import piggyrules as pr

# The bot makes its worker do something drastic while the draft of a log is open.
BOT = """
import contextlib, multiprocessing, os, signal, time

def drastic(descriptor):
    {}

class Bot:
    def act(self, view, events, rng):
        os.fsync = drastic
        return rng.choice(view.legal_actions)
"""
OUTRIGHT = "getattr(signal, 'SIGKILL', signal.SIGTERM)"  # On Windows any signal kills outright.


def simulate(drastic, folder):
    """The output ends only when the last worker has gone."""
    (folder / "drastic.py").write_text(BOT.format(drastic))
    args = "simulate whistle-quick --bots drastic:Bot,random --games 4 --jobs 2 --logs logs"
    command = [sys.executable, "-m", "piggyrules", *args.split()]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120)


def test_a_worker_that_is_killed_outright_leaves_no_part_of_a_log(tmp_path):
    done = simulate(f"os.kill(os.getpid(), {OUTRIGHT})", tmp_path)
    assert "a worker process died" in done.stderr
    assert (done.returncode, os.listdir(tmp_path / "logs")) == (1, [])


def test_workers_finish_their_logs_when_the_command_is_killed_outright(tmp_path):
    parent = "multiprocessing.parent_process()"
    kill = f"with contextlib.suppress(OSError): os.kill({parent}.pid, {OUTRIGHT})"
    simulate(f"{kill}\n    {parent}.join(); time.sleep(0.2)", tmp_path)
    logs = list((tmp_path / "logs").iterdir())
    assert logs and all(path.suffix == ".jsonl" and pr.read_log(path).result for path in logs)


def test_a_worker_that_dies_as_it_starts_does_not_hang_the_command(tmp_path, monkeypatch):
    die = "import os, sys\nif '--multiprocessing-fork' in sys.orig_argv: os._exit(1)"
    (tmp_path / "sitecustomize.py").write_text(die)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    done = simulate("pass", tmp_path)
    assert done.returncode == 1
    assert "a worker process died" in done.stderr
