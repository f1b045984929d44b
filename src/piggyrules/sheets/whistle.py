"""The turns on a sheet of whistle: ``NAME: 3/6 2/2``, each card laid and the number guessed."""

import re
import unicodedata
from typing import Any, NamedTuple

from piggyrules.core.errors import listing, show
from piggyrules.core.game import left_of
from piggyrules.sheets.parts import Part
from piggyrules.sheets.table import Sheet, Table
from piggyrules.whistle.actions import EndTurn, Guess, Lay, Whistle

KEYS = ("turns",)
OPTIONS = ("first_player", "starts", "spares")

_PAIRS = "the card laid and the number guessed, as in 3/6"
_TURN = "a name and the cards of the turn, as in 'Ann: 3/6 2/2'"
# A word processor turns 1/2 into a fraction, which has a slash of its own.
_SLASH = re.compile("[/\u2044]")
_PAIR = re.compile("([0-9]{1,9})/([0-9]{1,9})")
_ASSUMED = "board and cards"


class _Pair(NamedTuple):
    card: int
    guess: int
    part: Part

    def __str__(self) -> str:
        return f"{self.card}/{self.guess}"


class _Turn(NamedTuple):
    seat: int
    pairs: list[_Pair]
    part: Part


def play(sheet: Sheet) -> Table:
    entries = sheet.parts["turns"].entries("a list, with '- ' in front of each turn")
    turns = [_turn(sheet, part.called(f"turn {n}")) for n, part in enumerate(entries, 1)]
    table = Table(sheet.setup(_options(sheet, turns)))
    for turn in turns:
        _play_turn(sheet, table, turn)
    return table


def _turn(sheet: Sheet, part: Part) -> _Turn:
    entries = sheet.players.entries(part, _TURN)
    if not entries:
        raise part.expected(_TURN)
    if len(entries) > 1:
        seat, second = entries[1]
        raise second.slip(f"{sheet.players[seat]}'s turn needs a line of its own, begun with '- '")
    seat, written = entries[0]
    pairs = [pair for word in written.words(_PAIRS) for pair in _pairs(word)]
    if not pairs:
        raise written.expected(_PAIRS)
    return _Turn(seat, pairs, part)


def _pairs(part: Part) -> list[_Pair]:
    if not isinstance(part.data, str):
        raise part.expected(_PAIRS)
    pieces = _SLASH.split("".join(unicodedata.normalize("NFKC", c) for c in part.data))
    pairs = []
    for word in re.findall(r"[^\s,;]+", "/".join(piece.strip() for piece in pieces)):
        if not (match := _PAIR.fullmatch(word)):
            raise part.holding(word).expected(_PAIRS)
        pairs.append(_Pair(int(match[1]), int(match[2]), part))
    return pairs


def _options(sheet: Sheet, turns: list[_Turn]) -> dict[str, Any]:
    """W4: whoever has the first turn is the first player. If the options differ, play will tell."""
    return ({"first_player": turns[0].seat} if turns else {}) | sheet.options


def _play_turn(sheet: Sheet, table: Table, turn: _Turn) -> None:
    """W8: a whistle comes between two cards, and a turn that does not end by itself is ended."""
    players = sheet.players
    _check_not_over(sheet, table, turn.part)
    if turn.seat != table.state.active:
        due, written = players[table.state.active], players[turn.seat]
        why = (
            "turns go clockwise, in the order of players, so one may be missing"
            if table.actions
            else "the option first_player says so"
        )
        raise turn.part.slip(f"it is {due}'s turn, not {written}'s; {why}")
    for before, pair in zip([None, *turn.pairs], turn.pairs, strict=False):
        if before is not None:
            _check_goes_on(sheet, table, before, pair)
            table.play(Whistle(turn.seat), pair.part)
        _check_numbers(sheet, table, pair)
        table.play(Lay(turn.seat, pair.card), pair.part)
        table.play(Guess(left_of(turn.seat, len(players)), pair.guess), pair.part)
    if table.state.phase == "decide":
        table.play(EndTurn(turn.seat), turn.pairs[-1].part)


def _check_not_over(sheet: Sheet, table: Table, part: Part, what: str = "this turn") -> None:
    """W12: nothing follows the winning apple."""
    if table.is_over:
        apples = table.state.apples
        winner = sheet.players[apples.index(max(apples))]
        cause = f"the game is over before {what}, since {winner} has enough apples to win"
        raise part.slip(f"{cause}. {sheet.assumed(_ASSUMED)}")


def _check_goes_on(sheet: Sheet, table: Table, before: _Pair, pair: _Pair) -> None:
    """W8, W9: say why the turn has ended by itself, if it has."""
    variant = table.state.setup.variant
    if before.card == before.guess:
        why = "a right guess ends the turn"
    elif table.state.phase != "lay":
        _check_not_over(sheet, table, pair.part, str(pair))
        return
    elif (most := variant.max_cards_per_turn) is not None and most < len(variant.cards):
        why = f"this variant ends a turn after card number {most} (max_cards_per_turn)"
    else:
        why = "the turn ends when every card has been laid"
    raise pair.part.slip(f"{pair} cannot follow {before}, because {why}")


def _check_numbers(sheet: Sheet, table: Table, pair: _Pair) -> None:
    """W5, W6: both numbers are those of cards, and a card that lies face up is out of the hand."""
    state = table.state
    variant = state.setup.variant
    for number in pair.card, pair.guess:
        if number not in variant.cards:
            cards = listing(variant.cards, "and")
            cause = f"in {pair}, no card shows {show(number)}; the cards are {cards}"
            raise pair.part.slip(f"{cause}. {sheet.assumed(_ASSUMED)}")
    if pair.card in state.revealed:
        raise pair.part.slip(
            f"{sheet.players[state.active]} lays the {pair.card} twice in this turn; "
            "a pair has the card first, and then the guess"
        )
    if pair.guess in state.revealed and not variant.guess_revealed:
        guesser = sheet.players[left_of(state.active, len(sheet.players))]
        raise pair.part.slip(
            f"in {pair}, {guesser} guesses the {pair.guess}, which already lies face up; "
            "this variant does not allow that (guess_revealed)"
        )
