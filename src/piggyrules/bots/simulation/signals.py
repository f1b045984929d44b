"""Finish a short piece of work before the process is stopped."""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

# Ctrl-C, kill, and a terminal that was closed. Windows lacks the last.
STOP_SIGNALS: tuple[signal.Signals, ...] = tuple(
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
)


def can_handle_signals() -> bool:
    return threading.current_thread() is threading.main_thread()


@contextmanager
def uninterrupted() -> Iterator[None]:
    """If a signal to stop arrives inside the block, its handler runs after the block.

    A signal that has no handler in Python is left alone. It could be lost as we gave it back.
    """
    arrived: list[int] = []
    try:
        with ExitStack() as stack:
            for number in STOP_SIGNALS if can_handle_signals() else ():
                if callable(handler := signal.getsignal(number)):
                    stack.callback(signal.signal, number, handler)
                    signal.signal(number, lambda number, _: arrived.append(number))
            yield
    finally:
        for each in arrived:
            signal.raise_signal(each)
