"""A game at one terminal, between people and bots."""

import sys
from collections.abc import Iterator, Mapping
from getpass import getpass
from typing import Any

from piggyrules import engine
from piggyrules.bots import Seat, hint
from piggyrules.cli.console import reader_has_left, say
from piggyrules.cli.typed_moves import (
    NotAMove,
    Quit,
    WantsHint,
    all_at_once,
    as_typed,
    controls_of,
    moves_on_offer,
    parse_move,
)
from piggyrules.core.errors import IllegalAction
from piggyrules.hosting import Recorder
from piggyrules.logs import Log, Step, replay
from piggyrules.render import explain, tell
from piggyrules.render.games import renderer
from piggyrules.render.language import Language, language_of
from piggyrules.render.names import unnamed
from piggyrules.render.story import where_it_began
from piggyrules.render.views import table_text, wrapped
from piggyrules.render.words import Words


class TerminalGame:
    """Every seat without a bot is a person's.

    The chance to act goes round the table, one move at a time. Where all may act at once,
    that makes a person exactly as quick as a bot that never waits.
    """

    def __init__(
        self, recorder: Recorder, log: Log, bots: Mapping[int, Seat], language: str, seed: str
    ) -> None:
        self._recorder, self._bots, self._language = recorder, bots, language_of(language)
        seats = range(log.setup.players)
        people = [seat for seat in seats if seat not in bots]
        # Several people share the screen, so it shows what a spectator may know.
        self._viewer = people[0] if len(people) == 1 else None
        names = log.names or [*map(self._default_name, seats)]
        self._wording: dict[str, Any] = {"names": names, "language": language}
        self._words = Words(self._view(), **self._wording)
        self._last_seat, self._stop, self._seed = -1, log.stopped, seed
        if people and "situation" in log.setup.options:  # A bot must not spoil the moment.
            self._last_seat = people[0] - 1
        self._events: list[object] = []
        for step in replay(log):
            self._note(step)

    def play(self) -> None:
        """Play to the end, unless somebody raises ``Quit``."""
        for paragraph in self._introduction():
            say(wrapped(paragraph, indent=0))
        while not self._stop and (able := engine.to_act(self._recorder.state)):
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
                events = engine.redact(step.events, self._viewer)
                for sentence in tell(events, self._view(), **self._wording):
                    say(sentence)
        self._show_table()

    def _default_name(self, seat: int) -> str:
        if seat in self._bots:
            return self._language.say("Bot {seat}", seat=seat)
        return unnamed(seat, self._language)

    def _introduction(self) -> Iterator[str]:
        view, words = self._view(), self._words
        opening = [words.introduction()]
        if self._viewer is not None:
            opening.append(words.say("You are {name}.", name=words.seats[self._viewer]))
        if not self._bots:
            opening.append(words.say("No bot is playing."))
        elif self._recorder.names:  # Or else the bots are called so.
            opening.append(words.say("A bot plays for {names}.", names=words.group(self._bots)))
        yield " ".join([*opening, *where_it_began(self._recorder.state.setup, words)])
        if moves := self._recorder.moves:
            yield words.plural("The log holds {count} move.", "The log holds {count} moves.", moves)
        else:
            yield renderer(view).goal(view, words)
        yield from renderer(view).house_rules(view, words)
        if self._stop or view.result:
            return
        if all_at_once(view):
            yield words.say(
                "There is only one keyboard, so here the seats act in turn, one move each."
            )
        yield words.say("Type a move from the list, or just Enter to see the table.")

    def _note(self, step: Step) -> None:
        self._last_seat = step.action.player
        self._events += step.events
        for bot in self._bots.values():
            bot.observe(step.events)

    def _view(self) -> Any:
        return engine.view(self._recorder.state, self._viewer)

    def _show_table(self) -> None:
        view = self._view()
        say("\n" + table_text(renderer(view), view, self._words, self._stop))

    def _ask(self, seat: int) -> Any:
        """Ask until the answer is a legal action, or to wait."""
        state = self._recorder.state
        view, words = engine.view(state, seat), self._words
        if controls_of(view).needs_table(view) or not self._recorder.moves:
            self._show_table()
        has_a_secret = self._viewer is None and _is_secret(state, view)
        hidden = self._viewer is None and view.phase in controls_of(view).hidden_phases
        secret, offer = has_a_secret or hidden, moves_on_offer(view, words, hint=not has_a_secret)
        while True:
            say(wrapped(f"{words.seats[seat]}: {offer}", indent=2))
            if not (line := _read(secret, self._language)).strip():
                self._show_table()
                continue
            try:
                action = parse_move(line, view, words)
                if action is not None:
                    engine.apply(state, action)
            except WantsHint:
                self._give_hint(view, has_a_secret)
                continue
            except NotAMove as error:
                reason = str(error)
            except IllegalAction as refusal:
                why = explain(refusal, view, **self._wording)
                reason = f"{words.say('Sorry!')} {why}"
            else:
                return action
            # The reason would tell something of what was typed.
            say(words.say("That is not one of your moves.") if secret else reason)

    def _give_hint(self, view: Any, is_secret: bool) -> None:
        words = self._words
        if is_secret:
            say(
                words.say("There is no hint for a hidden move, since the others would read it too.")
            )
        elif advice := hint(view, self._events, seed=self._seed, **self._wording):
            say(wrapped(advice.reason, indent=0))
            say(words.say("To do that, type: {move}", move=as_typed(advice.action, view, words)))
        else:
            say(words.say("Wait a moment. Nothing that you can do now would help."))


def _is_secret(state: Any, view: Any) -> bool:
    """Whether the others must not see which move the viewer makes."""
    outcomes = (engine.apply(state, action)[1] for action in view.legal_actions)
    return any(engine.redact(events, None) != events for events in outcomes)


def _read(secret: bool, language: Language) -> str:
    if reader_has_left() or sys.stdin is None:
        raise Quit
    try:
        if sys.stdin.isatty():
            return getpass(language.say("(hidden)") + " > ") if secret else input("> ")
        return input()
    except UnicodeDecodeError:
        return "?"
    except EOFError:
        raise Quit from None
