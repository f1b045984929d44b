"""A FastAPI route takes and gives our types as they are."""

import asyncio
import dataclasses
from typing import Annotated

import httpx
from fastapi import Body, FastAPI
from fastapi.encoders import ENCODERS_BY_TYPE, jsonable_encoder

import piggyrules as pr
from piggyrules import whistle

app = FastAPI()


@app.post("/moves")
def move(action: Annotated[whistle.Action, Body()]) -> whistle.View:
    state, _ = pr.apply(pr.new_game("whistle", 2), action)
    return pr.view(state, 1)


@app.post("/updates")
def move_and_update(action: whistle.Action) -> pr.Update:
    """Without ``Body()``, as programs for 1.0 have it."""
    match, _ = pr.Match.start(pr.new_game("whistle", 2)).play(action)
    return match.update(1)


def post(data, route="moves"):
    async def send():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app)) as client:
            return await client.post(f"http://localhost/{route}", json=data)

    return asyncio.run(send())


def test_an_action_is_the_body_of_the_request():
    answer = post({"action": "lay", "player": 0, "card": 3}).json()
    assert (answer["phase"], answer["laid"]) == ("guess", None)


def test_a_bad_action_is_refused_with_its_cause():
    answer = post({"action": "lay", "player": 0, "crad": 3})
    assert answer.status_code == 422
    assert "did you mean card?" in answer.json()["detail"][0]["msg"]


def test_the_openapi_document_has_real_types():
    document = app.openapi()
    body = document["paths"]["/moves"]["post"]["requestBody"]["content"]["application/json"]
    assert body["schema"]["anyOf"][0] == {"$ref": "#/components/schemas/WhistleLay"}
    types = document["components"]["schemas"]
    assert types["WhistleLay"]["required"] == ["action", "player", "card"]
    assert types["WhistleView"]["properties"]["apples"]["items"]["type"] == "integer"


def test_a_route_gives_an_update_in_our_plain_form():
    answer = post({"action": "lay", "player": 0, "card": 3}, "updates").json()
    assert (answer["version"], answer["reset"], answer["view"]["phase"]) == (1, False, "guess")
    assert answer["events"] == [{"event": "card_laid", "player": 0, "card": None}]


def test_the_openapi_document_describes_an_update_down_to_its_events():
    def defined(reference):
        return document["components"]["schemas"][reference["$ref"].rpartition("/")[2]]

    document = app.openapi()
    answer = document["paths"]["/updates"]["post"]["responses"]["200"]["content"]
    updates = map(defined, defined(answer["application/json"]["schema"])["oneOf"])
    keys = {update["title"]: update["properties"] for update in updates}["WhistleUpdate"]
    assert defined(keys["view"])["title"] == "WhistleView"
    assert "CardLaid" in [defined(e)["title"] for e in defined(keys["events"]["items"])["oneOf"]]


def test_a_value_is_no_dataclass_to_anybody_else(monkeypatch):
    monkeypatch.setitem(ENCODERS_BY_TYPE, whistle.Lay, pr.to_dict)
    assert jsonable_encoder(whistle.Lay(0, 3))["action"] == "lay"
    holder = dataclasses.make_dataclass("Holder", ["action"])(whistle.Lay(0, 3))
    assert dataclasses.asdict(holder) == {"action": whistle.Lay(0, 3)}
