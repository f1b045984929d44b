"""Talks to the model, or to a port, in JSON Lines. PROTOCOL.md says what about."""

import contextlib
import json
import math
import os
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple

from .findings import Failure, Plain

_LONGEST_LINE = 64 * 2**20


class Program(NamedTuple):
    name: str
    """What a report calls it, such as "the model"."""
    command: tuple[str, ...]
    patience: float
    """How many seconds an answer may take."""
    folder: Path | None = None


class NoAnswer(Failure):
    """The program has crashed, hangs, or has written something that is no answer."""


class Conversation:
    def __init__(self, program: Program, process: subprocess.Popen, errors: IO[bytes]) -> None:
        self.name = program.name
        self._patience = program.patience
        self._process = process
        self._errors = errors
        self._deadline = math.inf
        self._too_late = False

    def ask(self, request: Plain) -> Plain:
        self.send(request)
        return self.receive()

    def send(self, request: Plain) -> None:
        # If the program has ended, `receive` says how.
        with self._waiting(), contextlib.suppress(BrokenPipeError):
            self._process.stdin.write(json.dumps(request, ensure_ascii=False).encode() + b"\n")
            self._process.stdin.flush()

    def receive(self) -> Plain:
        with self._waiting():
            line = self._process.stdout.readline(_LONGEST_LINE)
            status = None if line else self._process.wait()
        if self._too_late:
            raise self._failure(
                f"has not answered in {self._patience:g} s; does it flush after each line?"
            )
        if not line:
            raise self._failure(f"has ended with the status {status}, and no answer")
        try:
            answer = json.loads(line)
        except (ValueError, RecursionError):
            answer = None
        if not isinstance(answer, dict):
            shown = line[:200].decode(errors="replace").rstrip("\n")
            raise self._failure(f"has written a line that is not a JSON object: {shown!r}")
        if "error" in answer:
            raise self._failure(f"has answered with the error {answer['error']!r}")
        return answer

    @contextlib.contextmanager
    def _waiting(self) -> Iterator[None]:
        self._deadline = time.monotonic() + self._patience
        yield
        self._deadline = math.inf

    def watch(self, finished: threading.Event) -> None:
        """Stop the program if it is late, which ends a read or a write that waits for it."""
        while not finished.wait(0.2):
            if time.monotonic() > self._deadline:
                self._too_late = True
                _stop(self._process)
                return

    def _failure(self, problem: str) -> NoAnswer:
        size = os.fstat(self._errors.fileno()).st_size
        end = os.pread(self._errors.fileno(), 2000, max(0, size - 2000)).decode(errors="replace")
        lines = [line if line.isprintable() else repr(line) for line in end.splitlines()[-10:]]
        return NoAnswer("\n".join([f"{self.name} {problem}", *(f"  | {line}" for line in lines)]))


@contextlib.contextmanager
def running(program: Program) -> Iterator[Conversation]:
    """Start the program, and stop it afterwards, with any processes that it has started."""
    with tempfile.TemporaryFile() as errors:
        try:
            process = subprocess.Popen(
                program.command,
                cwd=program.folder,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                start_new_session=True,
            )
        except OSError as error:
            raise NoAnswer(f"{program.name} cannot be started: {error}") from None
        conversation, finished = Conversation(program, process, errors), threading.Event()
        watchdog = threading.Thread(target=conversation.watch, args=[finished])
        watchdog.start()
        try:
            yield conversation
        finally:
            finished.set()
            watchdog.join()
            with contextlib.suppress(BrokenPipeError), process:
                _stop(process)


def _stop(process: subprocess.Popen) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
