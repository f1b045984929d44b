"""Both games as a web API over a database, with no game logic of its own."""

import argparse
import os
from collections.abc import Callable
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from secrets import token_urlsafe
from typing import Annotated

import uvicorn
from fastapi import Body, Depends, FastAPI, HTTPException, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import AfterValidator, BaseModel, Field, SkipValidation

import piggyrules as pr
from piggyrules import pearls, whistle
from piggyrules.sql import Store, StoreError

HOW_TO_PLAY = """
1. Begin a game with `POST /games`. It gives the game's `id`, and a secret token for each seat.
2. Send a seat's token as `Authorization: Bearer TOKEN`. On this page, paste it under **Authorize**.
3. Ask for an update. It has the game's `version`, and the seat's moves under `view.legal_actions`.
4. Post one of those moves, with that version as `seen`. A new game has the version 0.
5. Go on until the view has a `result`, or the update has `stopped` because a seat has resigned.
"""
LONGEST_NAME = 40
REFUSALS = {
    401: "The request has no token.",
    403: "The token is not for this game.",
    404: "There is no such game.",
    409: "The game does not allow this now. For a move, `code` says why, as `stale` does if the "
    "game has gone on since `seen`.",
    422: "The request is malformed.",
    503: "The database is not available.",
}
FIRST_MOVES = {
    "whistle": {"summary": "whistle", "value": pr.to_dict(whistle.Lay(0, 3))},
    "pearls": {"summary": "pearls", "value": pr.to_dict(pearls.Dig(0, 0))},
}

app = FastAPI(title="piggyrules", summary=__doc__, description=HOW_TO_PLAY)
scheme = HTTPBearer(auto_error=False, description="A seat's token. Without one, you only watch.")
Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(scheme)]


def briefly_named(variant: pr.GameVariant) -> pr.GameVariant:
    if len(variant.name) > LONGEST_NAME:
        raise ValueError(f"a variant's name can have {LONGEST_NAME} characters at most")
    return variant


class Seating(BaseModel):
    variant: Annotated[pr.GameVariant, AfterValidator(briefly_named)] = Field(examples=["whistle"])
    names: list[Annotated[str, Field(max_length=LONGEST_NAME)]] = Field(examples=[["Ann", "Ben"]])


class NewGame(BaseModel):
    id: str
    tokens: list[str]


class Notice(BaseModel):
    detail: str
    code: str | None = None


def refusals(*statuses: int) -> dict:
    """For the routes' documentation."""
    return {n: {"model": Notice, "description": REFUSALS[n]} for n in (*statuses, 422, 503)}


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
        raise HTTPException(403, REFUSALS[403])
    return hashes.index(hashed(bearer.credentials)) if bearer else None


Viewer = Annotated[int | None, Depends(viewer)]


def player(seat: Viewer) -> int:
    if seat is None:
        raise HTTPException(401, "Send your seat's token.", {"WWW-Authenticate": "Bearer"})
    return seat


Player = Annotated[int, Depends(player)]
Since = Annotated[int, Query(description="The version that you have. Later events are sent.")]
Seen = Annotated[int, Query(description="The `version` of your last update, or 0 in a new game.")]
# pydantic would try each kind of action, and give an error for each. The route knows the game.
MoveData = Annotated[
    SkipValidation[whistle.Action | pearls.Action], Body(openapi_examples=FIRST_MOVES)
]
SAVED = "The move is saved, but the database has failed since. Ask for an update."
OF_A_MOVE = {202: {"model": Notice, "description": SAVED}, **refusals(401, 403, 404, 409)}


def update_after(save: Callable[[], object], id: str, seat: int, since: int) -> pr.Update:
    """Save a move or a resignation. If the database fails, say what is known of it."""
    try:
        save()
    except StoreError:  # The database may have failed just after it took the move.
        doubt = "The move may not be saved. Ask for an update before you send it again."
        raise HTTPException(503, f"{REFUSALS[503]} {doubt}") from None
    try:
        return store().update(id, seat, since=since)
    except StoreError:
        return JSONResponse({"detail": SAVED}, 202)


@app.post("/games", status_code=201, responses=refusals())
def new_game(seating: Seating) -> NewGame:
    """Begin a game of a built-in variant, or of your own, with a seat for each name.

    The tokens are in the order of the names, and are given only this once.
    """
    state = pr.new_game(seating.variant, len(seating.names))
    tokens = [token_urlsafe(16) for _ in seating.names]
    id = store().create(state, names=seating.names, meta={"tokens": [*map(hashed, tokens)]})
    return NewGame(id=id, tokens=tokens)


@app.get("/games/{id}", responses=refusals(404))
def about(id: str) -> Seating:
    """The game's variant and its players' names."""
    return Seating.model_construct(variant=header(id).setup.variant, names=[*header(id).names])


@app.get("/games/{id}/update", responses=refusals(403, 404))
def catch_up(id: str, seat: Viewer, since: Since = 0) -> pr.Update:
    """The game as your seat may know it, or without a token as a spectator may."""
    return store().update(id, seat, since=since)


@app.post("/games/{id}/moves", responses=OF_A_MOVE)
def move(id: str, seat: Player, seen: Seen, data: MoveData) -> pr.Update:
    """Play a move for your seat, and get the update since `seen`.

    The examples are first moves, for the first seat's token.
    """
    action = pr.action_from_dict(data, header(id).setup.variant.game)
    return update_after(lambda: store().play(id, action, seat=seat, seen=seen), id, seat, seen)


@app.post("/games/{id}/resign", responses=OF_A_MOVE)
def resign(id: str, seat: Player, since: Since = 0) -> pr.Update:
    """Give up, in your turn or not. That ends the game for all, and the best of the others win.

    From then on, every update has `stopped`, with the winners and the scores.
    """
    return update_after(lambda: store().stop(id, "resigned", seat), id, seat, since)


@app.get(
    "/games/{id}/log",
    dependencies=[Depends(viewer)],
    response_class=Response,
    responses=refusals(403, 404, 409),
)
def download(id: str) -> Response:
    """The game's log, once it is over or a seat has resigned."""
    log = store().load(id).log
    if not (log.result or log.stopped):
        raise HTTPException(409, "The log holds every secret, so it waits for the game's end.")
    text = pr.dump_log(
        pr.Log(log.setup, log.actions, log.names, result=log.result, stopped=log.stopped)
    )
    saved_as = {"Content-Disposition": 'attachment; filename="game.jsonl"'}
    return Response(text, headers=saved_as, media_type="application/jsonl")


@app.exception_handler(pr.PiggyError)
def refuse(request: Request, error: pr.PiggyError) -> Response:
    if isinstance(error, pr.IllegalAction):
        return JSONResponse({"detail": str(error), "code": error.code}, 409)
    return JSONResponse({"detail": str(error)}, 422)


@app.exception_handler(LookupError)
def not_found(request: Request, error: LookupError) -> Response:
    return JSONResponse({"detail": REFUSALS[404]}, 404)


@app.exception_handler(RequestValidationError)
def find_fault(request: Request, error: RequestValidationError) -> Response:
    """FastAPI's own answer repeats the input, and fails if JSON cannot hold that, as with NaN."""
    faults = [f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors()]
    return JSONResponse({"detail": "; ".join(faults[:3])}, 422)


@app.exception_handler(StoreError)
def apologize(request: Request, error: StoreError) -> Response:
    return JSONResponse({"detail": f"{REFUSALS[503]} Try again."}, 503)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--workers", type=int, default=1)
    options = vars(parser.parse_args())
    store().close()  # A database that cannot be opened is reported now, and not to a player.
    uvicorn.run("app:app", app_dir=str(Path(__file__).parent), host="127.0.0.1", **options)
