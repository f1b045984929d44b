"""Worker processes that end with the command, however it ends.

``ProcessPoolExecutor`` waits for the tasks that are running, prints a traceback if its workers die
while tasks are cancelled, and leaves them behind if the parent is killed. Here each worker has a
pipe of its own, and a thread of the parent waits for its answer.
"""

import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import get_context, parent_process, resource_tracker
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any

from piggyrules.bots.simulation.signals import STOP_SIGNALS, uninterrupted
from piggyrules.cli.console import Failure, describe, sturdy_output
from piggyrules.logs.files import DRAFTS

_GRACE = 5  # The seconds that a worker gets to leave by itself.
_SPAWN = get_context("spawn")  # Forking is unsafe beside threads.


class Workers(Executor):
    """Use it in a ``with`` block. A task that raises gives a ``Failure`` with the error's text.

    If the block fails, the workers are killed, and the drafts of logs are cleared from ``folder``.
    """

    def __init__(self, jobs: int, folder: str | None) -> None:
        self._jobs, self._folder = jobs, folder
        self._threads = ThreadPoolExecutor(jobs)
        self._processes: list[BaseProcess] = []
        self._idle: SimpleQueue[tuple[BaseProcess, Any]] = SimpleQueue()  # With our ends of pipes.

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        with uninterrupted():
            if len(self._processes) < self._jobs:
                self._start_worker()
            return self._threads.submit(self._call, (fn, args, kwargs))

    def __exit__(self, kind: object, *rest: object) -> None:
        with uninterrupted():
            self._threads.shutdown(wait=False, cancel_futures=True)
            if kind is not None:
                for process in self._processes:
                    process.kill()
            self._threads.shutdown()
            while not self._idle.empty():
                _, pipe = self._idle.get()
                pipe.close()  # An idle worker takes that as the sign to leave.
            for process in self._processes:
                process.join(_GRACE)
                process.kill()
                process.join()
            if kind is not None and self._folder is not None and self._processes:
                for draft in Path(self._folder).glob(DRAFTS):
                    draft.unlink(missing_ok=True)

    def _start_worker(self) -> None:
        ours, theirs = _SPAWN.Pipe()
        process = _SPAWN.Process(target=_serve, args=(theirs,))
        with theirs, _ctrl_c_blocked():
            process.start()
        self._processes.append(process)
        self._idle.put((process, ours))

    def _call(self, task: object) -> Any:
        process, pipe = self._idle.get()
        try:
            # On Windows, the pipe stays open if its worker dies before it has taken its end.
            if pipe not in wait([pipe, process.sentinel]):
                raise EOFError
            pipe.recv()
            pipe.send(task)
            answer = pipe.recv()
        except (EOFError, OSError):
            raise Failure("a worker process died; --jobs 1 may show why") from None
        finally:
            self._idle.put((process, pipe))
        if isinstance(answer, Failure):
            raise answer
        return answer


@contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    """A new worker inherits the block, so that Ctrl-C gives no traceback while it starts up."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # The first start would do this, and lift the block.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Any) -> None:
    """A worker's life. Any signal to stop ends it at once, unless it is writing a log."""
    for number in STOP_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda *_: os._exit(1))
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
    Thread(target=_follow_the_parent, daemon=True).start()
    with suppress(EOFError, OSError):  # The parent has closed its end.
        while True:
            pipe.send("ready")
            function, args, kwargs = pipe.recv()
            try:
                with sturdy_output():
                    answer = function(*args, **kwargs)
            except BaseException as error:  # Not every error can be pickled, but its text can.
                answer = Failure(describe(error))
            pipe.send(answer)


def _follow_the_parent() -> None:
    parent = parent_process()
    assert parent is not None
    parent.join()
    signal.raise_signal(signal.SIGTERM)  # On Windows, os.kill would not wait for a log.
    time.sleep(_GRACE)
    os._exit(1)
