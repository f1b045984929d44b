"""The benchmarks still run. Their figures are for people to read, and no test judges them."""

import re
import subprocess
import sys

from tests.samples import ROOT


def test_each_engine_is_timed_beside_the_yardstick():
    command = [sys.executable, "-m", "benchmarks", "--only", "playouts", "--rounds", "2"]
    table = subprocess.check_output(command, cwd=ROOT, text=True)
    ratios = dict(re.findall(r"^\| (.+?) \| .+ \| (\d+\.\d\d) \(", table, re.MULTILINE))
    assert len(ratios) == 7
    assert ratios["OpenSpiel pig (C++)"] == "1.00"
