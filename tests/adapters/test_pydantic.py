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

from ..support import A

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
        "Round": nostra.rounds_of(game.events(A)),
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
    keys = [key for key in part if key[0] != "$" and key != "discriminator"]
    return {key: spelt_out(part[key], definitions) for key in keys}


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


@pytest.mark.parametrize("field", [fields.Event, tuple[fields.Event, ...]])
def test_openapi_maps_each_tag_to_the_event_that_has_it(field):
    app, model = FastAPI(), create_model("News", events=field)

    @app.post("/")
    def echo(news: model) -> model:
        return news

    schemas = app.openapi()["components"]["schemas"]
    for union in schemas["Event-Input"], schemas["Event-Output"]:
        assert union["discriminator"]["propertyName"] == "type"
        mapping = union["discriminator"]["mapping"]
        assert sorted(mapping.values()) == sorted(each["$ref"] for each in union["oneOf"])
        for tag, link in mapping.items():
            shape = schemas[link.removeprefix("#/components/schemas/")]["properties"]["type"]
            assert shape == {"type": "string", "const": tag}


class Seen(BaseModel):
    view: fields.View
    events: tuple[fields.Event, ...]


class Nested(BaseModel):
    """A model that takes any keys, to show what pydantic does with models of its own."""

    model_config = {"extra": "allow"}


def as_models(data):
    if isinstance(data, dict):
        return Nested(**{key: as_models(each) for key, each in data.items()})
    return [as_models(each) for each in data] if isinstance(data, list) else data


@pytest.mark.parametrize(
    "options",
    [
        {"exclude": {"view": {"hand"}}},
        {"exclude": {"view": {"seats": {0: {"card"}}, "hand": {0}}}},
        {"exclude": {"events": {"__all__": {"card"}, 0: True}}},
        {"include": {"view": {"round": True, "seats": {"__all__": {"score"}}}}},
        {"include": {"view": {"hand", "round"}}, "exclude": {"view": {"hand"}}},
        {"exclude_none": True},
        {"exclude_none": True, "exclude": {"view": {"hand"}}},
    ],
)
def test_options_select_inside_a_field_as_inside_a_model(options):
    seen = Seen(view=GAME.view(A), events=GAME.events(A))
    expected = as_models(seen.model_dump(mode="json")).model_dump(**options)
    assert expected != seen.model_dump(mode="json")
    assert seen.model_dump(mode="json", **options) == expected
    assert json.loads(seen.model_dump_json(**options)) == expected
    assert json.loads(json.dumps(seen.model_dump(**options))) == expected


def test_a_route_sends_nothing_that_it_excludes():
    app, seen = FastAPI(), Seen(view=GAME.view(A), events=())
    app.get("/", response_model=Seen, response_model_exclude={"view": {"hand"}})(lambda: seen)
    assert set(to_data(seen.view)) - set(TestClient(app).get("/").json()["view"]) == {"hand"}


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
