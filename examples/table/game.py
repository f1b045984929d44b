"""One game in progress: what a client can ask for, and who is told what.

No method here awaits, so moves happen one at a time and everybody hears of them in that order.
"""

import secrets
from pathlib import Path
from typing import Any

import attrs
from pieces import tiles_to_keep
from seats import Client, Seats, Times
from story import Story, sentences

import piggyrules as pr
from piggyrules import bots, render

Message = dict[str, Any]


class Table:
    """An open log, and the clients that are connected to its game."""

    def __init__(self, path: Path, times: Times) -> None:
        self.recorder = pr.Recorder.resume(path)
        self.names, self.meta = self.recorder.names, self.recorder.meta or {}
        self.story = Story(self.recorder.match.log)
        self.seats = Seats(self.recorder, self.story, self.announce, times)
        self.has_hints = self.meta.get("hints", True)
        # No player knows all the keys. With one seed, a second press gives the same advice.
        self.hint_seed = f"{path.stem}/{self.meta.get('keys')}"
        self.in_next_game: list[int] = []

    def close(self) -> None:
        self.seats.alarms.keep({})
        self.recorder.close()

    @property
    def is_over(self) -> bool:
        return bool(self.recorder.match.stopped or pr.result(self.recorder.state))

    def seat_of(self, key: str) -> int | None:
        """The keys are the seats', and then the spectators'."""
        for seat, secret in enumerate(self.meta.get("keys", ())):
            if secrets.compare_digest(key.encode(), secret.encode()):
                return seat if seat < len(self.names) else None
        raise LookupError("no such key")

    def join(self, client: Client) -> None:
        variant, words = self.recorder.state.setup.variant, self._words(client)
        entries = self.story.entries
        hello = {"names": self.names, "variant": pr.to_dict(variant), "hints": self.has_hints}
        even = attrs.evolve(variant, head_start=())  # The page names those who start ahead.
        hello["summary"] = render.summary(even, language=client.language)
        hello["earlier"] = [sentences(step, client.seat, news=True, **words) for step, _ in entries]
        client.send(hello | {"notes": [note for _, note in entries]})
        self.seats.clients.append(client)
        self.seats.wake(client.seat)
        self.announce()

    def leave(self, client: Client) -> None:
        self.seats.clients.remove(client)
        self.announce()

    def hear(self, client: Client, message: Message) -> None:
        """Do what a client asks, or raise ``ValueError``, as the library's errors all are."""
        plays = client.seat is not None
        match message:
            case {"action": action, "seen": n} | {"action": action, "after": n} if type(n) is int:
                self._play(client, action, n)
            case {"action": action, "round": n} if type(n) is int:  # What old pages send in pearls.
                same_round = n == getattr(self.recorder.state, "round", None)
                self._play(client, action, self.recorder.match.version if same_round else -1)
            case {"bot": int(seat)} if plays and seat in range(len(self.names)):
                self.seats.seat_a_bot(int(seat))
                self.announce()
            case {"bot_for_me": True} if plays:
                self.seats.seat_a_bot(client.seat, by_choice=True)
                self.announce()
            case {"here": bool(here)}:
                client.here = here
                if here:
                    self.seats.wake(client.seat)
                self.announce()
            case {"hint": True} if plays and self.has_hints:
                update = self.recorder.match.update(client.seat)
                words = self._words(client)
                hint = bots.hint(update.view, update.events, seed=self.hint_seed, **words)
                client.send({"hint": hint and pr.to_dict(hint)})
            case {"give_up": True} if plays:
                self.recorder.stop("resigned", client.seat)
                self.announce()
            case {"ping": _}:
                client.send({"pong": True})
            case {"bot": _} | {"bot_for_me": _} | {"hint": _} | {"give_up": _}:
                raise ValueError("this link cannot ask for that")
            case _:
                raise ValueError("a move has the keys action and seen, a whole number")

    def _play(self, client: Client, data: object, seen: int) -> None:
        action = pr.action_from_dict(data, self.recorder.state.game)
        if action.player != client.seat:
            raise ValueError("this link is not for that seat")
        try:
            step = self.recorder.apply(action, seen=seen)
        except pr.IllegalAction as refusal:
            view = pr.view(self.recorder.state, client.seat)
            why = render.explain(refusal, view, **self._words(client))
            client.send({"error": str(refusal), "code": refusal.code, "explanation": why})
        else:
            self.seats.wake(client.seat)
            self.announce(step, client)

    def announce(self, step: pr.Step | None = None, sender: Client | None = None) -> None:
        """Send each client its own update. The state never leaves the server."""
        game, entry = self.recorder.match, step and self.story.add(step)
        to_all = {"moves": game.moves, "news": bool(entry), "note": entry and entry.note}
        to_all |= self.seats.plan() | {"in_next_game": self.in_next_game}
        for client in self.seats.clients:
            update = game.update(client.seat, since=game.version - bool(step))
            words = self._words(client)
            story = sentences(step, client.seat, news=bool(entry), **words) if step else ()
            own = {"yours": client is sender, "story": story, **self._shown(update, words)}
            client.send(pr.to_dict(update) | to_all | own)

    def _shown(self, update: pr.Update, words: Message) -> Message:
        """The table in words and pictures, since the page knows no rule and draws no piece."""
        view, stop = update.view, [update.stopped] if update.stopped else []
        prompt = render.tell(stop, view, **words) if stop else [render.prompt(view, **words)]
        return {
            "prompt": " ".join(prompt),
            "svg": render.to_svg(view, events=[*self.story.to_draw(view.viewer), *stop], **words),
            "text": render.to_text(view, **words),
            "to_keep": tiles_to_keep(view),
        }

    def _words(self, client: Client) -> Message:
        return {"names": self.names, "language": client.language}
