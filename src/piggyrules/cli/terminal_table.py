"""A game at one terminal, between people and bots."""

import sys
from collections.abc import Mapping, Sequence
from getpass import getpass
from typing import Any

import piggyrules as pr
from piggyrules.bots import Seat
from piggyrules.cli.console import flush, say
from piggyrules.cli.typed_moves import Quit, hint, parse
from piggyrules.render import tell, to_text
from piggyrules.render.games import renderer
from piggyrules.render.views import wrapped
from piggyrules.render.words import Words, counted


class TerminalTable:
    """Every seat without a bot is a person's.

    The chance to act goes round the table, one move at a time. In pearls, where all may act at
    once, that makes a person exactly as quick as a bot.
    """

    def __init__(self, recorder: pr.Recorder, log: pr.Log, bots: Mapping[int, Seat]) -> None:
        self._recorder, self._bots = recorder, bots
        seats = range(log.setup.players)
        self._names = log.names or [f"{'Bot' if s in bots else 'Seat'} {s}" for s in seats]
        people = [seat for seat in seats if seat not in bots]
        # Several people share the screen, so it shows what a spectator may know.
        self._viewer = people[0] if len(people) == 1 else None
        self._last_seat = -1
        for step in pr.replay(log):
            self._note(step)

    def play(self) -> None:
        """Play to the end, unless somebody raises ``Quit``."""
        self._introduce()
        while able := pr.to_act(self._recorder.state):
            seat = next((seat for seat in able if seat > self._last_seat), able[0])
            self._last_seat = seat
            action = (
                self._bots[seat].act(self._recorder.state)
                if seat in self._bots
                else self._ask(seat)
            )
            if action is not None:
                step = self._recorder.apply(action)
                self._note(step)
                self._tell(pr.redact(step.events, self._viewer))
        self._show_table()

    def _introduce(self) -> None:
        view, moves = self._view(), self._recorder.moves
        words = Words(view, self._names)
        you = "" if self._viewer is None else f" You are {words.seats[self._viewer]}."
        say(wrapped(f"{words.heading()}.{you}", indent=0))
        if moves:
            say(f"The log holds {counted(moves, 'move')}.")
        else:
            say(wrapped(renderer(view).goal(view), indent=0))
        if view.game == "pearls":
            say("Here the seats act in turn, one move each.")
        say("Type a move from the list, or just Enter to see the table.")

    def _note(self, step: pr.Step) -> None:
        self._last_seat = step.action.player
        for bot in self._bots.values():
            bot.observe(step.events)

    def _view(self) -> Any:
        return pr.view(self._recorder.state, self._viewer)

    def _tell(self, events: Sequence[object]) -> None:
        for sentence in tell(events, self._view(), names=self._names):
            say(sentence)

    def _show_table(self) -> None:
        say("\n" + to_text(self._view(), names=self._names))

    def _ask(self, seat: int) -> Any:
        """Ask until the answer is a legal action, or to wait."""
        state = self._recorder.state
        view = pr.view(state, seat)
        if view.phase != "search" or view.hands[seat] is None:
            self._show_table()
        # Hide the decision too, as a player who goes on may well type the next card at once.
        secret = self._viewer is None and view.phase in ("lay", "decide")
        name = Words(view, self._names).seats[seat]
        while True:
            say(wrapped(f"{name}: {hint(view)}", indent=2))
            if not (line := _read(secret)).strip():
                self._show_table()
                continue
            try:
                action = parse(line, view)
                if action is not None:
                    pr.apply(state, action)
            except pr.PiggyError as error:
                # The reason would quote what was typed.
                say("That is not one of your moves." if secret else f"Sorry, {error}.")
            else:
                return action


def _read(secret: bool) -> str:
    flush()
    if sys.stdin is None:
        raise Quit
    try:
        if sys.stdin.isatty():
            return getpass("(hidden) > ") if secret else input("> ")
        return input()
    except UnicodeDecodeError:
        return "?"
    except EOFError:
        raise Quit from None
