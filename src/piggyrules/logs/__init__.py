"""Read, write, replay and record move logs. Users import these names from ``piggyrules``."""

from piggyrules.logs.log import Log
from piggyrules.logs.match import Match
from piggyrules.logs.reading import log_from_dict, parse_log, read_log, read_logs
from piggyrules.logs.recorder import Recorder
from piggyrules.logs.replaying import Step, replay
from piggyrules.logs.sheets import read_sheet
from piggyrules.logs.update import Update
from piggyrules.logs.writing import dump_log, write_log

__all__ = [
    "Log",
    "Match",
    "Recorder",
    "Step",
    "Update",
    "dump_log",
    "log_from_dict",
    "parse_log",
    "read_log",
    "read_logs",
    "read_sheet",
    "replay",
    "write_log",
]
