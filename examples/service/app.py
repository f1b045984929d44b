"""Both games as a web API over a database, with no game logic of its own."""

import argparse
import os
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from secrets import token_urlsafe
from typing import Annotated

import uvicorn
from fastapi import Depends, FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, Field

import piggyrules as pr
from piggyrules import pearls, whistle
from piggyrules.sql import Store, StoreError

app = FastAPI(title="piggyrules", description=__doc__)
Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


class Table(BaseModel):
    variant: pr.GameVariant = Field(examples=["whistle"])
    names: list[Annotated[str, Field(max_length=40)]] = Field(examples=[["Ann", "Ben"]])


class NewGame(BaseModel):
    id: str
    tokens: list[str]


@cache
def store() -> Store:
    return Store(os.environ.get("DATABASE_URL", "sqlite:///games.db"))


@lru_cache(maxsize=1024)
def header(id: str) -> pr.Log:
    """The variant, the names and the tokens' hashes. They never change, so a worker keeps them."""
    match = store().load(id)
    if "tokens" not in (match.meta or {}):
        raise LookupError("another program has put this game into the database")
    return pr.Log(match.state.setup, [], match.names, match.meta)


def hashed(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def viewer(id: str, bearer: Bearer) -> int | None:
    """The seat that the token stands for. Without a token, the caller is a spectator."""
    hashes = header(id).meta["tokens"]
    if bearer and hashed(bearer.credentials) not in hashes:
        raise HTTPException(403, "That token is not for this game.")
    return hashes.index(hashed(bearer.credentials)) if bearer else None


Viewer = Annotated[int | None, Depends(viewer)]


@app.post("/games", status_code=201)
def new_game(table: Table) -> NewGame:
    state = pr.new_game(table.variant, len(table.names))
    tokens = [token_urlsafe(16) for _ in table.names]
    id = store().create(state, names=table.names, meta={"tokens": [*map(hashed, tokens)]})
    return NewGame(id=id, tokens=tokens)


@app.get("/games/{id}")
def about(id: str) -> Table:
    return Table(variant=header(id).setup.variant, names=header(id).names)


@app.get("/games/{id}/update")
def catch_up(id: str, seat: Viewer, since: int = 0) -> pr.Update:
    return store().update(id, seat, since=since)


@app.post("/games/{id}/moves")
def move(id: str, seat: Viewer, seen: int, action: whistle.Action | pearls.Action) -> pr.Update:
    if seat is None:
        raise HTTPException(401, "Send your seat's token.", {"WWW-Authenticate": "Bearer"})
    store().play(id, action, seat=seat, seen=seen)
    return store().update(id, seat, since=seen)


@app.get("/games/{id}/log", dependencies=[Depends(viewer)], response_class=Response)
def download(id: str) -> Response:
    log = store().load(id).log
    if log.result is None:
        raise HTTPException(409, "The log holds every secret, so it waits for the game's end.")
    text = pr.dump_log(pr.Log(log.setup, log.actions, log.names, result=log.result))
    saved_as = {"Content-Disposition": 'attachment; filename="game.jsonl"'}
    return Response(text, headers=saved_as, media_type="application/jsonl")


@app.exception_handler(pr.PiggyError)
def refuse(request: Request, error: pr.PiggyError) -> Response:
    if isinstance(error, pr.IllegalAction):
        return JSONResponse({"detail": str(error), "code": error.code}, 409)
    return JSONResponse({"detail": str(error)}, 422)


@app.exception_handler(LookupError)
def not_found(request: Request, error: LookupError) -> Response:
    return JSONResponse({"detail": "There is no such game."}, 404)


@app.exception_handler(RequestValidationError)
def find_fault(request: Request, error: RequestValidationError) -> Response:
    """FastAPI's own answer repeats the input, and fails if JSON cannot hold that, as with NaN."""
    faults = [{key: fault[key] for key in ("type", "loc", "msg")} for fault in error.errors()]
    return JSONResponse({"detail": faults}, 422)


@app.exception_handler(StoreError)
def apologize(request: Request, error: StoreError) -> Response:
    return JSONResponse({"detail": "The database is not available. Try again."}, 503)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--workers", type=int, default=1)
    options = vars(parser.parse_args())
    store().close()  # A database that cannot be opened is reported now, and not to a player.
    uvicorn.run("app:app", app_dir=str(Path(__file__).parent), host="127.0.0.1", **options)
