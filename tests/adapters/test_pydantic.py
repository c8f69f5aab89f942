"""A field reads, writes and describes itself as `nostra.json` does."""

import json
from typing import Annotated

import pytest
from fastapi import Body, FastAPI
from fastapi.exceptions import ResponseValidationError
from fastapi.testclient import TestClient
from hypothesis import given
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate
from pydantic import BaseModel, TypeAdapter, ValidationError, create_model
from pydantic_core import PydanticSerializationError

import nostra
from nostra import testing
from nostra.adapters import pydantic as fields
from nostra.json import from_data, schema, schema_bundle, to_data

from ..support import A, blocks_of

ADAPTERS = {name: TypeAdapter(getattr(fields, name)) for name in fields.__all__}
GAME = nostra.Game.new(seed=7)


@given(testing.games(finished=True))
def test_a_field_writes_what_nostra_json_writes_and_reads_it_back(game):
    middle = game.at(game.step // 2)
    values = {
        "Action": [action for _, action in game.actions],
        "Event": game.events(A),
        "Movement": game.movements(A),
        "OpenView": [nostra.open_view(middle.state)],
        "Result": [game.result],
        "Rules": [game.rules],
        "View": [middle.view(A), game.view(None)],
    }
    for name, of_that_kind in values.items():
        adapter = ADAPTERS[name]
        for value in of_that_kind:
            assert json.loads(adapter.dump_json(value)) == adapter.dump_python(value)
            assert adapter.dump_python(value) == to_data(value)
            assert adapter.validate_json(adapter.dump_json(value)) == value
            assert adapter.validate_python(value) is value


def test_a_card_is_its_token():
    card = ADAPTERS["Card"].validate_python(" k7")
    assert (card, ADAPTERS["Card"].dump_json(card)) == (nostra.Card(7, "king"), b'"K7"')


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("Action", "deal:K7"),
        ("Action", "{why}"),
        ("Action", 7),
        ("Rules", {"brothers": "3"}),
        ("Event", {"type": "pased"}),
        ("View", to_data(GAME.view(A)) | {"hand": []}),
    ],
)
def test_a_refusal_has_our_message(name, data):
    with pytest.raises(nostra.ParseError) as ours:
        from_data(data, getattr(nostra, name))
    with pytest.raises(ValidationError) as theirs:
        ADAPTERS[name].validate_python(data)
    assert [error["msg"] for error in theirs.value.errors()] == [str(ours.value)]


def spelt_out(part, definitions):
    if isinstance(part, list):
        return [spelt_out(each, definitions) for each in part]
    if not isinstance(part, dict):
        return part
    if "$ref" in part:
        return spelt_out(definitions[part["$ref"].rpartition("/")[2]], definitions)
    return {key: spelt_out(each, definitions) for key, each in part.items() if key[0] != "$"}


def whole(document):
    return spelt_out(document, document.get("$defs"))


@pytest.mark.parametrize("name", fields.__all__)
def test_the_schema_for_output_is_that_of_the_bundle(name):
    definitions = schema_bundle()["$defs"]
    ours = spelt_out(definitions[name], definitions)
    assert whole(ADAPTERS[name].json_schema(mode="serialization")) == ours


@pytest.mark.parametrize("name", sorted(set(fields.__all__) - {"Card"}))
def test_the_schema_for_input_is_that_of_the_reader(name):
    assert whole(ADAPTERS[name].json_schema()) == whole(schema(getattr(nostra, name)))


def test_a_model_may_share_a_name_with_one_of_our_types():
    player = create_model("Player", name=str)
    model = create_model("Lobby", host=player, view=fields.View)
    data = {"host": {"name": "Ann"}, "view": to_data(GAME.view(A))}
    Draft202012Validator(model.model_json_schema()).validate(data)


def test_fields_go_in_unions_and_lists():
    class News(BaseModel):
        now: fields.Result | fields.View
        events: tuple[fields.Event, ...]
        rules: fields.Rules | None = None

    news = News(now=GAME.view(A), events=GAME.events(A))
    assert News.model_validate_json(news.model_dump_json()) == news


@pytest.mark.parametrize("secret", [nostra.open_view(GAME.state), GAME.state, GAME])
def test_a_view_field_sends_no_secret(secret):
    app = FastAPI()
    app.get("/", response_model=fields.View)(lambda: secret)
    with pytest.raises(ResponseValidationError):
        TestClient(app).get("/")
    with pytest.raises(PydanticSerializationError):
        ADAPTERS["View"].dump_json(secret)


def test_a_route_takes_an_action_or_rules_and_returns_a_view():
    app = FastAPI()

    @app.post("/play")
    def play(action: fields.Action) -> fields.View:
        return GAME.play(A, action).view(A)

    @app.post("/new")
    def new(rules: Annotated[fields.Rules, Body()]) -> fields.Rules:
        return rules

    client = TestClient(app)
    assert client.post("/play?action=K5:older").json()["seats"][A]["card"] == "K5"
    assert client.post("/play?action=K55").status_code == 422
    assert client.post("/new", json={"brothers": 2}).json() == to_data(nostra.Rules(brothers=2))
    validate(app.openapi())


@pytest.fixture
def client():
    """Of the manual's server. Each answer must be what its OpenAPI document says."""
    names = {"__name__": "server"}
    exec(blocks_of("how-to/fastapi.md")[0], names)
    client = TestClient(names["app"])
    document = client.get("/openapi.json").json()
    validate(document)

    def check(response):
        request = response.request
        path = "/games" if request.url.path == "/games" else "/seats/{token}"
        promised = document["paths"][path][request.method.lower()]["responses"]
        shape = promised[str(response.status_code)]["content"]["application/json"]["schema"]
        Draft202012Validator(document | shape).validate(json.loads(response.read()))

    client.event_hooks["response"].append(check)
    return client


def test_the_manuals_server_plays_a_whole_game(client):
    seats = [f"/seats/{token}" for token in client.post("/games").json()]
    seen = client.get(seats[A]).json()
    while (player := seen["view"]["to_act"]) is not None:
        actions = client.get(seats[player]).json()["view"]["legal_actions"]
        # With equal claims, one of the two is always right.
        turn = {"action": actions[0], "step": seen["step"]}
        seen = client.post(seats[player], json=turn).json()
        assert seen["view"]["viewer"] == player
    assert sum(seen["view"]["result"]["scores"]) == 156


@pytest.mark.parametrize(
    ("turn", "status"),
    [
        *(({"action": action, "step": 0}, 422) for action in ("K13:older", "\ud800", float("nan"))),
        ({}, 422),
        ({"action": "pass", "step": 0}, 409),
    ],
)
def test_the_manuals_server_refuses_a_bad_turn_and_plays_nothing(client, turn, status):
    seat = "/seats/" + client.post("/games").json()[A]
    headers = {"Content-Type": "application/json"}
    answer = client.post(seat, content=json.dumps(turn), headers=headers)
    assert answer.status_code == status
    assert client.get(seat).json()["step"] == 0


def test_the_manuals_server_shows_nothing_without_a_seat(client):
    client.post("/games")
    assert client.get("/seats/0").status_code == 404
