"""Read, write, replay and record move logs. Users import these names from ``piggyrules``."""

from piggyrules.logs.log import Log
from piggyrules.logs.reading import read_log
from piggyrules.logs.recorder import Recorder
from piggyrules.logs.replaying import Step, replay
from piggyrules.logs.writing import write_log

__all__ = ["Log", "Recorder", "Step", "read_log", "replay", "write_log"]
