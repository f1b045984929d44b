"""The turns on a sheet of whistle: ``NAME: 3/6 2/2``, each card laid and the number guessed.

The reducer decides what may be played. This module only puts a refusal in the sheet's terms.
"""

import re
import unicodedata
from functools import partial
from typing import Any, NamedTuple

from piggyrules import engine
from piggyrules.core.errors import IllegalAction, listing, show
from piggyrules.sheets.cells import Cell
from piggyrules.sheets.players import AND
from piggyrules.sheets.sheet import Reenactment, Sheet, SheetReader
from piggyrules.sheets.situation import WrittenSituation, face_down, plain
from piggyrules.whistle.actions import EndTurn, Guess, Lay, Whistle

_PAIRS = "the card laid and the number guessed, as in 3/6"
_TURN = "a name and the cards of the turn, as in 'Ann: 3/6 2/2'"
# A word processor turns 1/2 into a fraction, which has a slash of its own.
_SLASH = re.compile("[/:\u2044]")
_PAIR = re.compile("([0-9]{1,9})/([0-9]{1,9})")
_ASSUMED = "board and cards"


class _Pair(NamedTuple):
    card: int
    guess: int
    cell: Cell

    def __str__(self) -> str:
        return f"{self.card}/{self.guess}"


class _WrittenTurn(NamedTuple):
    seat: int
    pairs: list[_Pair]
    cell: Cell


def _play(sheet: Sheet) -> Reenactment:
    entries = sheet.cells["turns"].entries("a list, with '- ' in front of each turn")
    turns = [_turn(sheet, cell.called(f"turn {n}")) for n, cell in enumerate(entries, 1)]
    options = {"situation": _situation(sheet)} | sheet.options
    # W4: whoever has the first turn is the first player. If the options differ, play will tell.
    if turns and "active" not in options["situation"]:
        options.setdefault("first_player", turns[0].seat)
    game = sheet.begin(options)
    if turns and game.state.phase == "decide":  # W16: the first line shows what was decided.
        seat = game.state.active
        game.play(Whistle(seat) if turns[0].seat == seat else EndTurn(seat), turns[0].cell)
    for turn in turns:
        _play_turn(sheet, game, turn)
    return game


def _situation(sheet: Sheet) -> dict[str, Any]:
    written, usual = WrittenSituation(sheet), sheet.begin(sheet.options).state
    what = "a whole number for each player, as in {Ann: 3, Ben: 2}"
    number = partial(face_down, partial(plain, int), what=what)
    return written.read(
        {
            "active": written.seat,
            "positions": written.by_seat(number, usual.positions, "9"),
            "apples": written.by_seat(number, usual.apples, "2"),
        }
    )


def _turn(sheet: Sheet, cell: Cell) -> _WrittenTurn:
    if not (entries := sheet.players.entries(cell, _TURN)):
        raise cell.expected(_TURN)
    (seat, written), *others = entries.items()
    for other, second in others:
        raise second.slip(f"{sheet.players[other]}'s turn needs a line of its own, begun with '- '")
    if not (pairs := [pair for word in written.words(_PAIRS) for pair in _pairs(word)]):
        raise written.expected(_PAIRS)
    return _WrittenTurn(seat, pairs, cell)


def _pairs(cell: Cell) -> list[_Pair]:
    if not isinstance(cell.data, str):
        raise cell.expected(_PAIRS)
    pieces = _SLASH.split("".join(unicodedata.normalize("NFKC", c) for c in cell.data))
    pairs = []
    for word in re.findall(r"[^\s,;.]+", AND.sub(" ", "/".join(map(str.strip, pieces)))):
        if not (match := _PAIR.fullmatch(word)):
            raise cell.holding(word).expected(_PAIRS)
        pairs.append(_Pair(int(match[1]), int(match[2]), cell))
    return pairs


def _play_turn(sheet: Sheet, game: Reenactment, turn: _WrittenTurn) -> None:
    """W8: a whistle comes between two cards, and a turn that does not end by itself is ended."""
    _check_not_over(sheet, game, turn.cell, "this turn")
    if turn.seat != game.state.active:
        due, written = sheet.players[game.state.active], sheet.players[turn.seat]
        why = "turns go clockwise, in the order of players, so one may be missing"
        if not game.actions:
            is_active = "active" in game.state.setup.options.get("situation", ())
            why = f"the option {'situation' if is_active else 'first_player'} says so"
        raise turn.cell.slip(f"it is {due}'s turn, not {written}'s; {why}")
    for before, pair in zip([None, *turn.pairs], turn.pairs, strict=False):
        if before is not None:
            _check_goes_on(sheet, game, before, pair)
            game.play(Whistle(turn.seat), pair.cell)
        if game.state.laid not in (None, pair.card):
            raise pair.cell.slip("the first pair must have the card that is laid in the situation")
        try:
            if game.state.laid is None:
                game.play(Lay(turn.seat, pair.card), pair.cell)
            game.play(Guess(engine.to_act(game.state)[0], pair.guess), pair.cell)
        except IllegalAction as refusal:
            raise pair.cell.slip(_why_refused(sheet, game, pair) or str(refusal)) from None
    if game.state.phase == "decide":
        game.play(EndTurn(turn.seat), turn.pairs[-1].cell)


def _check_not_over(sheet: Sheet, game: Reenactment, cell: Cell, what: str) -> None:
    if result := engine.result(game.state):
        winner = sheet.players.group(result.winners)
        cause = f"the game is over before {what}, since {winner} has enough apples to win"
        raise cell.slip(f"{cause}. {sheet.assumed(_ASSUMED)}")


def _check_goes_on(sheet: Sheet, game: Reenactment, before: _Pair, pair: _Pair) -> None:
    _check_not_over(sheet, game, pair.cell, str(pair))
    if game.state.phase == "decide":
        return
    variant = game.state.setup.variant
    if before.card == before.guess:
        why = "a right guess ends the turn"
    elif (most := variant.max_cards_per_turn) is not None and most < len(variant.cards):
        why = f"this variant ends a turn after card number {most} (max_cards_per_turn)"
    else:
        why = "the turn ends when every card has been laid"
    raise pair.cell.slip(f"{pair} cannot follow {before}, because {why}")


def _why_refused(sheet: Sheet, game: Reenactment, pair: _Pair) -> str | None:
    state, name = game.state, sheet.players[engine.to_act(game.state)[0]]
    number, cards = pair.card if state.phase == "lay" else pair.guess, state.setup.variant.cards
    if number not in cards:
        cause = f"in {pair}, no card shows {show(number)}; the cards are {listing(cards, 'and')}"
        return f"{cause}. {sheet.assumed(_ASSUMED)}"
    if number not in state.revealed:
        return None
    if state.phase == "lay":
        order = "a pair has the card first, and then the guess"
        return f"{name} lays the {number} twice in this turn; {order}"
    rule = "this variant does not allow that (guess_revealed)"
    return f"in {pair}, {name} guesses the {number}, which already lies face up; {rule}"


PART = SheetReader(("turns",), ("first_player", "starts", "spares", "situation"), _play, ("turns",))
