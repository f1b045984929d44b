"""The tests that do not run on Windows, which is only where it lacks what they are about."""

import sys

import pytest

ON_WINDOWS = sys.platform == "win32"


def windows_lacks(what):
    return pytest.mark.skipif(ON_WINDOWS, reason=f"Windows lacks {what}")


MOVES_AN_OPEN_FILE = windows_lacks("a way to move, replace or remove an open file or folder")
# Wine would not refuse, but only pretend to make one.
MAKES_A_SYMLINK = windows_lacks("symbolic links for ordinary users")
