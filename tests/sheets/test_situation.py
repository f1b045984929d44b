"""A sheet can begin in a situation (W16, P18), and goes on from there."""

import json

import pytest

import piggyrules as pr
from piggyrules import pearls
from piggyrules.whistle import EndTurn, Guess, Lay, Whistle
from tests.playing import play_out
from tests.samples import DATA, states_of
from tests.sheets.sheets import edited, events_of, outline, read, slip, write_down
from tests.sheets.test_schema import is_valid
from tests.situations import odd

RACE, SEARCH = (
    (DATA / "stored" / "situations" / f"{game}-sheet.yaml").read_text(encoding="utf-8")
    for game in ("whistle", "pearls")
)
DISPLAY = "display: [blue+red+red, green+green+purple+purple, blue+green+yellow]"
PILES = "piles: [blue+red+red, [green+green+purple+purple], [[blue, green, yellow]]]"


def race(situation, turns="", players="Ann, Ben"):
    options = f"options: {{situation: {{{situation}}}}}"
    return f"variant: whistle\nplayers: [{players}]\n{options}\nturns: [{turns}]"


def search(line):
    return edited(SEARCH, "    round: 9\n", f"    round: 9\n    {line}\n")


def test_w16_places_and_apples_are_enough_and_the_first_turn_says_who_is_active():
    situation = {"positions": [9, 20], "apples": [3, 2]}
    assert read(RACE).setup == pr.new_game("whistle", 2, first_player=1, situation=situation).setup
    assert is_valid(RACE)


@pytest.mark.parametrize(
    ("text", "key"), [(RACE, "turns:"), (SEARCH, "rounds:")], ids=["W16", "P18"]
)
def test_a_table_as_it_stands_needs_no_turn_or_round(text, key):
    table = text.partition(key)[0]
    assert read(table) == read(table + key)
    assert is_valid(table)


@pytest.mark.parametrize("typed", ["[9, 20]", "9, 20", "{ben: 20, ANN: 9}", "{Ann:9, Ben:20}"])
def test_w16_a_value_for_each_seat_is_by_name_or_in_order(typed):
    assert read(edited(RACE, "{Ann: 9, Ben: 20}", typed)) == read(RACE)


def test_w16_whoever_is_not_named_is_as_in_a_new_race():
    first = read(race("positions: {Ann: 9}, apples: {Ben: 1}, active: Ben")).setup.start()
    assert (first.positions, first.apples, first.active) == ((9, 12), (0, 1), 1)
    assert read(race("")) == read("variant: whistle\nplayers: [Ann, Ben]\nturns: []")


def test_w16_a_number_is_a_seat_unless_it_is_a_name():
    assert read(race("active: 1")).setup.start().active == 1
    assert read(race("active: 1", players="1, 2")).setup.start().active == 0


@pytest.mark.parametrize(
    ("situation", "turns", "moves"),
    [
        ("laid: 3", "Ben: 3/3", [Guess(0, 3)]),
        ("revealed: [1]", "Ann: 3/3", [Lay(0, 3), Guess(1, 3)]),
        ("phase: decide, revealed: 1", "Ben: 3/3", [Whistle(1), Lay(1, 3), Guess(0, 3)]),
        (
            "phase: decide, revealed: 1, active: Ann",
            "Ben: 3/3",
            [EndTurn(0), Lay(1, 3), Guess(0, 3)],
        ),
    ],
)
def test_w16_a_turn_that_is_under_way_goes_on(situation, turns, moves):
    assert list(read(race(situation, turns)).actions) == moves


def test_p18_the_cards_on_the_sheet_take_the_places_of_nulls():
    log = read(SEARCH)
    first = log.setup.start()
    assert (first.round, first.troughs) == (9, ((), (("green", "purple"),)))
    assert [card.pearls for card in first.draw_pile] == [("red", "red", "yellow", "yellow")]
    assert log.result is not None
    without_display = edited(search(PILES), DISPLAY, "")
    assert read(search(PILES)) == read(without_display) == log
    assert is_valid(SEARCH)
    assert is_valid(without_display)
    assert not is_valid("{variant: pearls, players: [Ann, Ben], rounds: []}")


def test_p18_between_rounds_a_tile_is_kept_if_the_next_round_has_it():
    log = read(search("phase: tidy\n    waiting: Ann and Ben\n    may_keep: [Ben]"))
    assert log.actions[:2] == (pearls.Ready(0), pearls.Ready(1, 0))


@pytest.mark.parametrize("seed", range(16))
def test_p18_any_search_can_be_written_down_from_its_situation(seed):
    played = play_out(odd("pearls", seed), seed, whim=0)
    first, names = played.states[0], ["Ann", "Ben", "Cleo"][: played.states[0].setup.players]
    skip = len(first.waiting)  # A sheet does not show who got ready before its first round.
    sheet = write_down(played.states[skip:], played.actions[skip:], names)

    def cards(pile):
        return [f"{'+'.join(card.pearls)} ({card.points})" for card in pile]

    situation = {
        **{key: getattr(first, key) for key in ("phase", "round", "held", "may_keep", "active")},
        "heap": [tile and "+".join(tile) if tile != () else "mud" for tile in first.heap],
        "troughs": dict(zip(names, first.troughs, strict=True)),
        "waiting": [names[seat] for seat in first.waiting],
        "piles": [*map(cards, first.piles)],
        "draw_pile": cards(first.draw_pile),
        "stacks": dict(zip(names, map(cards, first.stacks), strict=True)),
    }
    situation = {key: value for key, value in situation.items() if value is not None}
    log = read(text := json.dumps(sheet | {"options": {"situation": situation}}))
    assert outline(events_of(log)) == outline(sum(played.events, ()))
    assert pr.view(states_of(log)[0], 0) == pr.view(first, 0)
    assert is_valid(text)


def test_p16_a_claimer_who_holds_a_tile_leaves_the_others_one_to_pass_the_turn_with():
    log = read("""
variant:
  {game: pearls, take_turns: true, display: 1, cards_in_play: {2: 1}, colors: [red, blue],
   tiles: [red, blue], cards: [{pearls: [red], points: 1}]}
players: [Ann, Ben]
options: {situation: {heap: [red, blue], held: {Ann: 0}}}
display: [red]
rounds:
- troughs: {Ann: [red], Ben: [blue]}
  claim: {Ann: red}
""")
    assert log.result.winners == (0,)
    assert states_of(log)[-2].troughs == ((("red",),), (("blue",),))


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (edited(RACE, "Ben: 20", "Ben: 9"), 3, "space 9"),
        (edited(RACE, "Ben: 20", "Bem: 20"), 5, "did you mean Ben?"),
        (edited(RACE, "Ben: 2}", "Ben: two}"), 6, "apples: expected a whole number"),
        (edited(RACE, "apples", "aples"), 6, "did you mean apples?"),
        (edited(RACE, "options:\n  situation", "situation"), 3, "write 'options: {situation"),
        (race("active: Ben", "Ann: 3/3"), 4, "the option situation says so"),
        (race("laid: 5", "Ann: 3/3"), 4, "the card that is laid in the situation"),
        (race("apples: Ann 3"), 3, "for each player, as in {Ann: 3, Ben: 2}"),
        (race("laid 5").replace("{situation: {laid 5}}", "situation laid 5"), 3, "a mapping"),
        (race("laid: 5x"), 3, "laid: expected a whole number"),
        (search("draw_pile: [purple+purple+hush]"), 6, "entry 1: expected null or a card"),
        (race("laid: 1, 5"), 3, "unknown key; expected phase"),
        (edited(SEARCH, "{Ann: [null, null, null, null],", "{Ann: null, hush,"), 7, "each name"),
        (
            edited(race("laid: 5"), "{situation: {laid: 5}}", "[situation: {laid: 5}]"),
            3,
            "a mapping",
        ),
        (search("draw_pile: {hush: 5}"), 6, "draw_pile: expected a list"),
        (search("draw_pile: {hush: 1, hush: 2}"), 6, "duplicate key"),
        (search("heap: [mud, hush]"), 6, "entry 2: expected null, mud or a tile"),
        (search("draw_pile: [blue+blue+purple]"), 13, "round 9: this card cannot be dealt"),
        (search("piles: [blue+green+yellow, null, null]"), 9, "on top of this pile"),
        (search("piles: [null, null]"), 3, "one entry a slot"),
        (edited(search("piles: [null, null, null]"), DISPLAY, ""), 3, "list the cards on show"),
        (edited(SEARCH, "blue], Ben: [green+purple]", "blue]"), 10, "purple in the situation"),
    ],
    ids=lambda value: "sheet" if len(str(value)) > 50 else value,
)
def test_a_slip_gets_its_line_and_quotes_no_hidden_card(text, line, cause):
    found, said = slip(text)
    assert (found, cause in said) == (line, True), said
    assert not any(hidden in said for hidden in ("hush", "5", "blue+blue+purple"))
