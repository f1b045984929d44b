"""One game in progress: who may move, who is told what, and when the server moves for a seat.

No method here awaits, so moves happen one at a time and everybody hears of them in that order.
"""

import asyncio
import logging
import secrets
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import piggyrules as pr
from piggyrules import bots, pearls, render

Message = dict[str, Any]
GRACE = 3  # The seconds that the table waits for somebody who is away: enough to reload a page.


class Client(NamedTuple):
    send: Callable[[Message], None]
    seat: int | None
    language: str


class Table:
    """An open log, and the clients that are connected to its game."""

    def __init__(self, path: Path, patience: float, bot_pause: float) -> None:
        self.recorder = pr.Recorder.resume(path)
        self.names, self.meta = self.recorder.names, self.recorder.meta or {}
        self.patience, self.bot_pause = patience, bot_pause
        self.story = deque(filter(is_news, pr.replay(self.recorder.match.log)), maxlen=30)
        self.clients: list[Client] = []
        self.bots = set(self.meta.get("bots", ()))
        self.dozing: set[int] = set()  # These seats let the time run out, and have not moved since.
        self.deadline = self.alarm = self.bot_alarm = None

    def close(self) -> None:
        for alarm in filter(None, (self.alarm, self.bot_alarm)):
            alarm.cancel()
        self.recorder.close()

    def seat_of(self, key: str) -> int | None:
        """The keys are the seats', and then the spectators'."""
        for seat, secret in enumerate(self.meta.get("keys", ())):
            if secrets.compare_digest(key.encode(), secret.encode()):
                return seat if seat < len(self.names) else None
        raise LookupError("no such key")

    def join(self, client: Client) -> None:
        variant = self.recorder.state.setup.variant
        hello = {"names": self.names, "variant": pr.to_dict(variant)}
        hello["summary"] = render.summary(variant, language=client.language)
        client.send(hello | {"earlier": [self._tell(step, client) for step in self.story]})
        self.clients.append(client)
        self.bots.discard(client.seat)
        self.dozing.discard(client.seat)
        self.announce()

    def hear(self, client: Client, message: Message) -> None:
        """Do what a client asks, or raise ``ValueError``, as the library's errors all are."""
        match message:
            case {"action": action, "seen": n} | {"action": action, "after": n} if type(n) is int:
                self._play(client, action, n)
            case {"action": action, "round": n} if type(n) is int:  # What old pages send in pearls.
                same_round = n == getattr(self.recorder.state, "round", None)
                self._play(client, action, self.recorder.match.version if same_round else -1)
            case {"bot": int(seat)} if client.seat is not None and seat in range(len(self.names)):
                self.bots |= {int(seat)} - {each.seat for each in self.clients}
                self.announce()
            case {"ping": _}:
                client.send({"pong": True})
            case _:
                raise ValueError("a move has the keys action and seen, a whole number")

    def _play(self, client: Client, data: object, seen: int) -> None:
        game = self.recorder.match
        action = pr.action_from_dict(data, game.state.game)
        if action.player != client.seat:
            raise ValueError("this link is not for that seat")
        self.dozing.discard(client.seat)
        try:
            game.play(action, seen=seen)  # The match says what is late, in any game.
        except pr.IllegalAction as refusal:
            view = pr.view(game.state, client.seat)
            why = render.explain(refusal, view, names=self.names, language=client.language)
            client.send({"error": str(refusal), "code": refusal.code, "explanation": why})
        else:
            self.announce(self.recorder.apply(action), client)

    def announce(self, step: pr.Step | None = None, sender: Client | None = None) -> None:
        """Send each client its own update. The state never leaves the server."""
        game, seats = self.recorder.match, [client.seat for client in self.clients]
        if news := bool(step and is_news(step)):
            self.story.append(step)
        to_all = {"moves": game.moves, "seconds_left": self._set_alarms(), "news": news}
        to_all["present"] = [seat in seats for seat in range(len(self.names))]
        to_all |= {"bots": sorted(self.bots), "to_act": pr.to_act(game.state)}
        for client in self.clients:
            update = game.update(client.seat, since=game.version - bool(step))
            words = {"names": self.names, "language": client.language}
            message = pr.to_dict(update) | to_all | {"yours": client is sender}
            message["story"] = self._tell(step, client) if step else ()
            message["prompt"] = render.prompt(update.view, **words)
            if update.view.game == "whistle":  # The page draws pearls itself: tiles are buttons.
                message["svg"] = render.to_svg(update.view, **words)
                message["text"] = render.to_text(update.view, **words)
            client.send(message)

    def _tell(self, step: pr.Step, client: Client) -> tuple[str, ...]:
        events, view = pr.redact(step.events, client.seat), pr.view(step.state, client.seat)
        return render.tell(events, view, names=self.names, language=client.language)

    def _set_alarms(self) -> float | None:
        """Plan the moves that the server makes. Return the seconds left to get ready, if any."""
        loop, waiting = asyncio.get_running_loop(), set(pr.to_act(self.recorder.state))
        awake = {client.seat for client in self.clients} - {None} - self.dozing
        # A bot does not race people who have yet to begin, or who have left.
        if waiting & self.bots and (waiting <= self.bots or (awake and self.recorder.moves)):
            self.bot_alarm = self.bot_alarm or loop.call_later(self.bot_pause, self._move_bots)
        if self.alarm:
            self.alarm.cancel()
        if self.recorder.state.phase != "tidy":
            self.deadline = None
            return None
        self.deadline = self.deadline or loop.time() + self.patience
        left = max(0, self.deadline - loop.time())
        left = left if waiting & (awake | self.bots) else min(left, GRACE)
        self.alarm = loop.call_later(left, self._time_out)
        return left

    def _move_bots(self) -> None:
        self.bot_alarm = None
        for seat in self.bots.intersection(pr.to_act(self.recorder.state)):
            bot = bots.Seat("smart", self.recorder.state.setup, seat)
            bot.observe(self.recorder.match.update(seat).events)  # All that it would remember.
            if action := bot.act(self.recorder.state):
                self._move(action)

    def _time_out(self) -> None:
        """P11 waits for everybody, so say "ready" for those who have not."""
        self.deadline = None
        for seat in pr.to_act(self.recorder.state):
            self.dozing.add(seat)
            self._move(pearls.Ready(seat))

    def _move(self, action: Any) -> None:
        try:
            self.announce(self.recorder.apply(action))
        except OSError as cause:  # The disk may be full, so try again later.
            logging.error("%s", cause)
            self._set_alarms()


def is_news(step: pr.Step) -> bool:
    """A list of who dug what, and where, would do the players' remembering for them."""
    return step.state.phase != "search" or isinstance(step.action, pearls.Ready)
