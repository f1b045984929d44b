"""The manual's ways from a schema to a client's types work, on our real data."""

import json
import os
import re
import subprocess
import sys
import sysconfig

import pytest

import piggyrules as pr
from tests.integration.manual import DOCS
from tests.samples import case

PAGE = (DOCS / "platforms.md").read_text(encoding="utf-8").partition("## Pyodide")[0]
UPDATES = [
    pr.to_dict(pr.Match.from_log(case(name)).update(0))
    for name in ("whistle-house-3", "pearls-house-2")
]
UPDATES.append(pr.to_dict(pr.Match.start(pr.new_game("pearls", 2)).stop("abandoned").update(0)))


@pytest.fixture(scope="module")
def shell(tmp_path_factory):
    """Runs a command in a folder in which the manual's commands have been run."""
    folder = tmp_path_factory.mktemp("client")
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])

    def shell(command, **files):
        for name, text in files.items():
            (folder / f"{name}.ts").write_text(text, encoding="utf-8")
        options = {"cwd": folder, "env": os.environ | {"PATH": path}, "text": True}
        return subprocess.run(command, shell=True, capture_output=True, **options)

    install = "npm install --silent --no-audit --prefix . json-schema-to-typescript@15 typescript@5"
    for command in install, *re.findall(r"^\$ (.*)", PAGE, re.MULTILINE):
        done = shell(command)
        assert done.returncode == 0, done.stderr
    return shell


def test_typescript_accepts_the_example_and_real_updates_but_not_a_wrong_field(shell):
    (example,) = re.findall(r"(?s)```ts\n(.*?)```", PAGE)
    calls = "".join(f"applesTaken({json.dumps(update)});\n" for update in UPDATES)
    calls += 'import type { PearlsView, Stop, WhistleLay } from "./update";'
    wrong = example.replace("event.space", "event.spot")
    # Most of the time would go to checking the types of the DOM and of the generator itself.
    flags = (
        "--strict --noEmit --target es2020 --lib es2020 --typeRoots none --moduleResolution node"
    )
    done = shell(f"npx tsc {flags} good.ts bad.ts", good=example + calls, bad=wrong)
    (error,) = done.stdout.splitlines()
    assert error.startswith("bad.ts") and "'spot' does not exist on type 'AppleTaken'" in error


def test_the_generated_pydantic_models_read_a_real_view(shell):
    view = json.dumps(UPDATES[0]["view"])
    program = (
        "import sys, models.whistle as w; print(w.View.model_validate_json(sys.argv[1]).players)"
    )
    assert shell(f"{sys.executable} -c '{program}' '{view}'").stdout == "3\n"
