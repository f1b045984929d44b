"""The example table, over real WebSockets."""

import ast
import json
import signal
import subprocess
import sys

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

import piggyrules as pr
from piggyrules import pearls, render, whistle
from tests.integration.table_server import SCRIPT, collecting, serving
from tests.playing import play_out

DIG = {"action": "dig", "player": 0, "spot": 0}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("table")) as server:
        yield server


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.recv(timeout=20)
    return closed.value.rcvd.code


def test_it_uses_only_the_public_api():
    for path in SCRIPT.parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.ImportFrom(module=module):
                    assert not module.startswith("piggyrules.")
                case ast.Attribute(ast.Name("pr" | "pearls" | "render" as name), attribute):
                    module = {"pr": pr, "pearls": pearls, "render": render}[name]
                    assert attribute in module.__all__


@pytest.mark.parametrize("variant", ["whistle-quick", "pearls"])
def test_each_link_gets_just_its_view_and_events_through_a_whole_game(server, variant):
    first = pr.new_game(variant, 2, seed=1)
    played = play_out(first, 1, whim=0)
    skipped = max(0, len(played.actions) - 150)
    links = server.new_game(variant, actions=played.actions[:skipped])
    with server.client(links[0]) as a, server.client(links[1]) as b, server.client(links[2]) as c:
        for number in range(skipped, len(played.actions)):
            action, state = played.actions[number], played.states[number + 1]
            (a, b)[action.player].send(action)
            for seat, client in (0, a), (1, b), (None, c):
                message, view = client.catch_up(number + 1), pr.view(state, seat)
                events = pr.redact(played.events[number], seat)
                expected = {
                    "moves": number + 1,
                    "view": pr.to_dict(view),
                    "events": [pr.to_dict(event) for event in events],
                    "story": [*render.tell(events, view, names=["Ann", "Ben"])],
                    "present": [True, True],
                    "seconds_left": message["seconds_left"],
                }
                if view.game == "whistle":
                    expected["svg"] = render.to_svg(view, names=["Ann", "Ben"])
                    expected["text"] = render.to_text(view, names=["Ann", "Ben"])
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


def test_an_absent_player_is_made_ready_and_their_late_claim_costs_no_card(tmp_path):
    before = [*collecting(1), pearls.Claim(1, 0), pearls.Ready(0), pearls.Ready(1)]
    with serving(tmp_path, timeout=0.3) as server:
        links = server.new_game("pearls", actions=before)
        with server.client(links[0]) as ann, server.client(links[1]) as ben:
            ann.send(pearls.Claim(0, 1))
            assert 0 < ann.catch_up(len(before) + 1)["seconds_left"] <= 0.3
            ann.catch_up(len(before) + 3)
            assert (ann.view["round"], ann.latest["seconds_left"]) == (3, None)

            ben.send(pearls.Claim(1, 0), round=2)
            assert ben.error()["code"] == "stale"
            assert (ben.view["round"], ben.view["stack_sizes"]) == (3, [0, 1])
            assert server.log(links[0]).actions[-2:] == (pearls.Ready(0), pearls.Ready(1))

            # The same claim, meant for this round, does cost the card. The clock runs again.
            ben.send(pearls.Claim(1, 0), round=3)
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


def test_a_whistle_move_from_an_old_view_is_dropped(server):
    before = [whistle.Lay(0, 1), whistle.Guess(1, 2), whistle.Whistle(0), whistle.Lay(0, 2)]
    links = server.new_game("whistle", actions=before)
    with server.client(links[1]) as ben:
        ben.send(whistle.Guess(1, 3), after=1)
        assert ben.error()["code"] == "stale"
    assert server.log(links[0]).actions == tuple(before)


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
        ({"action": DIG}, "round"),
        ({"action": DIG, "after": 0}, "round"),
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
        for action in [pearls.Dig(0, 0), pearls.PutBack(0)] * 75:
            ann.send(action)
        ben.catch_up(150)
        ann.catch_up(150)
        assert [heard["moves"] for heard in ben.heard if heard.get("events")] == [*range(1, 151)]


@pytest.mark.parametrize(
    ("body", "word"),
    [
        ({"variant": "poker", "names": ["A", "B"]}, "poker"),
        ({"variant": "whistle", "names": ["A"]}, "2 to 4 players"),
        ({"variant": "whistle", "names": "AB"}, "names"),
        ({"variant": "whistle", "names": ["A", " "]}, "names"),
        ({"variant": "whistle", "names": ["A", "B" * 21]}, "names"),
        ({"variant": "whistle", "names": ["A", "B" * 5000]}, "too long"),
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
