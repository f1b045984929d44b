import subprocess
import sys
from pathlib import Path
from typing import get_args

import piggyrules as pr
from piggyrules.registry import PearlsName, WhistleName


def test_a_users_program_passes_mypy_strict_with_no_cast(tmp_path):
    program = Path(__file__).with_name("user_program.py")
    command = [sys.executable, "-m", "mypy", "--strict", "--config-file=", program]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout == "Success: no issues found in 1 source file\n"


def test_the_overloads_know_every_builtin():
    typed = dict.fromkeys(get_args(PearlsName), "pearls")
    typed |= dict.fromkeys(get_args(WhistleName), "whistle")
    games = {name: pr.builtin_variant(name).game for name in pr.builtin_variants()}
    assert typed == {name: game for name, game in games.items() if game in typed.values()}
