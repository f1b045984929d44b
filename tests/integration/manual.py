"""Building the manual."""

import subprocess
import sys

from tests.samples import ROOT

DOCS = ROOT / "docs"


def sphinx(source, out, builder):
    command = [sys.executable, "-m", "sphinx", "-W", "-n", "-q", "-b", builder, "-c", DOCS]
    return subprocess.run([*command, source, out], capture_output=True, text=True)
