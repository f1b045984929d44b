"""The example service, started by its one command with two workers, as its clients see it."""

import asyncio
import os
import runpy
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import httpx
import pytest

import piggyrules as pr
from piggyrules.sql import Store, StoreError
from tests.samples import ROOT

LAY = {"action": "lay", "player": 0, "card": 3}


class Service:
    def __init__(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.folder, self.output = folder, folder / "output"
        # Each request has a connection of its own, so either worker may get it.
        limits = httpx.Limits(max_keepalive_connections=0)
        url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=url, limits=limits, timeout=60, trust_env=False)

    def start(self):
        command = [sys.executable, ROOT / "examples/service/app.py", "--workers=2"]
        with self.output.open("w") as output:
            self.process = subprocess.Popen(
                [*command, f"--port={self.port}"],
                cwd=self.folder,
                env={key: value for key, value in os.environ.items() if key != "DATABASE_URL"},
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        deadline = time.monotonic() + 120
        while self.output.read_text().count("startup complete") < 2:
            assert self.process.poll() is None, self.output.read_text()
            assert time.monotonic() < deadline, self.output.read_text()
            time.sleep(0.1)

    def kill(self):
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def workers(self):
        lines = self.output.read_text().splitlines()
        return [int(line.rpartition("[")[2][:-1]) for line in lines if "Started server" in line]

    def new_game(self, variant):
        answer = self.http.post("/games", json={"variant": variant, "names": ["Ann", "Ben"]})
        return Game(self.http, **answer.json())


class Game:
    def __init__(self, http, id, tokens):
        self.http, self.url, self.tokens = http, f"/games/{id}", tokens

    def ask(self, method, route, seat, **request):
        headers = {} if seat is None else {"Authorization": f"Bearer {self.tokens[seat]}"}
        return self.http.request(method, self.url + route, headers=headers, **request)

    def update(self, seat, since=0):
        return self.ask("GET", "/update", seat, params={"since": since}).json()

    def move(self, seat, seen, action):
        return self.ask("POST", "/moves", seat, params={"seen": seen}, json=action)


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    service = Service(tmp_path_factory.mktemp("service"))
    with service.http:
        try:
            service.start()
            yield service
        finally:
            service.kill()


TINY = {"extends": "pearls-turns", "display": 1, "cards_in_play": {"2": 2}}
TINY |= {
    "tiles": [{"pearls": ["red"], "count": 3}],
    "cards": [{"pearls": ["red"], "points": 1}] * 2,
}


@pytest.mark.parametrize("variant", ["whistle-quick", TINY, TINY | {"take_turns": False}], ids=str)
def test_clients_with_no_rules_play_to_the_end_and_download_the_log(service, variant):
    game, rng = service.new_game(variant), Random(1)
    versions, heard = [0, 0], [[], []]

    def hear(seat, update):
        versions[seat] = update["version"]
        heard[seat] += update["events"]
        return update["view"]

    assert game.ask("GET", "/log", 0).status_code == 409
    while True:
        seat = rng.randrange(2)
        view = hear(seat, game.update(seat, versions[seat]))
        if view["result"]:
            break
        if actions := view["legal_actions"]:
            wise = [a for a in actions if (a["action"] == "claim") == bool(trough(view))]
            hear(seat, game.move(seat, versions[seat], (wise or actions)[0]).json())
    log = pr.parse_log(game.ask("GET", "/log", None).text)
    assert (log.names, log.meta, pr.to_dict(log.result)) == (("Ann", "Ben"), None, view["result"])
    assert pr.to_dict(log.setup.variant) == game.ask("GET", "", None).json()["variant"]
    events = [event for step in pr.replay(log) for event in step.events]
    assert heard[seat] == [pr.to_dict(event) for event in pr.redact(events, seat)]


def trough(view):
    return view.get("troughs", [[], []])[view["viewer"]]


def test_only_its_seat_sees_a_laid_card(service):
    game = service.new_game("whistle")
    assert game.move(0, 0, LAY).json()["view"]["laid"] == 3
    for seat in 1, None:
        update = game.update(seat)
        assert (update["view"]["laid"], update["events"][0]["card"]) == (None, None)


def test_a_move_needs_the_token_of_its_seat(service):
    game, other = service.new_game("whistle"), service.new_game("whistle")
    assert game.move(None, 0, LAY).status_code == 401
    assert game.move(1, 0, LAY).json()["code"] == "not_your_seat"
    game.tokens[1] = other.tokens[0]
    assert game.move(1, 0, LAY).status_code == 403
    assert game.update(0)["version"] == 0


def test_a_seat_can_resign_out_of_turn_and_that_ends_the_game(service):
    game = service.new_game("whistle")
    assert game.ask("POST", "/resign", None).status_code == 401
    stop = game.ask("POST", "/resign", 1).json()["stopped"]
    assert stop == {"reason": "resigned", "player": 1, "result": {"winners": [0], "scores": [0, 0]}}
    assert (game.update(0)["stopped"], game.update(0)["view"]["legal_actions"]) == (stop, [])
    for late in game.move(0, 0, LAY), game.ask("POST", "/resign", 0):
        assert (late.status_code, late.json()["code"]) == (409, "game_over")
    assert "stopped" not in service.new_game("whistle").update(0)
    log = pr.parse_log(game.ask("GET", "/log", None).text)
    assert (pr.to_dict(log.stopped), log.meta) == (stop, None)


def test_bad_requests_get_their_cause(service):
    game = service.new_game("whistle")
    assert service.http.get("/games/nothing/update").status_code == 404
    assert game.move(0, 0, {"action": "stow", "player": 0}).status_code == 422
    wrong_key = game.move(0, 0, {"action": "lay", "player": 0, "crad": 3})
    assert wrong_key.json() == {"detail": "unknown key 'crad'; did you mean card?"}
    assert "the key card is missing" in game.move(0, 0, {"action": "lay", "player": 0}).text
    for table, cause in [
        ({"variant": "wistle", "names": ["A", "B"]}, "did you mean whistle?"),
        ({"variant": {"game": "whistle", "name": "x" * 900_000}, "names": ["A", "B"]}, "40 char"),
        ({"variant": "whistle", "names": ["A", "x" * 41]}, "40 char"),
        ({"variant": "whistle", "names": ["A"]}, "is for 2 to 4 players"),
        ({"variant": "whistle", "names": [1] * 5000}, "valid string"),
    ]:
        answer = service.http.post("/games", json=table)
        assert (answer.status_code, cause in answer.text) == (422, True)
        assert len(answer.text) < 300


@pytest.mark.parametrize("odd", ["NaN", "1e999", r'"\ud800"'])
def test_a_value_that_json_cannot_repeat_is_a_bad_request_too(service, odd):
    game = service.new_game("whistle")
    headers = {"Authorization": f"Bearer {game.tokens[0]}", "Content-Type": "application/json"}
    for route, body in [
        ("/games", '{"variant": ODD, "names": ["A", "B"]}'),
        ("/games", '{"variant": "whistle", "names": [ODD, "B"]}'),
        (f"{game.url}/moves?seen=0", '{"action": "lay", "player": 0, "card": ODD}'),
    ]:
        answer = service.http.post(route, content=body.replace("ODD", odd), headers=headers)
        assert (answer.status_code, type(answer.json()["detail"])) == (422, str)


def test_a_game_that_another_program_has_deleted_is_not_found(service):
    game = service.new_game("whistle")
    for _ in range(8):  # Both workers are now likely to remember its header.
        game.update(0)
    with Store(f"sqlite:///{service.folder}/games.db") as store:
        store.delete(game.url.rpartition("/")[2])
    answers = game.ask("GET", "/update", 0), game.ask("GET", "/log", 0), game.move(0, 0, LAY)
    assert [answer.status_code for answer in answers] == [404] * 3


def test_of_racing_moves_in_turns_one_is_played_and_at_once_all_are(service):
    race, search = service.new_game("whistle"), service.new_game("pearls")
    digs = [{"action": "dig", "player": seat, "spot": seat} for seat in (0, 1)]
    with ThreadPoolExecutor(6) as pool:
        lays = [*pool.map(lambda card: race.move(0, 0, LAY | {"card": card}), range(1, 7))]
        dug = [*pool.map(lambda dig: search.move(dig["player"], 0, dig), digs)]
    assert sorted(answer.json().get("code", "") for answer in lays) == ["", *["stale"] * 5]
    assert [answer.status_code for answer in dug] == [200, 200]


def test_each_worker_sees_the_others_moves(service):
    """While one worker is paused, the other must be the one that answers."""
    game = service.new_game("pearls")
    for seen, paused in enumerate(service.workers() * 2):
        os.kill(paused, signal.SIGSTOP)
        try:
            action = game.update(0)["view"]["legal_actions"][0]
            assert game.move(0, seen, action).json()["version"] == seen + 1
        finally:
            os.kill(paused, signal.SIGCONT)


def test_a_game_and_its_tokens_outlive_a_crash(service):
    game = service.new_game("whistle")
    before = game.move(0, 0, LAY).json()
    service.kill()
    service.start()
    assert game.update(0) == before
    assert Path(service.folder, "games.db").exists()


@pytest.mark.parametrize("route", ["", "/update", "/log"])
def test_a_game_of_another_program_is_not_found(service, route):
    with Store(f"sqlite:///{service.folder / 'games.db'}") as store:
        game = store.create(pr.new_game("whistle", 2))
    assert service.http.get(f"/games/{game}{route}").status_code == 404


def test_the_openapi_document_names_the_types(service):
    types = service.http.get("/openapi.json").json()["components"]["schemas"]
    assert {"WhistleLay", "PearlsDig", "PearlsView", "WhistleVariant", "TileDug", "Stop"} <= set(
        types
    )


def test_the_openapi_document_tells_of_each_route_and_offers_moves_that_are_played(service):
    paths = service.http.get("/openapi.json").json()["paths"]
    assert all(route["description"] for path in paths.values() for route in path.values())
    route = paths["/games/{id}/moves"]["post"]
    assert {"401", "403", "409", "503"} < set(route["responses"])
    examples = route["requestBody"]["content"]["application/json"]["examples"]
    for game in "whistle", "pearls":
        assert service.new_game(game).move(0, 0, examples[game]["value"]).status_code == 200


@pytest.mark.parametrize(
    ("failing", "status", "says"),
    [("update", 202, "The move is saved"), ("play", 503, "Ask for an update before")],
)
def test_nobody_is_told_to_repeat_a_saved_move(failing, status, says, tmp_path, monkeypatch):
    def fail_afterwards(*args, **kwargs):
        method(*args, **kwargs)
        raise StoreError("the connection was lost")

    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path}/games.db")
    example, method = runpy.run_path(ROOT / "examples/service/app.py"), getattr(Store, failing)
    with example["store"]() as store:
        game = example["new_game"](example["Seating"](variant="whistle", names=["A", "B"]))
        monkeypatch.setattr(Store, failing, fail_afterwards)
        http = httpx.AsyncClient(
            transport=httpx.ASGITransport(example["app"]), base_url="http://localhost"
        )
        answer = asyncio.run(Game(http, game.id, game.tokens).move(0, 0, LAY))
        assert (answer.status_code, says in answer.text) == (status, True)
        assert store.load(game.id).moves == 1
