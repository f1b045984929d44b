"""Games in progress, in memory or in a file. Users import these names from ``piggyrules``."""

from piggyrules.hosting.match import Match
from piggyrules.hosting.recorder import Recorder
from piggyrules.hosting.update import Update

__all__ = ["Match", "Recorder", "Update"]
