import html

import attrs
import pytest

import piggyrules as pr
from piggyrules.core.known_keys import KnownKeys
from piggyrules.pearls import Dig, PutBack
from piggyrules.render import explain, prompt, summary, tell, to_html, to_svg, to_text
from piggyrules.render import pearls as render_pearls
from piggyrules.render import whistle as render_whistle
from piggyrules.render.story import story
from tests.playing import message, play, variant
from tests.render.extremes import labels

NAMES = ["Ann", "Ben"]


def everywhere(state):
    """The story, the table, the picture and the page of a game that has not begun."""
    log, view = pr.Log(state.setup, [], names=NAMES), pr.view(state, None)
    return [
        " ".join(story(log, None, None)).partition("The table after")[0],
        to_text(view, names=NAMES),
        " ".join(labels(to_svg(view, names=NAMES))),
        html.unescape(to_html(log).partition("<details>")[2].partition("</details>")[0]),
    ]


@pytest.mark.parametrize(
    ("game", "rule", "said"),
    [
        ("whistle", {"head_start": [0, 1, 2]}, "Ben has a head start of 1 apple."),
        ("whistle", {"spare_piglets": False}, "The spare piglets stay out of the game."),
        ("whistle", {"jump": "next_space"}, "from a taken space to the next one."),
        ("pearls", {"head_start": [3]}, "Ann has a head start of 3 points."),
        ("pearls", {"tie_break": "most_cards"}, "In a tie, the most cards win."),
        ("pearls", {"take_turns": True}, "Putting a tile back passes the turn."),
    ],
)
def test_a_house_rule_is_stated_everywhere_if_it_is_in_play(game, rule, said):
    assert all(said in text for text in everywhere(pr.new_game(variant(game, **rule), 2)))
    assert not any(said in text for text in everywhere(pr.new_game(game, 2)))


def test_p16_the_picture_says_whose_turn_it_is():
    state, events = play(pr.new_game("pearls-turns", 2), Dig(0, 0), PutBack(0))
    shown = labels(to_svg(pr.view(state, None), names=NAMES, events=events))
    assert "Round 1: it is Ben's turn." in shown
    assert shown.index("to play") > shown.index("Ben")


@pytest.mark.parametrize("viewer", [0, 1, None])
def test_p17_no_story_or_page_depends_on_the_hidden_part_of_a_given_deal(viewer):
    cards = list(dict.fromkeys(pr.builtin_variant("pearls").all_cards))

    def shown(next_card, next_tile):
        deal = {"first_cards": [*cards[:3], next_card], "first_tiles": [[["red"], next_tile]]}
        log = pr.Log(pr.new_game("pearls", 2, seed=1, **deal).setup, [Dig(0, 0)])
        return to_html(log, viewer=viewer), list(story(log, viewer, None))

    assert shown(cards[3], ["blue"]) == shown(cards[4], [])


@pytest.mark.parametrize(
    ("part", "key", "value"),
    [(render_whistle, "jump", "next_space"), (render_pearls, "take_turns", True)],
)
def test_nothing_is_said_or_drawn_under_a_key_that_the_words_do_not_know(
    monkeypatch, part, key, value
):
    known = part.KNOWN_KEYS
    older = KnownKeys(known.who, known.variant, " ".join(set(known.keys) - {key}))
    monkeypatch.setattr(known, "check", older.check)
    rules = variant(known.variant.game, **{key: value})
    state = pr.new_game(rules, 2)
    view, log = pr.view(state, 0), pr.Log(state.setup, [])
    with pytest.raises(pr.IllegalAction) as refused:
        pr.apply(state, attrs.evolve(view.legal_actions[0], player=9))
    for function, *args in [
        (summary, rules),
        (prompt, view),
        (explain, refused.value, view),
        (tell, (), view),
        (to_text, view),
        (to_svg, view),
        (to_html, log),
        (list, story(log, None, None)),
    ]:
        assert f"cannot follow the rule {key}" in message(pr.SetupError, function, *args)
    assert summary(known.variant.game)
