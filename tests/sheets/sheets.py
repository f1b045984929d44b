"""Sample sheets, and the means to read one from text or to write one for a played game."""

import io
import json

import pytest

import piggyrules as pr
from piggyrules import pearls, whistle
from tests.samples import DATA

SHEETS = DATA / "sheets"
WHISTLE = (SHEETS / "whistle.yaml").read_text(encoding="utf-8")
PEARLS = (SHEETS / "pearls.yaml").read_text(encoding="utf-8")

# Few enough tiles for a round to stall, two equal cards, and twins with different points.
TINY = """\
variant:
  game: pearls
  colors: [blue, red]
  display: 2
  cards_in_play: {2: 4, 3: 4}
  tiles: [{pearls: [], count: 2}, {pearls: [blue], count: 2}, {pearls: [red], count: 2}]
  cards: [{pearls: [blue, blue], points: 1, count: 2}, {pearls: [red, red], points: 1},
          {pearls: [red, red], points: 2}, {pearls: [blue, red, red], points: 3}]
players: [Ann, Ben]
display: [blue+blue, blue+blue]
rounds:
  - troughs: {Ann: [blue, red], Ben: [blue, red]}
  - troughs: {Ann: [blue, blue], Ben: [red]}
    claim: {Ann: blue+blue}
    slot: 1
    dealt: red+red (2)
    keep: {Ben: red}
  - troughs: {Ben: [red, red]}
    claim: {Ben: red+red (2)}
    dealt: red+red (1)
  - troughs: {Ann: [red, red]}
    claim: {Ann: red+red (1)}
"""

_SEARCHING = (pearls.TileDug, pearls.TileStowed, pearls.TilePutBack)
_GETTING_READY = (pearls.Readied, pearls.RoundStarted)


def read(text, **kwargs):
    return pr.read_sheet(io.StringIO(text), **kwargs)


def edited(text, old, new):
    assert old in text
    return text.replace(old, new, 1)


def slip(text, **kwargs):
    """The line and the cause with which a sheet is refused."""
    with pytest.raises(pr.LogError) as caught:
        read(text, **kwargs)
    return caught.value.line, caught.value.args[0]


def events_of(log):
    return [event for step in pr.replay(log) for event in step.events]


def outline(events):
    return [event for event in events if not isinstance(event, _SEARCHING + _GETTING_READY)]


def lines_of(name):
    return [json.loads(line) for line in (SHEETS / name).read_text(encoding="utf-8").splitlines()]


def write_down(states, actions, names):
    """The sheet, as plain data, of a game that is over or is between two turns or rounds."""
    setup = states[0].setup
    sheet = {"variant": pr.to_dict(setup.variant), "players": names}
    if result := pr.result(states[-1]):
        sheet["winner"] = [names[seat] for seat in result.winners]
    moves = list(zip(states, actions, states[1:], strict=False))
    if setup.variant.game == "whistle":
        options = pr.to_dict(states[0])["options"]
        if "situation" not in options:
            del options["first_player"]
        return sheet | {"options": options, "turns": _turns(moves, names)}
    if "situation" in setup.options:
        sheet["options"] = {"situation": _table(states[0])}
    display = [_card(pile[0]) for pile in states[0].piles]
    return sheet | {"display": display, "rounds": _rounds(moves, names)}


def _table(state):
    """A situation with every tile and card named."""
    keys = "phase", "round", "held", "troughs", "waiting", "may_keep", "active"
    return {key: getattr(state, key) for key in keys} | {
        "heap": state.heap,
        "piles": [[*map(_card, pile)] for pile in state.piles],
        "draw_pile": [*map(_card, state.draw_pile)],
        "stacks": [[*map(_card, stack)] for stack in state.stacks],
    }


def _turns(moves, names):
    turns = []
    for before, action, _ in moves:
        if isinstance(action, whistle.Guess):
            if not (turns and before.revealed):
                turns.append({names[before.active]: ""})
            turns[-1][names[before.active]] += f"{before.laid}/{action.number} "
    return turns


def _rounds(moves, names):
    rounds = []
    for before, action, after in moves:
        if before.phase == "search" and after.phase != "search":
            rounds.append({"troughs": dict(zip(names, after.troughs, strict=True))})
        if isinstance(action, pearls.Claim):
            on_show = [pile[0] for pile in before.piles]
            rounds[-1]["claim"] = {names[action.player]: _card(on_show[action.slot])}
            if on_show.count(on_show[action.slot]) > 1:
                rounds[-1]["slot"] = action.slot
            if after.draw_pile != before.draw_pile:
                rounds[-1]["dealt"] = _card(before.draw_pile[0])
        if rounds and isinstance(action, pearls.Ready) and action.keep is not None:
            tile = before.troughs[action.player][action.keep]
            rounds[-1].setdefault("keep", {})[names[action.player]] = tile
    return rounds


def _card(card):
    return [*reversed(card.pearls), f"({card.points})"]
