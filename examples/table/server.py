"""An online table for whistle and pearls. Start it, and open the address that it prints."""

import argparse
import asyncio
import json
import logging
import secrets
import socket
from contextlib import suppress
from pathlib import Path
from uuid import UUID

import uvicorn
from game import Message, Send, Table, create
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket, WebSocketDisconnect

import piggyrules as pr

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
    return {"error": str(cause), "code": getattr(cause, "code", "bad_message")}


def is_name(name: object) -> bool:
    return isinstance(name, str) and name.isprintable() and bool(name.strip()) and len(name) <= 20


class Host:
    """The web side. A game is a log in ``folder``, and is open while somebody is connected."""

    def __init__(self, folder: Path, patience: float) -> None:
        self.folder, self.patience = folder, patience
        self.tables: dict[UUID, Table] = {}

    def app(self) -> Starlette:
        link = "/play/{id:uuid}/{key}"
        routes = [
            Route("/variants", lambda _: JSONResponse(pr.builtin_variants())),
            Route("/games", self.new_game, methods=["POST"]),
            Route(link, lambda _: FileResponse(STATIC / "table.html")),
            WebSocketRoute(link, self.connect),
            Mount("/", StaticFiles(directory=STATIC, html=True)),
        ]
        return Starlette(routes=routes)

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
            match parse(body):
                case {"variant": str(variant), "names": list(names)} if all(map(is_name, names)):
                    keys = create(self.folder / f"{game}.jsonl", variant, names)
                case _:
                    raise ValueError("give a variant, and names of 1 to 20 printable characters")
        except (ValueError, OSError) as cause:
            return JSONResponse(error(cause), 500 if isinstance(cause, OSError) else 400)
        *seats, spectator = (f"/play/{game}/{key}" for key in keys)
        return JSONResponse({"seats": seats, "spectator": spectator}, 201)

    async def connect(self, client: WebSocket) -> None:
        game, key = client.path_params["id"], client.path_params["key"]
        outbox: asyncio.Queue[Message] = asyncio.Queue(maxsize=100)

        def send(message: Message) -> None:
            # A slow client holds nobody up. It may miss events, but the next view is whole.
            if outbox.full():
                outbox.get_nowait()
            outbox.put_nowait(message)

        async def deliver() -> None:
            with suppress(WebSocketDisconnect, RuntimeError):  # The connection has closed.
                while True:
                    await client.send_text(json.dumps(await outbox.get()))

        await client.accept()
        courier = asyncio.create_task(deliver())
        try:
            if game not in self.tables:
                self.tables[game] = Table(self.folder / f"{game}.jsonl", self.patience)
            self.tables[game].join(send, key)
        except (FileNotFoundError, LookupError):
            await client.close(4404, "This link leads to no game.")
        except (OSError, ValueError) as cause:
            logging.error("%s", cause)  # Not for the client: it may quote a secret move.
            await client.close(4500, "The server cannot open this game's log.")
        else:
            await self.listen(client, self.tables[game], send)
        finally:
            courier.cancel()
            if table := self.tables.get(game):
                table.leave(send)
                if not table.clients:
                    self.tables.pop(game).close()

    async def listen(self, client: WebSocket, table: Table, send: Send) -> None:
        while (frame := await client.receive())["type"] == "websocket.receive":
            try:
                table.play(send, parse(frame.get("text") or frame.get("bytes") or ""))
            except (ValueError, OSError) as cause:
                send(error(cause))
            await asyncio.sleep(0)  # A burst from one client must not shut the others out.


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("--host", default="127.0.0.1", help="the IPv4 address to listen on")
    parser.add_argument("--port", default=8000, type=int, help="0 takes any free port")
    parser.add_argument("--games", default="games", type=Path, help="the folder for the logs")
    parser.add_argument("--timeout", default=30, type=float, help="seconds to get ready in pearls")
    args = parser.parse_args()
    if not 0 < args.timeout <= 86400:
        parser.error("--timeout must be more than 0 seconds, and a day at most")
    try:
        args.games.mkdir(mode=0o700, parents=True, exist_ok=True)
        listener = socket.create_server((args.host, args.port))
    except (OSError, OverflowError) as cause:
        parser.exit(1, f"cannot start the table: {cause}\n")
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Pearls is a race.

    print(f"The table is at http://{args.host}:{listener.getsockname()[1]}/", flush=True)
    # At its usual log level uvicorn would print every link.
    app = Host(args.games, args.timeout).app()
    config = uvicorn.Config(app, ws_max_size=MAX_FRAME, log_level="warning")
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


if __name__ == "__main__":
    main()
