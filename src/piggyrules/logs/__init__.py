"""Read, write and replay move logs. Users import these names from ``piggyrules``."""

from piggyrules.logs.log import Log
from piggyrules.logs.reading import log_from_dict, parse_log, read_log, read_logs
from piggyrules.logs.replaying import Step, replay
from piggyrules.logs.stop import Stop
from piggyrules.logs.writing import dump_log, write_log

__all__ = [
    "Log",
    "Step",
    "Stop",
    "dump_log",
    "log_from_dict",
    "parse_log",
    "read_log",
    "read_logs",
    "replay",
    "write_log",
]
