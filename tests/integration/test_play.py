"""The slow tests of ``play``: typing every move, and a real terminal that goes away."""

import os
import pty
import signal
import subprocess
import sys

import pytest

import piggyrules as pr
from tests.cli.typing_moves import parse, typed
from tests.playing import play_out

# The first terminal that a session's leader opens becomes its own, and sends it SIGHUP on closing.
AT_A_TERMINAL = """
import os, signal, sys
from piggyrules.cli import main
signal.signal(signal.SIGHUP, signal.SIG_DFL)
os.login_tty(0)
sys.exit(main(sys.argv[1:]))
"""


@pytest.mark.parametrize("game", ["whistle", "pearls"])
def test_every_legal_action_can_be_typed(game):
    for state in play_out(pr.new_game(game, 2, seed=1), 1).states[:200:3]:
        for seat in pr.to_act(state):
            view = pr.view(state, seat)
            assert tuple(parse(typed(a), view) for a in view.legal_actions) == view.legal_actions


@pytest.mark.parametrize("seats", ["human,smart", "human,human"])
@pytest.mark.parametrize("ending", ["closed", signal.SIGHUP, signal.SIGTERM, signal.SIGKILL])
def test_a_game_that_is_cut_short_stays_in_the_current_folder(tmp_path, seats, ending):
    here, temporary = tmp_path / "here", tmp_path / "temporary"
    here.mkdir()
    temporary.mkdir()
    window, terminal = pty.openpty()
    command = [sys.executable, "-c", AT_A_TERMINAL, "play", "whistle", "--seats", seats]
    environment = os.environ | {"TMPDIR": str(temporary), "HOME": str(temporary)}
    with (
        subprocess.Popen(command, stdin=terminal, cwd=here, env=environment) as game,
        open(window, "r+b", buffering=0) as screen,
    ):
        os.close(terminal)
        for line in b"lay 3\n", b"":
            shown = b""
            while not shown.endswith(b"> "):
                shown += screen.read(4096)
            screen.write(line)
        if ending == "closed":
            screen.close()
        else:
            game.send_signal(ending)
            try:
                game.wait(timeout=10)
            except subprocess.TimeoutExpired:
                # input() sleeps through a signal that comes between its prompt and its read.
                game.send_signal(ending)
        status = game.wait(timeout=60)
    assert (os.listdir(here), os.listdir(temporary)) == (["whistle-1.jsonl"], [])
    with pr.Recorder.resume(here / "whistle-1.jsonl"):
        assert pr.read_log(here / "whistle-1.jsonl").actions[0] == pr.whistle.Lay(0, 3)
    if ending in (signal.SIGHUP, signal.SIGTERM):
        assert status == 128 + ending
