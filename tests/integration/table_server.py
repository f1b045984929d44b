"""The example table in a process of its own, on a free loopback port, for its tests."""

import json
import subprocess
import sys
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import httpx
from websockets.sync.client import connect

import piggyrules as pr
from piggyrules import pearls

SCRIPT = Path(__file__).parents[2] / "examples" / "table" / "server.py"


class Server:
    def __init__(self, folder, timeout, bot_pause):
        self.games, self.stderr = folder / "games", folder / "stderr"
        self.timeout, self.bot_pause, self.port = timeout, bot_pause, 0

    def start(self):
        options = [f"--port={self.port}", f"--games={self.games}", f"--timeout={self.timeout}"]
        options.append(f"--bot-pause={self.bot_pause}")
        with self.stderr.open("a") as stderr:
            self.process = subprocess.Popen(
                [sys.executable, SCRIPT, *options], stdout=subprocess.PIPE, stderr=stderr, text=True
            )
        first_line = self.process.stdout.readline()
        assert first_line.startswith("The table is at http://127.0.0.1:"), self.stderr.read_text()
        self.url = first_line.split()[-1].rstrip("/")
        self.port = int(self.url.rpartition(":")[2])

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def web(self):
        """There is no TLS here, and loading its certificates would take longer than a request."""
        return httpx.Client(base_url=self.url, trust_env=False, verify=False, timeout=20)

    def post(self, **request):
        with self.web() as site:
            return site.post("/games", **request)

    def new_game(self, variant, names=("Ann", "Ben"), actions=None, **more):
        """The links, the spectators' last. ``actions`` are made beforehand, with the seed 1."""
        answer = self.post(json={"variant": variant, "names": names, **more}).json()
        links = [*answer["seats"], answer["spectator"]]
        if actions is not None:
            log = self.log(links[0])
            setup = pr.new_game(log.setup.variant, len(names), seed=1).setup
            pr.write_log(pr.Log(setup, actions, log.names, log.meta), self.path(links[0]))
        return links

    def path(self, link):
        return self.games / f"{link.split('/')[2]}.jsonl"

    def log(self, link):
        return pr.read_log(self.path(link))

    def socket(self, link):
        return connect(f"ws://127.0.0.1:{self.port}{link}", proxy=None, close_timeout=1)

    @contextmanager
    def client(self, link):
        with self.socket(link) as socket:
            yield Client(socket)


@contextmanager
def serving(folder, timeout=60, bot_pause=0.01):
    server = Server(folder, timeout, bot_pause)
    try:
        server.start()
        yield server
    finally:
        server.kill()
    assert "Traceback" not in server.stderr.read_text()


class Client:
    """A connection. ``heard`` has all its messages, and ``latest`` the last with a view."""

    def __init__(self, socket):
        self.socket, self.heard = socket, []
        self.until(lambda message: "view" in message)

    def until(self, wanted):
        while True:
            self.heard.append(message := json.loads(self.socket.recv(timeout=20)))
            if "view" in message:
                self.latest, self.view = message, message["view"]
            if wanted(message):
                return message

    def catch_up(self, moves):
        if self.latest["moves"] < moves:
            self.until(lambda message: message.get("moves", -1) >= moves)
        return self.latest

    def error(self):
        return self.until(lambda message: "error" in message)

    def ask(self, **message):
        """Send anything but a move, and return the answer. What came before that is passed over."""
        self.socket.send(json.dumps({"ping": 0}))
        self.until(lambda heard: "pong" in heard)
        self.socket.send(json.dumps(message))
        return self.until(lambda _: True)

    def send(self, action, **when):
        """Send a move, by default as made on the latest view that this client has read."""
        when = when or {"seen": self.latest["version"]}
        self.socket.send(json.dumps({"action": pr.to_dict(action), **when}))


def collecting(*seats):
    """Moves in two-player pearls, seed 1, after which each of the seats can pay for slot 0."""
    state, actions = pr.new_game("pearls", 2, seed=1), []
    for seat in seats:
        missing = Counter(pr.view(state, None).display[0].pearls)
        for spot in pr.view(state, None).heap:
            holding, [dug] = pr.apply(state, pearls.Dig(seat, spot))
            if missing & Counter(dug.tile):
                missing -= Counter(dug.tile)
                state, _ = pr.apply(holding, pearls.Stow(seat))
                actions += [pearls.Dig(seat, spot), pearls.Stow(seat)]
        assert not missing
    return actions
