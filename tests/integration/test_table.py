"""The example table, over real WebSockets."""

import ast
import json
import re
import shutil
import signal
import subprocess
import sys
from uuid import uuid4
from xml.etree import ElementTree

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

import piggyrules as pr
from piggyrules import bots, pearls, render, whistle
from tests.integration.table_server import SCRIPT, collecting, serving
from tests.playing import play_out

DIG = {"action": "dig", "player": 0, "spot": 0}
UNTOLD = pearls.TileDug, pearls.TilePutBack, pearls.CardDealt
STORED = SCRIPT.parents[2] / "tests" / "data" / "stored" / "table"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("table")) as server:
        yield server


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.recv(timeout=20)
    return closed.value.rcvd.code


def shapes(picture):
    return [(element.tag, element.attrib, element.text) for element in picture.iter()]


def test_it_uses_only_the_public_api():
    modules = {"pr": pr, "bots": bots, "pearls": pearls, "render": render}
    for path in SCRIPT.parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.ImportFrom(module=module):
                    assert not module.startswith("piggyrules.")
                case ast.Attribute(ast.Name(name), attribute) if name in modules:
                    assert attribute in modules[name].__all__


@pytest.mark.parametrize("variant", ["whistle-quick", "pearls", "pearls-turns"])
def test_each_link_gets_just_its_view_and_events_through_a_whole_game(server, variant):
    first = pr.new_game(variant, 2, seed=1)
    played = play_out(first, 1, whim=0)
    skipped = max(0, len(played.actions) - 40)
    links = server.new_game(variant, actions=played.actions[:skipped])
    links[1] += "?language=de"
    with server.client(links[0]) as a, server.client(links[1]) as b, server.client(links[2]) as c:
        for number in range(skipped, len(played.actions)):
            action, state = played.actions[number], played.states[number + 1]
            (a, b)[action.player].send(action)
            guesses = [
                made for made in played.events[: number + 1] if type(made[0]) is whistle.Guessed
            ]
            guess = guesses[-1] if guesses else ()
            for seat, client in (0, a), (1, b), (None, c):
                message, view = client.catch_up(number + 1), pr.view(state, seat)
                events = pr.redact(played.events[number], seat)
                words = {"names": ["Ann", "Ben"], "language": "de" if seat == 1 else "en"}
                if news := state.phase != "search" or isinstance(action, pearls.Ready):
                    told = [event for event in events if not isinstance(event, UNTOLD)]
                expected = {
                    "moves": number + 1,
                    "version": number + 1,
                    "reset": False,
                    "yours": seat == action.player,
                    "bots": [],
                    "to_act": [*pr.to_act(state)],
                    "news": news,
                    "prompt": render.prompt(view, **words),
                    "view": pr.to_dict(view),
                    "events": [pr.to_dict(event) for event in events],
                    "story": [*render.tell(told if news else events, view, **words)],
                    "present": [True, True],
                    "text": render.to_text(view, **words),
                    "awaited": [],
                    "overdue": [],
                    "in_next_game": [],
                    **{key: message[key] for key in ("seconds_left", "note", "svg", "to_keep")},
                }
                assert set(message["note"] or ()) <= {"seat", "outcome", "card"}
                assert any(
                    message["svg"] == render.to_svg(view, events=shown, **words)
                    for shown in [(), guess, guess[1:]]
                )
                assert message == expected
    log = server.log(links[0])
    assert (list(log.actions), log.result) == (played.actions, pr.result(played.states[-1]))


def test_links_and_seeds_are_long_and_new_and_reach_no_other_client(server):
    links, others = server.new_game("pearls"), server.new_game("pearls")
    secrets = [link.rpartition("/")[2] for link in links + others]
    secrets += [server.log(links[0]).setup.seed, server.log(others[0]).setup.seed]
    assert len(set(secrets)) == 8
    assert min(map(len, secrets)) >= 22
    with server.client(links[0]) as ann:
        assert not any(secret in json.dumps(ann.heard) for secret in secrets)


def test_a_wrong_link_leads_nowhere(server):
    link, other = server.new_game("whistle")[0], server.new_game("whistle")[0]
    game, _, key = link.rpartition("/")
    no_game = f"/play/00000000-0000-0000-0000-000000000000/{key}"
    for wrong in link[:-1], f"{game}/%C3%BC", f"{game}/{other.rpartition('/')[2]}", no_game:
        with server.socket(wrong) as socket:
            assert close_code(socket) == 4404


def test_a_link_moves_only_its_own_seat(server):
    links = server.new_game("pearls")
    for link in links[1:]:
        with server.client(link) as client:
            client.send(pearls.Claim(0, 0))
            assert client.error()["error"] == "this link is not for that seat"
    assert server.log(links[0]).actions == ()


def test_of_two_right_claims_one_wins_and_the_other_costs_nothing(server):
    before = collecting(0, 1)
    links = server.new_game("pearls", actions=before)
    with server.client(links[0]) as ann, server.client(links[1]) as ben:
        ann.send(pearls.Claim(0, 0))
        ben.send(pearls.Claim(1, 0))
        claimed = ann.catch_up(len(before) + 1)["events"][0]
        winner = claimed["player"]
        assert claimed["correct"]
        assert (ann, ben)[1 - winner].error()["code"] == "wrong_phase"
        assert ann.view["stack_sizes"] == [winner == 0, winner == 1]
    assert server.log(links[0]).actions == (*before, pearls.Claim(winner, 0))


@pytest.mark.parametrize("old_page", [False, True])
def test_an_absent_player_is_made_ready_and_their_late_claim_costs_no_card(tmp_path, old_page):
    before = [*collecting(1), pearls.Claim(1, 0), pearls.Ready(0), pearls.Ready(1)]
    late = {"round": 2} if old_page else {"seen": len(before)}
    timely = {"round": 3} if old_page else {"seen": len(before) + 3}
    with serving(tmp_path, timeout=0.3) as server:
        links = server.new_game("pearls", actions=before)
        with server.client(links[0]) as ann, server.client(links[1]) as ben:
            ann.send(pearls.Claim(0, 1))
            assert 0 < ann.catch_up(len(before) + 1)["seconds_left"] <= 0.3
            ann.catch_up(len(before) + 3)
            assert (ann.view["round"], ann.latest["seconds_left"]) == (3, None)

            ben.send(pearls.Claim(1, 0), **late)
            assert ben.error()["code"] == "stale"
            assert (ben.view["round"], ben.view["stack_sizes"]) == (3, [0, 1])
            assert server.log(links[0]).actions[-2:] == (pearls.Ready(0), pearls.Ready(1))

            # The same claim, meant for this round, does cost the card. The clock runs again.
            ben.send(pearls.Claim(1, 0), **timely)
            ben.catch_up(len(before) + 6)
            assert (ben.view["round"], ben.view["stack_sizes"]) == (4, [0, 0])


def test_the_time_out_stops_when_all_are_ready_and_starts_anew(server):
    links = server.new_game("pearls", actions=[pearls.Claim(0, 0), pearls.Ready(0)])
    with server.client(links[1]) as ben:
        with server.client(links[0]) as ann:
            assert ann.latest["seconds_left"] < ben.latest["seconds_left"], "joining wins no time"
        ben.send(pearls.Ready(1))
        assert ben.catch_up(3)["seconds_left"] is None
        ben.send(pearls.Claim(1, 0))
        assert ben.catch_up(4)["seconds_left"] > 59


def test_a_player_who_looks_away_keeps_the_time_that_was_promised(server):
    links = server.new_game("pearls", actions=[*collecting(0, 1), pearls.Claim(0, 0)])
    with server.client(links[0]) as ann:
        ann.send(pearls.Ready(0))
        alone = ann.catch_up(ann.latest["moves"] + 1)
        assert (alone["seconds_left"] > 30, alone["overdue"]) == (True, [1])


def test_the_story_tells_what_a_time_out_cost_even_after_a_restart(tmp_path):
    before = [*collecting(0, 1), pearls.Claim(0, 0)]
    with serving(tmp_path, timeout=0.1) as server:
        links = server.new_game("pearls", actions=before)
        with server.client(links[2]) as spectator:
            spectator.catch_up(len(before) + 2)
        server.kill()
        server.start()
        with server.client(links[1]) as ben:
            told = [(n["seat"], n.get("by"), n.get("lost_tile")) for n in ben.heard[0]["notes"]]
    assert told == [(0, None, None), (0, "clock", False), (1, "clock", True)]


def test_a_bot_can_play_for_an_open_page_after_a_wait_and_until_a_sign_of_life(server, tmp_path):
    links = server.new_game("whistle")
    with server.client(links[0]), server.client(links[1]) as ben:
        answer = ben.ask(bot=0)
        assert (answer["overdue"], answer["bots"]) == ([], [])
    with serving(tmp_path, timeout=0.1) as hasty:
        links = hasty.new_game("whistle")
        with hasty.client(links[0]) as ann, hasty.client(links[1]) as ben:
            while not ben.latest["overdue"]:
                ben.until(lambda _: True)
            assert ben.ask(bot=0)["bots"] == [0]
            assert ben.catch_up(1)["note"] == {"seat": 0, "outcome": False, "by": "bot"}
            ann.socket.send(json.dumps({"here": True}))
            ben.until(lambda message: message["bots"] == [])
    assert hasty.log(links[0]).move_meta == {1: {"by": "bot"}}


def test_the_story_says_once_that_a_bot_digs_for_somebody_and_not_where(server):
    links = server.new_game("pearls", actions=[pearls.Dig(0, 0)])
    with server.client(links[0]) as ann:
        ann.ask(bot=1)
        first, second = ann.catch_up(2), ann.catch_up(3)
    assert (first["note"]["by"], first["story"], second["note"]) == ("bot", [], None)


def test_each_search_waits_for_everybody_and_bots_wait_for_a_person(server):
    before = [pearls.Claim(0, 0), *map(pearls.Ready, range(3))]
    links = server.new_game("pearls", ["Ann", "Ben", "Robo"], before, bots=[2])
    with server.client(links[0]) as ann:
        assert (ann.latest["awaited"], ann.latest["overdue"]) == ([1], [1])
        with server.client(links[1] + "?here=no") as ben:
            assert (ben.latest["awaited"], ben.latest["overdue"]) == ([1], [])
            assert ben.ask(here=True)["awaited"] == []
            with pytest.raises(TimeoutError):
                ben.socket.recv(timeout=0.5)
            ann.send(pearls.Dig(0, 0))
            assert ann.catch_up(6)["events"][0]["player"] == 2
            assert "by" not in str(server.log(links[0]).move_meta), "it is the bot's own seat"


def test_a_lower_level_takes_longer_for_a_move(tmp_path):
    with serving(tmp_path, bot_pause=0.2) as server:
        before = [pearls.Claim(0, 0)]
        links = server.new_game("pearls", actions=before, bots=[0, 1], levels=["beginner", "smart"])
        with server.client(links[2]) as spectator:
            spectator.catch_up(3)
    assert server.log(links[0]).actions[1:3] == (pearls.Ready(1), pearls.Ready(0))


@pytest.mark.parametrize("game", ["whistle", "pearls"])
def test_a_hint_is_the_same_at_a_second_press_and_can_be_turned_off(server, game):
    links, without = server.new_game(game), server.new_game(game, hints=False)
    with server.client(links[0]) as ann, server.client(links[2]) as spectator:
        hint = ann.ask(hint=True)["hint"]
        assert hint["action"] in ann.view["legal_actions"]
        assert [ann.ask(hint=True)["hint"] for _ in range(3)] == [hint] * 3
        assert spectator.ask(hint=True)["code"] == "bad_message"
        assert not any("hint" in message for message in spectator.heard)
    with server.client(without[0]) as ann:
        assert (ann.heard[0]["hints"], ann.ask(hint=True)["code"]) == (False, "bad_message")


def test_a_player_can_give_up_and_then_nobody_moves(server):
    links = server.new_game("pearls", actions=[pearls.Claim(0, 0)])
    with server.client(links[0]) as ann, server.client(links[2]) as spectator:
        assert spectator.ask(give_up=True)["code"] == "bad_message"
        end = ann.ask(give_up=True)
        assert end["prompt"].startswith("Ann gives up. Ben wins")
        assert ">Ann gives up. Ben wins!<" in end["svg"]
        assert (end["to_act"], end["overdue"], end["seconds_left"]) == ([], [], None)
        ann.send(pearls.Ready(0))
        assert ann.error()["code"] == "game_over"
    assert server.log(links[0]).stopped.result.winners == (1,)
    with server.web() as site:
        assert "Ann gives up" in site.get(f"{links[1]}/replay").text


def test_a_saved_link_leads_to_the_current_game_with_the_same_settings(server):
    names, settings = ["Ann", "Ben", "Robo"], {"bots": [2], "levels": ["easy"], "hints": False}
    first = server.new_game("whistle", names, head_start=[0, 2], **settings)
    with server.web() as site, server.client(first[1]) as ben:
        link = first[0]
        for _ in range(2):
            with server.client(link) as ann:
                ann.ask(give_up=True)
            link = site.post(f"{link}/again").headers["location"]
        assert site.get(first[0]).headers["location"] == link
        assert site.get(link).status_code == 200
        assert server.path(site.post(f"{first[1]}/again").headers["location"]) == server.path(link)
        with server.client(link) as ann:
            assert ann.heard[0]["variant"]["head_start"] == [0, 2]
            ben.until(lambda message: message["in_next_game"] == [0])
        ben.until(lambda message: message["in_next_game"] == [])
    assert server.log(link).meta.items() >= settings.items()


def test_a_link_that_is_cut_off_anywhere_gets_a_friendly_page(server):
    link = server.new_game("whistle")[0]
    with server.web() as site:
        for length in range(2, len(link), 3):
            answer = site.get(link[:length], follow_redirects=True)
            assert (answer.status_code, "cutOff" in answer.text) == (404, True)


@pytest.mark.parametrize("clock", ["seen", "after"])
def test_a_whistle_move_from_an_old_view_is_dropped(server, clock):
    before = [whistle.Lay(0, 1), whistle.Guess(1, 2), whistle.Whistle(0), whistle.Lay(0, 2)]
    links = server.new_game("whistle", actions=before)
    with server.client(links[1]) as ben:
        ben.send(whistle.Guess(1, 3), **{clock: 1})
        assert ben.error()["code"] == "stale"
    assert server.log(links[0]).actions == tuple(before)


def test_a_refusal_is_explained_in_the_senders_language(server):
    links = server.new_game("pearls-turns")
    with server.client(links[1] + "?language=de") as ben:
        ben.send(pearls.Dig(1, 0))
        refusal = ben.error()
    assert (refusal["code"], refusal["error"][-5:]) == ("not_your_turn", "(P16)")
    assert "Ann" in refusal["explanation"]
    assert "dran" in refusal["explanation"]


@pytest.mark.parametrize(
    ("game", "moves", "action", "late", "timely"),
    [
        ("whistle", 4, whistle.Guess(1, 2), {"after": 1}, {"after": 4}),
        ("pearls", 5, pearls.PutBack(1), {"round": 1}, {"round": 2}),
    ],
)
def test_the_first_releases_games_and_messages_go_on(server, game, moves, action, late, timely):
    stored, name = pr.read_log(STORED / f"{game}.jsonl"), uuid4()
    shutil.copy(STORED / f"{game}.jsonl", server.games / f"{name}.jsonl")
    link = f"/play/{name}/{stored.meta['keys'][1]}"
    with server.client(link) as client:
        hello = client.heard[0]
        assert hello["names"] == list(stored.names)
        assert hello["variant"] == pr.to_dict(stored.setup.variant)
        assert (client.latest["moves"], client.latest["events"]) == (moves, [])
        client.send(action, **late)
        assert client.error()["code"] == "stale"
        client.send(action, **timely)
        client.catch_up(moves + 1)
    assert server.path(link).read_text().startswith((STORED / f"{game}.jsonl").read_text())
    assert server.log(link).actions == (*stored.actions, action)


def test_the_earlier_story_keeps_secrets_and_does_not_tell_where_tiles_lie(server):
    race = server.new_game("whistle", actions=[whistle.Lay(0, 3)])
    search = server.new_game(
        "pearls", actions=[*collecting(0), pearls.Dig(1, 49), pearls.Claim(0, 0)]
    )
    with server.client(race[1]) as ben, server.client(search[1]) as ben_too:
        assert ben.heard[0]["earlier"] == [["Ann lays a card face down."]]
        [claim] = ben_too.heard[0]["earlier"]
        assert claim[0] == "Ann claims a card, and is right!"
        assert not re.search("slot|spot", " ".join(claim))
        [note] = ben_too.heard[0]["notes"]
        before = render.to_svg(pr.view(pr.new_game("pearls", 2, seed=1), None))
        card = ElementTree.fromstring(before).find(".//*[@data-slot='0']")
        assert shapes(ElementTree.fromstring(note["card"])) == shapes(card)


@pytest.mark.parametrize("variant", ["whistle-quick", "pearls", "pearls-turns"])
def test_bots_play_a_game_to_its_end(server, variant):
    actions = play_out(pr.new_game(variant, 2, seed=1), 1, whim=0).actions[:-15]
    links = server.new_game(variant, actions=actions, bots=[0, 1])
    with server.client(links[-1]) as spectator:
        spectator.until(lambda message: message["view"]["result"])
    assert server.log(links[0]).result is not None


def test_only_a_player_can_seat_a_bot_and_only_in_an_empty_seat_or_their_own(server):
    links = server.new_game("whistle", ["Ann", "Ben", "Cleo", "Dan"])
    with server.client(links[1]) as ben, server.client(links[4]) as spectator:
        for client, seat in (spectator, 2), (ben, 4), (ben, -1):
            assert client.ask(bot=seat)["code"] == "bad_message"
        assert spectator.ask(bot_for_me=True)["code"] == "bad_message"
        with server.client(links[0]):
            assert [ben.ask(bot=seat)["bots"] for seat in (0, 1, 2)] == [[], [], [2]]
            assert ben.ask(bot_for_me=True)["bots"] == [1, 2]
            with server.client(links[2]) as cleo:
                assert cleo.latest["bots"] == [1]


def test_each_kind_of_tile_that_a_player_may_keep_has_its_picture(server):
    first = pr.new_game("pearls", 2, seed=1)
    digs = [pearls.Dig(0, spot) for spot in range(30)]
    dug = {dig: tile for dig in digs if (tile := pr.apply(first, dig)[1][0].tile)}
    stowing = [action for dig in dug for action in (dig, pearls.Stow(0))]
    links, trough = (
        server.new_game("pearls", actions=[*stowing, pearls.Claim(1, 0)]),
        [*dug.values()],
    )
    with server.client(links[0]) as ann, server.client(links[1]) as ben:
        assert ben.latest["to_keep"] == []
        offered = ann.latest["to_keep"]
    assert [trough[each["keep"]] for each in offered] == [*dict.fromkeys(trough)] != trough
    pictures = [shapes(ElementTree.fromstring(each["svg"])) for each in offered]
    for each, picture in zip(offered, pictures, strict=True):
        holding, _ = pr.apply(first, [*dug][each["keep"]])
        held = ElementTree.fromstring(render.to_svg(pr.view(holding, 0)))
        spot = held.find(f".//*[@data-spot='{[*dug][each['keep']].spot}']")
        assert picture[2:] == shapes(spot)[2:]  # The first two say where it lies.


def test_the_replay_and_the_next_game_need_a_link_and_a_finished_game(server):
    actions = play_out(pr.new_game("whistle-quick", 2, seed=1), 1).actions
    over = server.new_game("whistle-quick", actions=actions, bots=[1])
    running = server.new_game("whistle-quick", actions=actions[:-1])
    with server.web() as site:
        for link, status in (running[0], 409), (over[0] + "x", 404):
            assert site.get(f"{link}/replay").status_code == status
            assert site.post(f"{link}/again").status_code == status
        replay = site.get(f"{over[2]}/replay").text
        assert "Ann" in replay
        assert not any(link.rpartition("/")[2] in replay for link in over)

        link = site.post(f"{over[0]}/again").headers["location"]
        with server.client(link) as ann:
            assert (ann.latest["moves"], ann.latest["bots"]) == (0, [1])
            watching = site.post(f"{over[2]}/again").headers["location"]
    assert server.path(watching) == server.path(link) != server.path(over[0])


def test_games_go_on_after_the_server_is_killed(tmp_path):
    with serving(tmp_path) as server:
        race, search = server.new_game("whistle"), server.new_game("pearls")
        with server.client(race[0]) as ann, server.client(search[0]) as ann_too:
            ann.send(whistle.Lay(0, 4))
            ann_too.send(pearls.Claim(0, 0))
            laid = ann.catch_up(1)["view"]
            ann_too.catch_up(1)
            server.kill()
        with server.path(race[0]).open("a") as log:
            log.write('{"action": "gue')
        server.timeout = 0.1
        server.start()
        with server.client(race[0]) as ann, server.client(race[1]) as ben:
            assert (ann.view, ben.view["laid"]) == (laid, None)
            ben.send(whistle.Guess(1, 4))
            assert ann.catch_up(2)["events"][0]["correct"]
        with server.client(search[0]) as ann:
            assert ann.catch_up(3)["view"]["round"] == 2


def test_a_damaged_log_is_left_alone_and_not_quoted(server):
    link = server.new_game("whistle")[1]
    damaged = server.path(link).read_text() + '{"action": "lay", "player": 0, "card": 77}\n'
    server.path(link).write_text(damaged)
    with server.socket(link) as socket:
        assert close_code(socket) == 4500
        assert "77" not in socket.close_reason
    assert server.path(link).read_text() == damaged
    assert f"{server.path(link)}:2" in server.stderr.read_text()


@pytest.mark.parametrize(
    ("message", "word"),
    [
        ("", "JSON object"),
        ("dig 3", "JSON object"),
        ("[]", "JSON object"),
        ("[" * 2000, "JSON object"),
        (b"\xff\xfe\xfd", "JSON object"),
        ("x" * 60_000, "too long"),
        ({"action": DIG}, "seen"),
        ({"action": DIG, "seen": None}, "whole number"),
        ({"action": DIG, "seen": 1}, "version"),
        ({"action": DIG, "round": True}, "whole number"),
        ({"action": "dig", "round": 1}, "mapping"),
        ({"action": DIG | {"action": "lay"}, "round": 1}, "unknown"),
        ({"action": DIG | {"\ud800": 1}, "round": 1}, "unknown key"),
        ({"action": DIG | {"spot": float("nan")}, "round": 1}, "whole number"),
        ({"action": DIG | {"spot": 10**500}, "round": 1}, "no tile"),
    ],
    ids=lambda value: ascii(value)[-24:],
)
def test_a_bad_message_gets_an_error_and_the_game_goes_on(server, message, word):
    links = server.new_game("pearls")
    with server.client(links[0]) as ann, server.client(links[1]) as ben:
        ann.socket.send(json.dumps(message) if isinstance(message, dict) else message)
        assert word in ann.error()["error"]
        ann.send(pearls.Dig(0, 5))
        ben.catch_up(1)
        assert not any("error" in heard for heard in ben.heard)
    assert server.log(links[0]).actions == (pearls.Dig(0, 5),)


def test_a_huge_message_ends_only_its_own_connection(server):
    links = server.new_game("pearls")
    with server.client(links[1]) as ben:
        with server.client(links[0]) as ann:
            ann.socket.send("x" * 1_000_000)
            assert close_code(ann.socket) == 1009
        for present in [True, True], [False, True]:
            assert ben.until(lambda message: "view" in message)["present"] == present
        ben.send(pearls.Dig(1, 0))
        ben.catch_up(1)
        with server.client(links[0]) as ann:
            assert ann.latest["moves"] == 1


def test_a_burst_of_moves_reaches_everybody_in_order(server):
    links = server.new_game("pearls")
    with server.client(links[0]) as ann, server.client(links[1]) as ben:
        for action in [pearls.Dig(0, 0), pearls.PutBack(0)] * 60:
            ann.send(action)
        ben.catch_up(120)
        ann.catch_up(120)
        assert [heard["moves"] for heard in ben.heard if heard.get("events")] == [*range(1, 121)]


def test_a_name_may_have_the_joiners_of_an_emoji(server):
    names = "Ann", "Mum \U0001f469\u200d\U0001f9b0"
    assert server.log(server.new_game("whistle", names)[0]).names == names


@pytest.mark.parametrize("page", ["/", "LINK"])
def test_no_page_can_meet_a_script_that_a_phone_has_kept(server, page):
    """The first release served its scripts from the root, and let browsers keep them."""

    def get(path):
        with server.web() as site:
            answer = site.get(path).raise_for_status()
        assert answer.headers["cache-control"] == "no-cache"
        return answer.text

    html = get(page.replace("LINK", server.new_game("whistle")[0]))
    files = re.findall(r'"(/.*\.(?:js|css))"', html)
    assert [file.startswith("/static/") and bool(get(file)) for file in files] == [True, True]


@pytest.mark.parametrize(
    ("body", "word"),
    [
        ({"variant": "poker", "names": ["A", "B"]}, "poker"),
        ({"variant": "whistle", "names": ["A"]}, "2 to 4 players"),
        ({"variant": "whistle", "names": "AB"}, "names"),
        ({"variant": "whistle", "names": ["A", " "]}, "names"),
        ({"variant": "whistle", "names": ["A", "B" * 21]}, "names"),
        ({"variant": "whistle", "names": ["A", "B" * 5000]}, "too long"),
        ({"variant": "whistle", "names": ["Ann", "ANN "]}, "differ"),
        ({"variant": "whistle", "names": ["Oma Anna", "Oma  Anna"]}, "differ"),
        ({"variant": "whistle", "names": ["Zo\u00eb", "Zoe\u0308"]}, "differ"),
        ({"variant": "whistle", "names": ["A", "\u200d"]}, "names"),
        ({"variant": "whistle", "names": ["A", "B\n"]}, "names"),
        ({"variant": "whistle", "names": ["A", "B"], "bots": [2]}, "seats"),
        ({"variant": "whistle", "names": ["A", "B"], "bots": [[]]}, "seats"),
        ({"variant": "whistle", "names": ["A", "B"], "bots": 1}, "seats"),
        ({"variant": "whistle", "names": ["A", "B"], "bots": [1], "levels": []}, "each bot"),
        ({"variant": "whistle", "names": ["A", "B"], "bots": [1], "levels": ["os:abort"]}, "easy"),
        ({"variant": "whistle", "names": ["A", "B"], "bots": [1], "levels": [[]]}, "easy"),
        ({"variant": "whistle", "names": ["A", "B"], "head_start": [4]}, "head_start"),
        ({"variant": "whistle", "names": ["A", "B"], "head_start": "2"}, "head_start"),
        ({"variant": "whistle", "names": ["A", "B"], "hints": "no"}, "true or false"),
        (["whistle"], "JSON object"),
    ],
)
def test_a_bad_request_makes_no_game(server, body, word):
    games = set(server.games.glob("*.jsonl"))
    answer = server.post(json=body)
    assert (answer.status_code, word in answer.json()["error"]) == (400, True)
    assert set(server.games.glob("*.jsonl")) == games


def test_a_plain_form_makes_no_game(server):
    body = json.dumps({"variant": "whistle", "names": ["A", "B"]})
    assert server.post(content=body, headers={"Content-Type": "text/plain"}).status_code == 415


def test_a_port_in_use_gets_one_line(server, tmp_path):
    command = [sys.executable, SCRIPT, f"--port={server.port}"]
    second = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=20)
    assert (second.returncode, second.stderr.count("\n")) == (1, 1)
    assert second.stderr.startswith("cannot start the table")


def test_ctrl_c_stops_it_quietly(tmp_path):
    with serving(tmp_path) as server, server.client(server.new_game("pearls")[0]):
        assert "pearls" in httpx.get(f"{server.url}/variants", trust_env=False).json()
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(timeout=20) == 0
    assert server.stderr.read_text() == ""
