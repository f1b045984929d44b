"""Bots with one habit each, also for use as ``tests.bots.habits:NAME``."""

import asyncio
import errno
import os
import sys
import time
from contextlib import suppress
from pathlib import Path

from piggyrules import pearls, whistle


class First:
    def act(self, view, events, rng):
        return view.legal_actions[0]


class Idle:
    def act(self, view, events, rng):
        return None


class Impostor:
    def act(self, view, events, rng):
        return pearls.Claim(1 - view.viewer, 0)


class Chatty:
    def act(self, view, events, rng):
        return "lay 3"


class Cheat:
    def act(self, view, events, rng):
        return whistle.Lay(view.viewer, 99)


class Buggy:
    def act(self, view, events, rng):
        return 1 / 0


class Quitter:
    def act(self, view, events, rng):
        sys.exit(0)


class EarlyQuitter(First):
    def __init__(self):
        sys.exit(0)


class Disconnected:
    def act(self, view, events, rng):
        raise BrokenPipeError(errno.EPIPE, "my engine has gone\x1b[2J")


class Printing(First):
    def act(self, view, events, rng):
        print("thinking " * 100)
        return super().act(view, events, rng)


class Cancelled:
    def act(self, view, events, rng):
        raise asyncio.CancelledError("no answer")


class Unpicklable:
    def act(self, view, events, rng):
        raise RuntimeError("no pickle", lambda: None)


class Stuck:
    """Leaves a file in the current folder, and then never answers, whatever happens."""

    def act(self, view, events, rng):
        Path(f"stuck-{os.getpid()}").touch()
        while True:
            with suppress(BaseException):
                time.sleep(1)


class Fatal:
    def act(self, view, events, rng):
        os._exit(1)
