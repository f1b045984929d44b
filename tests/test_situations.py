"""A situation (W16, P18) works wherever a set-up option does, and stays a secret there."""

import csv
import json
import pickle
from functools import cache

import pytest
from jsonschema import Draft202012Validator
from pydantic import TypeAdapter

import piggyrules as pr
from piggyrules import batch, bots, pearls, render
from piggyrules.bots.players.catalog import bots_for
from piggyrules.render.story import story
from piggyrules.sql import Store
from tests.batch.following import WAYS, follow, start_in
from tests.bots.oracle import one_step_value
from tests.playing import GAMES, message, play_out, variant
from tests.situations import odd

EACH = pytest.mark.parametrize(("game", "seed"), [(g, seed) for g in GAMES for seed in range(6)])


@cache
def whole_game(game, seed):
    played = play_out(odd(game, seed), seed)
    return pr.Log(played.states[0].setup, played.actions, result=pr.result(played.states[-1]))


@EACH
def test_logs_and_saved_states_keep_it(game, seed, tmp_path):
    log = whole_game(game, seed)
    with pr.Recorder.create(tmp_path / "recorded.jsonl", log.setup.start()) as recorder:
        step = recorder.apply(log.actions[0])
    assert pr.Match.from_log(pr.read_log(tmp_path / "recorded.jsonl")).state == step.state
    assert pr.state_from_dict(json.loads(json.dumps(pr.to_dict(step.state)))) == step.state
    pr.write_log(log, path := tmp_path / "game.jsonl")
    assert pr.read_log(path) == pickle.loads(pickle.dumps(log)) == log
    header = json.loads(path.read_text(encoding="utf-8").splitlines()[0])
    Draft202012Validator(pr.json_schema("log-line")).validate(header)


@EACH
def test_a_match_and_a_store_rewind_to_it(game, seed, tmp_path):
    log, url = whole_game(game, seed), f"sqlite:///{tmp_path / 'games.db'}"
    first = log.setup.start()
    assert pr.Match.from_log(log).rewind(0).state == first
    with Store(url) as store:
        id = store.add(log)
    with Store(url) as store:
        assert store.load(id).log == log
        store.rewind(id, 0)
        update = store.update(id, 0)
    assert update.view == pr.view(first, 0)
    adapter = TypeAdapter(pr.Update)
    assert json.loads(adapter.dump_json(update)) == pr.to_dict(update)


def test_the_largest_situation_fits_into_a_store(tmp_path):
    colors = [letter * 24 for letter in "abcdefghijkl"]
    rules = variant(
        "pearls",
        colors=colors,
        joker="z" * 24,
        cards_in_play={8: 200},
        tiles=[pearls.TileEntry(["z" * 24] * 4, 500)],
        cards=[pearls.CardEntry(colors, 1000, 200)],
    )
    first = pr.start_from(pr.apply(pr.new_game(rules, 8), pearls.Dig(0, 0))[0])
    url = f"sqlite:///{tmp_path / 'games.db'}"
    with Store(url) as store:
        id = store.create(first)
    with Store(url) as store:
        assert store.play(id, pearls.Stow(0)).state.setup == first.setup


def test_what_begins_a_game_refuses_a_later_state_and_names_start_from(tmp_path):
    later, _ = pr.apply(pr.new_game("whistle", 2), pr.whistle.Lay(0, 3))
    with Store(f"sqlite:///{tmp_path / 'games.db'}") as store:
        for begin in pr.Match.start, store.create, lambda s: pr.Recorder.create(tmp_path / "g", s):
            assert "start_from(state)" in message(pr.SetupError, begin, later)


@EACH
def test_a_replay_says_so_and_shows_the_first_table(game, seed):
    log = whole_game(game, seed)
    first = pr.view(log.setup.start(), None)
    for language, said in ("en", "began in the middle"), ("de", "mittendrin begonnen"):
        text = "\n".join(story(log, "all", 3, language))
        assert said in text
        assert text.index(render.to_text(first, language=language)) < text.index("\n1. ")
        assert said in render.to_html(log, upto=3, language=language)


def test_no_other_replay_says_so():
    log = pr.Log(pr.new_game("whistle", 2).setup, ())
    assert "middle." not in render.to_html(log) + "".join(story(log, "all", None))


@EACH
def test_every_bot_plays_it_out_in_every_seat_and_the_game_is_reviewed(game, seed, tmp_path):
    setup = odd(game, seed).setup
    for bot in bots_for(setup):
        seats, folder = [bot] + ["smart"] * (setup.players - 1), tmp_path / bot
        given = {"options": setup.options, "logs": folder, "rows": f"{folder}.csv"}
        report = bots.simulate(setup.variant, seats, games=2, seed=1, rotate=True, **given)
        assert report.unfinished == 0 or (setup.variant.game == "pearls" and bot == "random")
        with open(f"{folder}.csv", encoding="utf-8") as rows:
            for row, path in zip(csv.DictReader(rows), sorted(folder.iterdir()), strict=True):
                log = pr.read_log(path)
                assert (log.setup.options, len(log.actions)) == (setup.options, int(row["moves"]))
    assert bots.review(log).result == log.result


@pytest.mark.parametrize("seed", range(6))
def test_a_race_is_solved_and_reviewed_from_there_whatever_was_solved_before(seed):
    first = odd("whistle", seed, players=2)
    rules, own = first.setup.variant, bots.solve(first)
    bots.review(pr.Log(pr.new_game(rules, 2).setup, ()))  # That solution is then in the cache.
    played = play_out(first, seed)
    review = bots.review(pr.Log(first.setup, played.actions))
    chances = [review.start, *(move.chance for move in review.moves)]
    assert chances == pytest.approx([own.value(state) for state in played.states])
    assert review.start + review.skill + review.luck == pytest.approx(review.end)
    for state in [state for state in played.states if state.phase in ("lay", "decide")][:2]:
        assert own.value(state) == pytest.approx(one_step_value(state, own.value))


def test_the_end_of_a_race_that_is_too_large_to_solve_can_be_solved():
    long = variant("whistle", track=600, feed_boxes=[0, 300], cards=[1, 2, 3])
    assert "too large" in bots.review(pr.Log(pr.new_game(long, 2).setup, ())).unsolved
    options = {"situation": {"positions": [594, 293], "apples": [3, 3]}}
    assert 0 < bots.review(pr.Log(pr.new_game(long, 2, **options).setup, ())).start < 1
    report = bots.simulate(long, ["perfect", "smart"], games=2, seed=1, options=options)
    assert report.unfinished == 0


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("seed", range(3))
def test_a_batch_follows_the_reducer_and_restarts_there(seed, way):
    first = odd("whistle", seed)
    assert batch.start(first, 2).state(1) == first
    follow(start_in(way, first, 3, most_boards=3000), first, seed, steps=25, restart=True)


def all_that_reaches_seat_1(first, folder):
    """Before the first move, and so before any hidden card is turned over."""
    log, match, view = pr.Log(first.setup, ()), pr.Match.start(first), pr.view(first, 1)
    folder.mkdir()
    with Store(f"sqlite:///{folder / 'games.db'}") as store:
        stored = store.update(store.create(first), 1)
    with pytest.raises(pr.IllegalAction) as refusal:
        match.play(pr.whistle.Lay(0, 1) if first.game == "whistle" else pearls.Claim(1, 9))
    seats = [
        bots.Seat(bot, first.setup, 1, seed=n) for bot in bots_for(log.setup) for n in range(9)
    ]
    report = bots.simulate(
        first.setup.variant,
        ["random", "random"],
        games=1,
        seed=1,
        max_moves=1,
        rows=folder / "rows.csv",
        options=first.setup.options,
    )
    return [
        *map(repr, [first, first.setup, first.setup.options, log, match, view, refusal.value]),
        *map(pr.to_dict, [view, match.update(1), stored, report]),
        *(render.to_html(log, viewer=viewer) for viewer in (1, None)),
        *story(log, 1, None),
        render.to_svg(view),
        render.prompt(view),
        [seat.act(first) for seat in seats],
        (folder / "rows.csv").read_bytes(),
    ]


def hiding(game, which):
    """Situations that differ only in what seat 1 may not know."""
    if game == "whistle":
        rules = variant("whistle-quick", track=8, feed_boxes=[0, 4], cards=[1, 2, 3])
        return pr.new_game(rules, 2, situation={"revealed": [1], "laid": 2 + which})
    cards = [*dict.fromkeys(pr.builtin_variant("pearls").all_cards)]
    shown, hidden = cards[:4], cards[6 + 7 * which :][:7]
    beneath = cards[4 + which]  # Both are worth a point, since a row has the scores.
    piles = [[shown[0], hidden[0]], [shown[1]], [shown[2]]]
    situation = {"piles": piles, "stacks": [[shown[3], beneath], []], "draw_pile": hidden[1:]}
    return pr.new_game("pearls", 2, seed=1, situation=situation)


@pytest.mark.parametrize("game", GAMES)
def test_a_hidden_card_changes_nothing_that_reaches_another_player(game, tmp_path):
    one, other = hiding(game, 0), hiding(game, 1)
    assert pr.to_dict(one) != pr.to_dict(other)
    told = all_that_reaches_seat_1(one, tmp_path / "one")
    assert told == all_that_reaches_seat_1(other, tmp_path / "other")
