"""The server that the page about FastAPI shows."""

import json

import pytest
from fastapi.testclient import TestClient
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate

from ..support import A, B, blocks_of


@pytest.fixture
def client():
    """Every answer must be what the OpenAPI document says, and must not be cached."""
    names = {"__name__": "server"}
    exec(blocks_of("how-to/fastapi.md")[0], names)
    client = TestClient(names["app"])
    document = client.get("/openapi.json").json()
    validate(document)

    def check(response):
        request = response.request
        promised = document["paths"][request.url.path][request.method.lower()]["responses"]
        shape = promised[str(response.status_code)]["content"]["application/json"]["schema"]
        Draft202012Validator(document | shape).validate(json.loads(response.read()))
        assert response.headers["Cache-Control"] == "no-store"

    client.event_hooks["response"].append(check)
    return client


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def join(client, created):
    return client.post("/join", json={"invitation": created["invitation"]})


@pytest.fixture
def seats(client):
    """The headers of A and of B."""
    created = client.post("/games").json()
    return bearer(created["token"]), bearer(join(client, created).json()["token"])


def test_it_plays_a_whole_game(client, seats):
    seen = client.get("/game", headers=seats[A]).json()
    while (player := seen["view"]["to_act"]) is not None:
        actions = client.get("/game", headers=seats[player]).json()["view"]["legal_actions"]
        # With equal claims, one of the two is always right.
        turn = {"action": actions[0], "step": seen["step"]}
        seen = client.post("/game", headers=seats[player], json=turn).json()
        assert seen["view"]["viewer"] == player
    assert sum(seen["view"]["result"]["scores"]) == 156


@pytest.mark.parametrize("player", [A, B])
def test_a_players_events_name_only_their_own_cards(client, seats, player):
    events = client.get("/game/events", headers=seats[player]).json()
    assert {event["player"] for event in events if event.get("card")} == {player}
    assert client.get("/game/events?since=2", headers=seats[player]).json() == events[2:]
    assert client.get("/game/events?since=999", headers=seats[player]).json() == []
    assert client.get("/game/events?since=-1", headers=seats[player]).status_code == 422


@pytest.mark.parametrize(
    ("turn", "status"),
    [
        *(({"action": action, "step": 0}, 422) for action in ("K13:older", "\ud800", float("nan"))),
        ({}, 422),
        ({"action": "pass", "step": 0}, 409),
    ],
)
def test_a_bad_turn_is_refused_and_plays_nothing(client, seats, turn, status):
    headers = seats[A] | {"Content-Type": "application/json"}
    assert client.post("/game", content=json.dumps(turn), headers=headers).status_code == status
    assert client.get("/game", headers=seats[A]).json()["step"] == 0


def statuses_for(client, headers):
    answers = [client.get(path, headers=headers) for path in ("/game", "/game/events")]
    answers.append(client.post("/game", headers=headers, json={"action": "pass", "step": 0}))
    return {answer.status_code for answer in answers}


def test_nothing_shows_without_a_seats_token(client, seats):
    invitation = client.post("/games").json()["invitation"]
    for headers in {}, bearer("guess"), bearer(invitation):
        assert statuses_for(client, headers) == {401}


def test_the_creator_gets_one_seat_and_no_card_until_the_guest_joins(client):
    created = client.post("/games").json()
    assert set(created) == {"token", "invitation"}
    assert statuses_for(client, bearer(created["token"])) == {409}
    join(client, created)
    assert client.get("/game", headers=bearer(created["token"])).json()["view"]["viewer"] == A


def test_an_invitation_works_once(client):
    created = client.post("/games").json()
    assert [join(client, created).status_code for _ in range(2)] == [200, 404]


def test_no_address_has_room_for_a_secret(client):
    paths = client.app.openapi()["paths"].values()
    routes = [route for path in paths for route in path.values()]
    assert {each["name"] for route in routes for each in route.get("parameters", [])} == {"since"}
