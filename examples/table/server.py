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
from uuid import UUID, uuid5

import attrs
import uvicorn
from game import Message, Table
from orders import SameName, read_order
from seats import Client, Times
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
    return {
        "error": str(cause),
        "code": "same_name" if isinstance(cause, SameName) else "bad_message",
    }


def language_of(request: HTTPConnection) -> str:
    code = request.query_params.get("language")
    return code if code in render.languages() else "en"


def summaries(request: Request) -> Response:
    language, names = language_of(request), pr.builtin_variants()
    return JSONResponse({name: render.summary(name, language=language) for name in names})


def rules(request: Request) -> Response:
    return JSONResponse(
        {name: pr.to_dict(pr.builtin_variant(name)) for name in pr.builtin_variants()}
    )


def game_after(game: UUID) -> UUID:
    """So that all who play again come to the same table, with nothing to keep but the logs."""
    return uuid5(game, "again")


def redirect(request: Request, game: UUID) -> Response:
    """To the same seat in another game."""
    query = f"?{request.url.query}" if request.url.query else ""
    return RedirectResponse(f"/play/{game}/{request.path_params['key']}{query}", 303)


class Host:
    """The web side. A game is a log in ``folder``, and is open while somebody is connected."""

    def __init__(self, folder: Path, times: Times) -> None:
        self.folder, self.times = folder, times
        self.tables: dict[UUID, Table] = {}

    def app(self) -> Starlette:
        link = "/play/{id:uuid}/{key}"
        routes = [
            Route("/variants", lambda _: JSONResponse(pr.builtin_variants())),
            Route("/summaries", summaries),
            Route("/rules", rules),
            Route("/games", self.new_game, methods=["POST"]),
            Route(link, self.page),
            Route(f"{link}/replay", self.afterwards),
            Route(f"{link}/again", self.afterwards, methods=["POST"]),
            WebSocketRoute(link, self.connect),
            Mount("/static", StaticFiles(directory=STATIC)),  # Phones keep old scripts from "/".
            Mount("/", StaticFiles(directory=STATIC, html=True)),  # With 404.html for the rest.
        ]
        return Starlette(routes=routes)

    def path(self, game: UUID) -> Path:
        return self.folder / f"{game}.jsonl"

    def latest(self, game: UUID) -> UUID:
        """The game that these players are at by now."""
        while self.path(game_after(game)).exists():
            game = game_after(game)
        return game

    def create(self, game: UUID, variant: Any, names: Any, meta: Message) -> None:
        state = pr.new_game(variant, len(names))
        pr.Recorder.create(self.path(game), state, names=names, meta=meta).close()

    @contextmanager
    def table(self, game: UUID) -> Iterator[Table]:
        if game not in self.tables:
            self.tables[game] = Table(self.path(game), self.times)
        try:
            yield self.tables[game]
        finally:
            if not self.tables[game].seats.clients:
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
            variant, names, settings = read_order(parse(body))
            keys = [secrets.token_urlsafe(16) for _ in range(len(names) + 1)]
            self.create(game, variant, names, {"keys": keys, **settings})
        except (ValueError, OSError) as cause:
            return JSONResponse(error(cause), 500 if isinstance(cause, OSError) else 400)
        *seats, spectator = (f"/play/{game}/{key}" for key in keys)
        return JSONResponse({"seats": seats, "spectator": spectator}, 201)

    async def page(self, request: Request) -> Response:
        game = request.path_params["id"]
        try:
            with self.table(game) as table:
                table.seat_of(request.path_params["key"])
        except (FileNotFoundError, LookupError):
            return FileResponse(STATIC / "404.html", 404)
        except (OSError, ValueError):
            pass  # The page learns of that when it connects.
        latest = self.latest(game)
        return FileResponse(STATIC / "table.html") if latest == game else redirect(request, latest)

    async def afterwards(self, request: Request) -> Response:
        """A finished game's replay, or the way to the next game of the same players."""
        game = request.path_params["id"]
        try:
            with self.table(game) as table:
                table.seat_of(request.path_params["key"])
            with self.table(latest := self.latest(game)) as current:
                needs_another = current.is_over
        except (LookupError, OSError, ValueError):
            return JSONResponse(error(ValueError("this link leads to no game")), 404)
        if not table.is_over:
            return JSONResponse(error(ValueError("the game is not over")), 409)
        log = table.recorder.match.log
        if request.method != "POST":
            log, language = attrs.evolve(log, meta=None), language_of(request)  # Without the keys.
            return HTMLResponse(await asyncio.to_thread(render.to_html, log, language=language))
        if needs_another:
            self.create(latest := game_after(latest), log.setup.variant, log.names, log.meta)
        return redirect(request, latest)

    async def connect(self, line: WebSocket) -> None:
        await line.accept()
        try:
            with self.table(line.path_params["id"]) as table:
                await self.listen(line, table, table.seat_of(line.path_params["key"]))
        except (FileNotFoundError, LookupError):
            await line.close(4404, "This link leads to no game.")
        except (OSError, ValueError) as cause:
            logging.error("%s", cause)  # Not for the client: it may quote a secret move.
            await line.close(4500, "The server cannot open this game's log.")

    async def listen(self, line: WebSocket, table: Table, seat: int | None) -> None:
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

        client = Client(send, seat, language_of(line), line.query_params.get("here") != "no")
        table.join(client)
        self.show_who_plays_on()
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
            table.leave(client)
            self.show_who_plays_on()

    def show_who_plays_on(self) -> None:
        """Tell those who are still at a finished game who waits for them in the next."""
        for game, table in self.tables.items():
            later = self.tables.get(self.latest(game))
            clients = later.seats.clients if later and later is not table else ()
            seats = sorted({client.seat for client in clients} - {None})
            if seats != table.in_next_game:
                table.in_next_game = seats
                table.announce()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("--host", default="127.0.0.1", help="the IPv4 address to listen on")
    parser.add_argument("--port", default=8000, type=int, help="0 takes any free port")
    parser.add_argument("--games", default="games", type=Path, help="the folder for the logs")
    parser.add_argument("--timeout", default=30, type=float, help="seconds to wait for a player")
    parser.add_argument("--bot-pause", default=1.5, type=float, help="seconds for smart's move")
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
    app = Host(args.games, Times(args.timeout, args.bot_pause)).app()
    # The pings find a line that has dropped. At its usual log level uvicorn would print every link.
    pings = {"ws_ping_interval": 4, "ws_ping_timeout": 6}
    fresh = [("Cache-Control", "no-cache")]  # Or an old script could meet a new one.
    config = uvicorn.Config(app, headers=fresh, ws_max_size=MAX_FRAME, log_level="warning", **pings)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


if __name__ == "__main__":
    main()
