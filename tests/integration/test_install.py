"""The package as users get it: in a fresh environment, outside the checkout, with no extra."""

import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.samples import ROOT


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, **options)


def wheel(folder):
    assert run(sys.executable, "-m", "build", "-o", folder, ROOT).returncode == 0
    (path,) = folder.glob("*.whl")
    with zipfile.ZipFile(path) as archive:
        assert "piggyrules/py.typed" in archive.namelist()
    return path


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_it_installs_and_replays_a_game(source, tmp_path):
    tools = tmp_path / "env" / "bin"
    run(sys.executable, "-m", "venv", "--without-pip", tools.parent, check=True)
    pip = [sys.executable, "-m", "pip", "--python", tools / "python"]
    installed = run(*pip, "install", source(tmp_path / "dist"))
    assert installed.returncode == 0, installed.stderr
    shutil.copy(ROOT / "examples" / "whistle.jsonl", tmp_path)

    def command(*args):
        return run(tools / "piggyrules", *args, cwd=tmp_path)

    assert "wins with 4 apples" in command("replay", "whistle.jsonl").stdout
    assert command("replay", "whistle.jsonl", "--html", "game.html").returncode == 0
    assert len(command("variants").stdout.split()) == 7
    unsolved = command("solve", "whistle")
    assert (unsolved.returncode, unsolved.stderr.count("\n")) == (1, 1)
    assert "[bots]" in unsolved.stderr
