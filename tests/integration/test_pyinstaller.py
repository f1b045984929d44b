"""A default PyInstaller build finds all that the package loads by name."""

import json
import subprocess
import sys

import piggyrules as pr
from tests.samples import ROOT

# The development tools that tqdm and NumPy can use if they are there. Packing them takes minutes.
BYSTANDERS = "dask", "matplotlib", "pandas", "scipy", "sphinx", "pytest", "tkinter", "PIL", "mypy"

PROGRAM = """
import sys
from multiprocessing import freeze_support

from piggyrules.adapters.encoding import Encoding
from piggyrules.cli import main

if __name__ == "__main__":
    freeze_support()
    print(Encoding("pearls", 2).num_actions) if sys.argv[1] == "encoding" else sys.exit(main())
"""


def test_a_packed_program_has_the_variants_commands_words_and_schemas(tmp_path):
    (tmp_path / "app.py").write_text(PROGRAM)
    build = [sys.executable, "-m", "PyInstaller", "--log-level", "ERROR", "app.py"]
    subprocess.run(
        [*build, *(f"--exclude-module={name}" for name in BYSTANDERS)], cwd=tmp_path, check=True
    )

    def run(*args):
        command = [tmp_path / "dist/app/app", *args]
        return subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")

    examples = ROOT / "examples"
    assert tuple(run("variants").split()) == pr.builtin_variants()
    assert run("--version").startswith("piggyrules 1.")
    assert "wins with 4 apples" in run("replay", examples / "whistle.jsonl")
    assert "Trog" in run("replay", examples / "pearls-sheet.yaml", "--language", "de")
    run("replay", examples / "pearls.jsonl", "--html", "game.html")
    assert "<svg" in (tmp_path / "game.html").read_text(encoding="utf-8")
    assert json.loads(run("schema", "variant")) == pr.json_schema("variant")
    simulate = ["simulate", "whistle", "--bots", "smart,random", "--games", "8", "--jobs", "2"]
    assert "smart" in run(*simulate)
    assert int(run("encoding")) > 50
