"""An online table for whistle and pearls. Start it, and open the address that it prints."""

import argparse
import asyncio
import json
import logging
import secrets
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from unicodedata import normalize
from uuid import UUID, uuid5

import uvicorn
from game import Client, Message, Table
from starlette.applications import Starlette
from starlette.requests import HTTPConnection, Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket, WebSocketDisconnect

import piggyrules as pr
from piggyrules import render

STATIC = Path(__file__).with_name("static")
MAX_MESSAGE = 2048  # A longer one gets an error.
MAX_FRAME = 65536  # A longer one is not even read: uvicorn hangs up with the code 1009.


def parse(data: str | bytes) -> Message:
    if len(data) > MAX_MESSAGE:
        raise ValueError(f"the message is too long: the limit is {MAX_MESSAGE:,}")
    with suppress(ValueError, RecursionError):
        if isinstance(message := json.loads(data), dict):
            return message
    raise ValueError("the message is not a JSON object")


def error(cause: Exception) -> Message:
    if isinstance(cause, OSError):
        logging.error("%s", cause)
        return {"error": "the server could not save that; try again", "code": "not_saved"}
    return {"error": str(cause), "code": "bad_message"}


def looks(name: str) -> str:
    """Equal for names that read alike. Joiners are invisible, but emoji and Persian need them."""
    visible = normalize("NFKC", name).replace("\u200c", "").replace("\u200d", "")
    return " ".join(filter(None, visible.casefold().split(" ")))


def is_name(name: object) -> bool:
    return type(name) is str and len(name) <= 20 and looks(name) != "" and looks(name).isprintable()


def language_of(request: HTTPConnection) -> str:
    code = request.query_params.get("language")
    return code if code in render.languages() else "en"


def summaries(request: Request) -> Response:
    language, names = language_of(request), pr.builtin_variants()
    return JSONResponse({name: render.summary(name, language=language) for name in names})


class Host:
    """The web side. A game is a log in ``folder``, and is open while somebody is connected."""

    def __init__(self, folder: Path, patience: float, bot_pause: float) -> None:
        self.folder, self.patience, self.bot_pause = folder, patience, bot_pause
        self.tables: dict[UUID, Table] = {}

    def app(self) -> Starlette:
        link = "/play/{id:uuid}/{key}"
        routes = [
            Route("/variants", lambda _: JSONResponse(pr.builtin_variants())),
            Route("/summaries", summaries),
            Route("/games", self.new_game, methods=["POST"]),
            Route(link, lambda _: FileResponse(STATIC / "table.html")),
            Route(f"{link}/replay", self.afterwards),
            Route(f"{link}/again", self.afterwards, methods=["POST"]),
            WebSocketRoute(link, self.connect),
            Mount("/static", StaticFiles(directory=STATIC)),  # Phones keep old scripts from "/".
            Mount("/", StaticFiles(directory=STATIC, html=True)),
        ]
        return Starlette(routes=routes)

    def create(self, game: UUID, variant: Any, names: Any, meta: Message) -> None:
        state = pr.new_game(variant, len(names))
        pr.Recorder.create(self.folder / f"{game}.jsonl", state, names=names, meta=meta).close()

    @contextmanager
    def table(self, game: UUID) -> Iterator[Table]:
        if game not in self.tables:
            self.tables[game] = Table(self.folder / f"{game}.jsonl", self.patience, self.bot_pause)
        try:
            yield self.tables[game]
        finally:
            if not self.tables[game].clients:
                self.tables.pop(game).close()

    async def new_game(self, request: Request) -> Response:
        # A browser does not let another site's page send this content type here.
        if not request.headers.get("content-type", "").startswith("application/json"):
            return JSONResponse(error(ValueError("send application/json")), 415)
        body = b""
        async for chunk in request.stream():
            if len(body := body + chunk) > MAX_MESSAGE:
                break
        game = UUID(bytes=secrets.token_bytes(16))
        try:
            order = parse(body)
            variant, names, bots = order.get("variant"), order.get("names"), order.get("bots", [])
            if not (type(variant) is str and type(names) is list and all(map(is_name, names))):
                raise ValueError("give a variant, and names of 1 to 20 printable characters")
            if len({*map(looks, names)}) < len(names):
                return JSONResponse({"error": "the names must differ", "code": "same_name"}, 400)
            if type(bots) is not list or any(seat not in range(len(names)) for seat in bots):
                raise ValueError("bots must be a list of seats")
            keys = [secrets.token_urlsafe(16) for _ in range(len(names) + 1)]
            self.create(game, variant, names, {"keys": keys, "bots": [*map(int, bots)]})
        except (ValueError, OSError) as cause:
            return JSONResponse(error(cause), 500 if isinstance(cause, OSError) else 400)
        *seats, spectator = (f"/play/{game}/{key}" for key in keys)
        return JSONResponse({"seats": seats, "spectator": spectator}, 201)

    async def afterwards(self, request: Request) -> Response:
        """A finished game's replay, or the way to the next game of the same players."""
        game, key = request.path_params["id"], request.path_params["key"]
        language = language_of(request)
        try:
            with self.table(game) as table:
                table.seat_of(key)
                log = table.recorder.match.log
        except (LookupError, OSError, ValueError):
            return JSONResponse(error(ValueError("this link leads to no game")), 404)
        if not log.result:
            return JSONResponse(error(ValueError("the game is not over")), 409)
        if request.method != "POST":
            log = pr.Log(log.setup, log.actions, log.names)  # Without the keys in its meta.
            return HTMLResponse(await asyncio.to_thread(render.to_html, log, language=language))
        following = uuid5(game, "again")  # So that everybody who asks comes to the same table.
        with suppress(FileExistsError):
            self.create(following, log.setup.variant, log.names, log.meta)
        return RedirectResponse(f"/play/{following}/{key}?language={language}", 303)

    async def connect(self, line: WebSocket) -> None:
        await line.accept()
        try:
            with self.table(line.path_params["id"]) as table:
                await listen(line, table, table.seat_of(line.path_params["key"]))
        except (FileNotFoundError, LookupError):
            await line.close(4404, "This link leads to no game.")
        except (OSError, ValueError) as cause:
            logging.error("%s", cause)  # Not for the client: it may quote a secret move.
            await line.close(4500, "The server cannot open this game's log.")


async def listen(line: WebSocket, table: Table, seat: int | None) -> None:
    outbox: asyncio.Queue[Message] = asyncio.Queue(maxsize=100)

    def send(message: Message) -> None:
        # A slow client holds nobody up. It may miss events, but the next view is whole.
        if outbox.full():
            outbox.get_nowait()
        outbox.put_nowait(message)

    async def deliver() -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # The connection has closed.
            while True:
                await line.send_text(json.dumps(await outbox.get()))

    table.join(client := Client(send, seat, language_of(line)))
    courier = asyncio.create_task(deliver())
    try:
        while (frame := await line.receive())["type"] == "websocket.receive":
            try:
                table.hear(client, parse(frame.get("text") or frame.get("bytes") or ""))
            except (ValueError, OSError) as cause:
                send(error(cause))
            await asyncio.sleep(0)  # A burst from one client must not shut the others out.
    finally:
        courier.cancel()
        table.clients.remove(client)
        table.announce()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("--host", default="127.0.0.1", help="the IPv4 address to listen on")
    parser.add_argument("--port", default=8000, type=int, help="0 takes any free port")
    parser.add_argument("--games", default="games", type=Path, help="the folder for the logs")
    parser.add_argument("--timeout", default=30, type=float, help="seconds to get ready in pearls")
    parser.add_argument("--bot-pause", default=1.5, type=float, help="seconds for a bot's move")
    args = parser.parse_args()
    if not (0 < args.timeout <= 86400 and 0 < args.bot_pause <= 86400):
        parser.error("--timeout and --bot-pause must be more than 0 seconds, and a day at most")
    try:
        args.games.mkdir(mode=0o700, parents=True, exist_ok=True)
        listener = socket.create_server((args.host, args.port))
    except (OSError, OverflowError) as cause:
        parser.exit(1, f"cannot start the table: {cause}\n")
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Pearls is a race.

    print(f"The table is at http://{args.host}:{listener.getsockname()[1]}/", flush=True)
    app = Host(args.games, args.timeout, args.bot_pause).app()
    # The pings find a line that has dropped. At its usual log level uvicorn would print every link.
    pings = {"ws_ping_interval": 4, "ws_ping_timeout": 6}
    fresh = [("Cache-Control", "no-cache")]  # Or an old script could meet a new one.
    config = uvicorn.Config(app, headers=fresh, ws_max_size=MAX_FRAME, log_level="warning", **pings)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


if __name__ == "__main__":
    main()
