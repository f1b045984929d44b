"""Let Ctrl-C, ``kill`` and a closed terminal all end a command tidily."""

import signal
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from math import inf

from piggyrules.bots.simulation.signals import STOP_SIGNALS, can_handle_signals

# Signals often come in pairs, as from `timeout`. The second must not break off the tidying up.
_DEAF_SECONDS = 1


class Stopped(KeyboardInterrupt):
    """A signal has asked the command to stop. Its number is the argument."""


def exit_code(interrupt: KeyboardInterrupt) -> int:
    """128 and the signal's number, as a shell gives it."""
    return 128 + int(interrupt.args[0] if isinstance(interrupt, Stopped) else signal.SIGINT)


@contextmanager
def stoppable() -> Iterator[None]:
    """A signal to stop raises ``Stopped``, unless it is ignored or somebody else handles it."""
    last = -inf

    def stop(number: int, _: object) -> None:
        nonlocal last
        if time.monotonic() > last + _DEAF_SECONDS:
            last = time.monotonic()
            raise Stopped(number)

    with ExitStack() as stack:
        for number in STOP_SIGNALS if can_handle_signals() else ():
            handler = signal.getsignal(number)
            if handler in (signal.SIG_DFL, signal.default_int_handler):
                stack.callback(signal.signal, number, handler)
                signal.signal(number, stop)
        yield
