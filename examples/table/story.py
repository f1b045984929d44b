"""The moves that the screen tells of. All of it follows from the log, and so outlasts a restart."""

from collections import deque
from typing import Any, NamedTuple

from pieces import card_in

import piggyrules as pr
from piggyrules import pearls, render

# These say where tiles lie, which the players must remember, or give the number of a slot.
UNTOLD = pearls.TileDug, pearls.TilePutBack, pearls.CardDealt


class Entry(NamedTuple):
    step: pr.Step
    note: dict[str, Any]
    """What the page shows beside the sentences. It holds no secret."""


class Story:
    def __init__(self, log: pr.Log) -> None:
        self.entries: deque[Entry] = deque(maxlen=30)
        self.search_is_new = True  # Nobody has moved in this round.
        self._state = log.setup.start()
        self._played_by_bots: set[int] = set()
        for step in pr.replay(log):
            self.add(step)

    def add(self, step: pr.Step) -> Entry | None:
        """Follow a move, and return its entry if it gets one. Digging does not."""
        before, self._state = self._state, step.state
        seat, meta = step.action.player, step.meta or {}
        self.search_is_new = isinstance(step.action, pearls.Ready)
        bot_begins = meta.get("by") == "bot" and seat not in self._played_by_bots
        if meta.get("by") == "bot":
            self._played_by_bots.add(seat)
        else:
            self._played_by_bots.discard(seat)
        if before.phase == step.state.phase == "search" and not bot_begins:
            return None
        outcome = before.phase in ("guess", "search") and step.state.phase != before.phase
        note = {"seat": seat, "outcome": outcome, **meta}
        if isinstance(step.action, pearls.Claim):
            note["card"] = card_in(pr.view(before, None), step.action.slot)
        self.entries.append(Entry(step, note))
        return self.entries[-1]

    def to_draw(self, seat: int | None) -> tuple[Any, ...]:
        """In a race, the picture keeps the events of the last guess until that seat's next move."""
        for step, note in reversed(self.entries) if self._state.game == "whistle" else ():
            if note["outcome"]:
                # A card that is laid takes the place of the one that was guessed. The hops stay.
                hops_only = self._state.phase == "guess"
                return pr.redact(step.events[1:] if hops_only else step.events, seat)
            if step.action.player == seat:
                break
        return ()


def sentences(step: pr.Step, seat: int | None, *, news: bool, **words: Any) -> tuple[str, ...]:
    events = [event for event in step.events if not (news and isinstance(event, UNTOLD))]
    return render.tell(pr.redact(events, seat), pr.view(step.state, seat), **words)
