"""One game in progress: who may move, who is told what, and how long the others wait.

No method here awaits, so moves happen one at a time and everybody hears of them in that order.
"""

import asyncio
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any

import piggyrules as pr
from piggyrules import pearls, render

Message = dict[str, Any]
Send = Callable[[Message], None]


def create(path: Path, variant: str, names: list[str]) -> list[str]:
    """Start a game's log. Return the secret keys: one for each seat, then the spectators'."""
    keys = [secrets.token_urlsafe(16) for _ in range(len(names) + 1)]
    state = pr.new_game(variant, len(names))
    pr.Recorder.create(path, state, names=names, meta={"keys": keys}).close()
    return keys


class Table:
    """An open log, and the clients that are connected to its game."""

    def __init__(self, path: Path, patience: float) -> None:
        self.recorder = pr.Recorder.resume(path)
        names, meta = self.recorder.names, self.recorder.meta
        if not (names and meta and "keys" in meta):
            self.recorder.close()
            raise ValueError(f"{path} is not a log of this server")
        self.names, self.keys = names, meta["keys"]
        self.variant = pr.to_dict(self.recorder.state.setup.variant)
        self.patience = patience
        self.clients: dict[Send, int | None] = {}
        self.alarm: asyncio.TimerHandle | None = None

    def close(self) -> None:
        if self.alarm:
            self.alarm.cancel()
        self.recorder.close()

    def join(self, send: Send, key: str) -> None:
        for seat, secret in enumerate(self.keys):
            if secrets.compare_digest(key.encode(), secret.encode()):
                self.clients[send] = seat if seat < len(self.names) else None
                send({"names": self.names, "variant": self.variant})
                return self._announce()
        raise LookupError("no such key")

    def leave(self, send: Send) -> None:
        if send in self.clients:
            del self.clients[send]
            self._announce()

    def play(self, send: Send, message: Message) -> None:
        """Make a client's move, or raise ``ValueError``, as the library's errors all are."""
        view = pr.view(self.recorder.state, self.clients[send])
        # In pearls everybody moves at once, so a move is late only if it is from another round.
        clock = "round" if view.game == "pearls" else "after"
        if message.keys() != {"action", clock} or type(message[clock]) is not int:
            raise ValueError(f"a message has the keys action and {clock}, a whole number")
        action = pr.action_from_dict(message["action"], view.game)
        if action.player != view.viewer:
            raise ValueError("this link is not for that seat")
        if clock == "round" and message["round"] != view.round:
            raise pr.IllegalAction(f"this is round {view.round}", "stale", None, action)
        self._announce(self.recorder.apply(action, after=message.get("after")).events)

    def _announce(self, events: tuple[Any, ...] = ()) -> None:
        """Send each client its own view and events. The state never leaves the server."""
        seconds_left = self._set_alarm()
        for send, seat in self.clients.items():
            view, seen = pr.view(self.recorder.state, seat), pr.redact(events, seat)
            message = {
                "moves": self.recorder.moves,
                "view": pr.to_dict(view),
                "events": [pr.to_dict(event) for event in seen],
                "story": render.tell(seen, view, names=self.names),
                "present": [s in self.clients.values() for s in range(view.players)],
                "seconds_left": seconds_left,
            }
            if view.game == "whistle":  # The page draws pearls itself, as its tiles are buttons.
                message["svg"] = render.to_svg(view, names=self.names)
                message["text"] = render.to_text(view, names=self.names)
            send(message)

    def _set_alarm(self) -> float | None:
        """Keep the time-out running between rounds, and only then. Return what is left of it."""
        loop = asyncio.get_running_loop()
        if self.recorder.state.phase == "tidy":
            self.alarm = self.alarm or loop.call_later(self.patience, self._time_out)
            return max(0, self.alarm.when() - loop.time())
        if self.alarm:
            self.alarm.cancel()
            self.alarm = None
        return None

    def _time_out(self) -> None:
        """P11 waits for everybody, so say "ready" for those who have not."""
        try:
            for seat in pr.to_act(self.recorder.state):
                self._announce(self.recorder.apply(pearls.Ready(seat)).events)
        finally:  # If the disk was full, try again later.
            self.alarm = None
            self._set_alarm()
