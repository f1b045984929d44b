"""Who is at the table, whom it waits for, and when the server moves for a seat."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from alarms import Alarms
from story import Story

import piggyrules as pr
from piggyrules import bots, pearls

# The levels of the bots, and how many times --bot-pause each takes for a move.
PACE = {"beginner": 2, "easy": 1.5, "medium": 1.25, "smart": 1}
STAND_IN = "easy"


class Times(NamedTuple):
    patience: float
    bot_pause: float


@dataclass(eq=False)
class Client:
    send: Callable[[dict[str, Any]], None]
    seat: int | None
    language: str
    here: bool
    """False while the page is hidden, or the rules cover it."""


class Seats:
    """``announce`` is called after each change, with the step if it was a move."""

    def __init__(
        self, recorder: pr.Recorder, story: Story, announce: Callable[..., None], times: Times
    ) -> None:
        self.recorder, self.story, self.announce, self.times = recorder, story, announce, times
        meta = recorder.meta or {}
        seats = meta.get("bots", [])
        self.own_bots = dict(zip(seats, meta.get("levels") or ["smart"] * len(seats), strict=True))
        self.bots = dict(self.own_bots)  # The level of each seat that a bot plays just now.
        self.clients: list[Client] = []
        self.idle: set[int] = set()  # These kept the table waiting, and have not moved since.
        self.alarms = Alarms()

    def is_away(self, seat: int) -> bool:
        return all(client.seat != seat for client in self.clients)

    def wake(self, seat: int | None) -> None:
        """A sign of life gives a player their seat back, and the table new patience."""
        self.bots.pop(seat, None)
        self.idle.discard(seat)
        self.alarms.cancel(self._lose_patience, seat)

    def seat_a_bot(self, seat: int, *, by_choice: bool = False) -> None:
        if by_choice or self.is_away(seat) or seat in self.idle:
            self.bots.setdefault(seat, STAND_IN)

    def plan(self) -> dict[str, Any]:
        """Set the alarms for the game as it stands, and return what everybody may know of that."""
        game = self.recorder.match
        to_act = set() if game.stopped else set(pr.to_act(game.state))
        people = to_act - self.bots.keys()
        here = {client.seat for client in self.clients if client.here} - {None}
        # Where all dig at once, all begin together.
        at_the_start = self.story.search_is_new and len(to_act) > 1 and game.state.phase == "search"
        awaited = people - here if at_the_start else set()
        waited_for = awaited or people

        alarms = {
            (self._lose_patience, seat): self.times.patience for seat in waited_for - self.idle
        }
        if to_act and game.state.phase == "tidy":
            alarms[self._time_out,] = self.times.patience
        # A bot does not race people who have yet to begin, or who have left.
        if not people or game.state.phase != "search" or (here and not at_the_start):
            for seat in to_act - people:
                alarms[self._ask_bot, seat] = self.times.bot_pause * PACE[self.bots[seat]]
        self.alarms.keep(alarms)
        return {
            "to_act": sorted(to_act),
            "bots": sorted(self.bots),
            "present": [not self.is_away(seat) for seat in range(game.state.setup.players)],
            "awaited": sorted(awaited),
            "overdue": sorted(s for s in waited_for if self.is_away(s) or s in self.idle),
            "seconds_left": self.alarms.seconds_left(self._time_out),
        }

    def _lose_patience(self, seat: int) -> None:
        self.idle.add(seat)
        self.announce()

    def _ask_bot(self, seat: int) -> None:
        game = self.recorder.match
        bot = bots.Seat(self.bots[seat], game.state.setup, seat)
        bot.observe(game.update(seat).events)  # All that it would remember.
        if action := bot.act(game.state):
            self._move(action, None if seat in self.own_bots else {"by": "bot"})
        else:  # It dawdles.
            self.plan()

    def _time_out(self) -> None:
        """P11 waits for everybody, so say "ready" for those who have not."""
        state = self.recorder.state
        for seat in pr.to_act(state):
            self.idle.add(seat)
            had_a_choice = len(pr.view(state, seat).legal_actions) > 1
            self._move(pearls.Ready(seat), {"by": "clock", "lost_tile": had_a_choice})

    def _move(self, action: Any, meta: dict[str, Any] | None) -> None:
        try:
            self.announce(self.recorder.apply(action, meta=meta))
        except OSError as cause:  # The disk may be full, so try again later.
            logging.error("%s", cause)
            self.plan()
