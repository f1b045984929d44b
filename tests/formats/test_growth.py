"""``extends``, and keys that are left out while their rule is off, so that old readers cope."""

import json

import pytest

import piggyrules as pr
from tests.playing import message, variant
from tests.samples import DATA

HOUSE_RULES = [
    ("whistle", "head_start", [0, 2]),
    ("whistle", "spare_piglets", False),
    ("whistle", "jump", "next_space"),
    ("pearls", "head_start", [3]),
    ("pearls", "tie_break", "most_cards"),
    ("pearls", "take_turns", True),
]


@pytest.mark.parametrize(("game", "key", "value"), HOUSE_RULES)
def test_a_house_rule_is_written_only_while_it_is_on(game, key, value):
    off, on = pr.builtin_variant(game), variant(game, **{key: value})
    assert key not in pr.to_dict(off)
    assert pr.to_dict(on) == pr.to_dict(off) | {key: value}
    assert f"\n# {key}: " in pr.dump_variant(off)
    assert f"\n{key}: " in pr.dump_variant(on)
    assert f"# {key}" not in pr.dump_variant(on)


@pytest.mark.parametrize("game", ["whistle", "pearls"])
def test_the_comments_of_a_dump_are_valid_keys(game):
    head, _, comments = pr.dump_variant(pr.builtin_variant(game)).partition("# To use")
    keys = [line.removeprefix("# ") for line in comments.splitlines()[1:]]
    assert "head_start: []" in keys
    assert pr.parse_variant(head + "\n".join(keys)) == pr.builtin_variant(game)


@pytest.mark.parametrize("game", ["whistle", "pearls"])
def test_a_key_that_keeps_the_space_of_its_comment_gets_a_plain_cause(game):
    text = pr.dump_variant(pr.builtin_variant(game)).replace("# head_start", " head_start")
    with pytest.raises(pr.VariantError, match=r"does not fit .* check the indent") as caught:
        pr.parse_variant(text)
    assert text.splitlines()[caught.value.line - 1] == " head_start: []"


@pytest.mark.parametrize("path", sorted(DATA.glob("stored/v1/*.json")), ids=lambda path: path.stem)
def test_a_state_of_the_first_release_is_written_as_it_was(path):
    data = json.loads(path.read_text())
    assert json.dumps(pr.to_dict(pr.state_from_dict(data))) == json.dumps(data)


def test_active_is_written_only_while_a_seat_is():
    for name, written in ("pearls", "absent"), ("pearls-turns", 0):
        state = pr.new_game(name, 2)
        assert pr.to_dict(state).get("active", "absent") == written
        assert pr.to_dict(pr.view(state, 1)).get("active", "absent") == written


@pytest.mark.parametrize("name", pr.builtin_variants())
def test_extends_takes_every_key_but_the_name(name):
    assert pr.parse_variant(f"extends: {name.upper()}") == variant(name, name="custom")
    assert "extends" not in pr.dump_variant(pr.parse_variant(f"extends: {name}"))


@pytest.mark.parametrize(
    ("name", "changes"),
    [("pearls-gentle", {"keep": "one"}), ("pearls-turns", {"take_turns": False})],
)
def test_a_key_can_go_back_to_its_standard_value(name, changes):
    data = {"game": "pearls", "extends": name, "name": name, **changes}
    saved = pr.to_dict(pr.new_game(variant(name, **changes), 2))
    assert pr.variant_from_dict(data) == variant(name, **changes)
    assert pr.state_from_dict(saved | {"variant": data}) == pr.state_from_dict(saved)
    assert pr.state_from_dict(saved).setup.variant == variant(name, **changes)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            "game: whistle\nextends: pearls",
            "2: extends: pearls is a variant of pearls, but game is",
        ),
        ("extends: pearl-jokers", "did you mean pearls-jokers?"),
        ("extends: mine.yaml", "1: extends: 'mine.yaml' is not a built-in variant, and no file"),
        ("extends: [pearls]", "extends: expected text, not a list"),
        ("extends: whistle-quick\ntrack: 10", "inherits feed_boxes (from whistle-quick)"),
        ("extend: whistle", "is 'extend' a misspelling?"),
        ("game: whistle\nextend: whistle", "did you mean extends?"),
    ],
)
def test_a_bad_extends_is_refused(text, cause):
    assert cause in message(pr.VariantError, pr.parse_variant, text)


def test_what_could_not_be_read_back_is_not_written():
    huge = variant("whistle", max_cards_per_turn=10**2000)
    for write in pr.to_dict, pr.dump_variant:
        assert message(pr.VariantError, write, huge).startswith("max_cards_per_turn: ")
    many_rounds = pr.new_game("pearls", 2, first_tiles=[[]] * 1001)
    for value in pr.new_game(huge, 2), pr.whistle.Lay(0, -(10**2000)), many_rounds:
        assert message(pr.FormatError, pr.to_dict, value).endswith("could not be read back")
    largest = variant("whistle", max_cards_per_turn=10**2000 - 1)
    assert pr.parse_variant(pr.dump_variant(largest)) == largest


def test_a_result_made_of_lists_is_the_same_as_one_of_tuples():
    assert {pr.Result([0], [4, 2])} == {pr.Result((0,), (4, 2))}
