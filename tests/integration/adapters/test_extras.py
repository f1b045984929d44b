import sys
from importlib import import_module

import pytest


@pytest.mark.parametrize(
    ("adapter", "missing", "extra"),
    [
        ("pettingzoo", "pettingzoo", "pettingzoo"),
        ("pettingzoo", "gymnasium", "pettingzoo"),
        ("pettingzoo", "numpy", "pettingzoo"),
        ("openspiel", "pyspiel", "openspiel"),
        ("openspiel", "numpy", "openspiel"),
        ("gymnasium", "gymnasium", "gymnasium"),
        ("encoding", "numpy", "pettingzoo"),
    ],
)
def test_a_missing_extra_is_named(adapter, missing, extra, monkeypatch):
    name = f"piggyrules.adapters.{adapter}"
    monkeypatch.delitem(sys.modules, name, raising=False)
    monkeypatch.setitem(sys.modules, missing, None)
    with pytest.raises(ModuleNotFoundError) as caught:
        import_module(name)
    assert caught.value.name == missing
    assert f"needs {missing}, from the extra '{extra}'" in str(caught.value)
    assert f'pip install ".[{extra}]"' in str(caught.value)
