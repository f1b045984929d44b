import subprocess
import sys
from importlib.metadata import distribution


def run(program):
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)


def test_without_hypothesis_the_error_names_the_extra():
    done = run("import sys; sys.modules['hypothesis'] = None; import piggyrules.testing")
    assert "piggyrules.testing needs hypothesis, from the extra 'testing'" in done.stderr


def test_importing_registers_nothing():
    done = run("""
import sys, hypothesis as h
h.register_random = h.strategies.register_type_strategy = None
usual = h.settings.default
import piggyrules.testing.pearls, piggyrules.testing.whistle
assert h.settings.default is usual and "pytest" not in sys.modules
""")
    assert (done.returncode, done.stderr) == (0, "")


def test_the_library_is_no_plug_in():
    assert not distribution("piggyrules").entry_points.groups & {"hypothesis", "pytest11"}
