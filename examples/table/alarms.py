"""Timers that run for as long as they are wanted."""

import asyncio
from collections.abc import Callable
from typing import Any


class Alarms:
    """An alarm is a function with its arguments, as a tuple."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._timers: dict[tuple[Any, ...], asyncio.TimerHandle] = {}

    def keep(self, wanted: dict[tuple[Any, ...], float]) -> None:
        """Cancel all but these, and start those that do not run yet, with these seconds to go."""
        for alarm in self._timers.keys() - wanted.keys():
            self.cancel(*alarm)
        for alarm in wanted.keys() - self._timers.keys():
            self._timers[alarm] = self._loop.call_later(wanted[alarm], self._ring, *alarm)

    def cancel(self, *alarm: Any) -> None:
        if timer := self._timers.pop(alarm, None):
            timer.cancel()

    def seconds_left(self, *alarm: Any) -> float | None:
        timer = self._timers.get(alarm)
        return timer and max(0, timer.when() - self._loop.time())

    def _ring(self, function: Callable[..., None], *arguments: Any) -> None:
        del self._timers[function, *arguments]
        function(*arguments)
