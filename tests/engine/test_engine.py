"""The engine keeps to JSON-RPC 2.0, and does what a Python host can."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from random import Random
from threading import Barrier, BrokenBarrierError

import pytest
from jsonschema import Draft202012Validator, ValidationError

import nostra
from nostra import Game, svg
from nostra.bots import LEVELS, evaluate, hint, play_game, random_bot, report, review
from nostra.engine import Engine, _games
from nostra.engine._host import METHODS
from nostra.engine._messages import Level
from nostra.json import dumps, load_game, save_game, save_pad, schema_bundle, to_data
from nostra.text import brief, describe, recap, render

from ..released.protocol import PROTOCOL_FILE, protocol_text
from ..support import A, B, moves, python, stalled

BUNDLE = schema_bundle()
GAME = play_game((random_bot, random_bot), seed=7)
WINDOW = next(game for game in map(GAME.at, range(GAME.step)) if game.state.phase == "special")


def check(data, *path):
    Draft202012Validator({"$ref": "/".join(["#/$defs", *path]), "$defs": BUNDLE["$defs"]}).validate(
        data
    )


def message(method, id=1, /, **params):
    return json.dumps({"jsonrpc": "2.0", "id": id, "method": method, "params": params})


def ask(engine, method, /, **params):
    return json.loads(engine.handle(message(method, **params)))


def at_the_window():
    engine = Engine()
    ask(engine, "load", saved=save_game(WINDOW))
    return engine


ME = WINDOW.to_act
SAVED = json.loads(save_game(WINDOW, tags={"A": "Ann"}))
VOICE = {"language": "de-AT", "names": ["Jörg", "Bo"], "you": 0}
PLAYS = moves("K7:older N9:older")
PAD = nostra.Pad.new(B).record(PLAYS)
EMPTY_PAD = json.loads(save_pad(PAD.undo()))
CALLS = {
    "new": ({"seed": "7", "rules": {"brothers": 3}}, {"game": 2, "step": 0}),
    "load": ({"saved": SAVED}, {"game": 2, "step": WINDOW.step, "to_act": ME}),
    "at": ({"game": 1, "step": 0}, {"game": 2, "step": 0, "to_act": A}),
    "undo": ({"game": 1, "step": 0}, {"game": 2, "step": 0, "to_act": A}),
    "sample": (
        {"view": to_data(WINDOW.view(ME)), "seed": "7"},
        {"game": 2, "step": 0, "to_act": ME},
    ),
    "rounds_of": ({"game": 1}, {"rounds": to_data(nostra.rounds_of(WINDOW.events(None)))}),
    "play": ({"game": 1, "player": ME, "action": "pass"}, {"step": WINDOW.step + 1}),
    "forfeit": ({"game": 1, "player": 0, "timeout": True}, {"to_act": None}),
    "view": (
        {"game": 1, "viewer": None, "since": 3},
        {"view": to_data(WINDOW.view(None)), "events": to_data(WINDOW.events(None, since=3))},
    ),
    "open_view": ({"game": 1}, {"view": to_data(nostra.open_view(WINDOW.state))}),
    "movements": (
        {"game": 1, "viewer": 1, "since": 30},
        {"movements": to_data(WINDOW.movements(B, since=30))},
    ),
    "unseen": (
        {"game": 1, "viewer": 1},
        {
            "cards": list(map(str, nostra.unseen_cards(WINDOW.view(B)))),
            "specials": list(nostra.unseen_specials(WINDOW.view(B))),
        },
    ),
    "actions": (
        {"game": 1},
        {"actions": [{"player": by, "action": str(action)} for by, action in WINDOW.actions]},
    ),
    "format_state": ({"game": 1}, {"text": nostra.format_state(WINDOW.state)}),
    "save": ({"game": 1, "tags": {"A": "Ann"}}, {"saved": SAVED}),
    "load_tags": ({"saved": SAVED}, {"tags": {"A": "Ann"}}),
    "close": ({"game": 1}, None),
    "bot": (
        {"game": 1, "viewer": ME, "level": "easy", "seed": 3},
        {"action": str(random_bot(WINDOW.view(ME), Random(3)))},
    ),
    "forecast": (
        {"game": 1, "viewer": None},
        {
            "outcomes": [
                {
                    "verdict": to_data(nostra.forecast(WINDOW.view(A))[0][0]),
                    "chance": 1,
                    "fraction": "1",
                }
            ]
        },
    ),
    "evaluate": (
        {"game": 1, "viewer": ME},
        {
            "advice": [
                {
                    "action": str(a.action),
                    "chance": a.chance,
                    "frequency": a.frequency,
                    "basis": a.basis,
                }
                for a in evaluate(WINDOW.view(ME))
            ]
        },
    ),
    "hint": ({"game": 1, "viewer": ME}, {"hint": to_data(hint(WINDOW.view(ME)))}),
    "review": ({"game": 1}, {"remarks": to_data(review(WINDOW))}),
    "report": ({"game": 1}, {"report": to_data(report(WINDOW))}),
    "judge": (
        {"plays": ["K7:older", "N9:older"], "specials": [None, "minus"], "pips": 3},
        {"verdict": to_data(nostra.judge(PLAYS, specials=(None, "minus"), pips=3))},
    ),
    "new_pad": ({"leader": 1}, {"pad": EMPTY_PAD, "view": to_data(PAD.undo().view), "rounds": []}),
    "load_pad": ({"pad": save_pad(PAD)}, {"events": to_data(PAD.events)}),
    "record": (
        {"pad": EMPTY_PAD, "plays": ["K7:older", "N9:older"]},
        {
            "pad": json.loads(save_pad(PAD)),
            "rounds": to_data(PAD.rounds),
            "playable": [list(map(str, PAD.playable(player))) for player in (A, B)],
        },
    ),
    "undo_pad": ({"pad": save_pad(PAD)}, {"pad": EMPTY_PAD}),
    "describe": ({"event": {"type": "passed", "player": 0}, **VOICE}, {"text": "Du passt."}),
    "narrate": (
        {"game": 1, "viewer": 1, **VOICE},
        {"lines": [describe(e, **VOICE) for e in WINDOW.events(B)]},
    ),
    "render": ({"game": 1, "viewer": 1, **VOICE}, {"text": render(WINDOW.view(B), **VOICE)}),
    "brief": ({"game": 1, "viewer": 1, **VOICE}, {"text": brief(WINDOW.view(B), **VOICE)}),
    "recap": ({"game": 1, **VOICE}, {"text": recap(WINDOW.events(B), **VOICE)}),
    "parse_action": ({"text": "a3 j"}, {"action": "N3:younger"}),
    "language_source": ({"code": "de"}, {"text": nostra.text.language_source("de")}),
    "read_language": ({"name": "fr", "source": 'cards.king = "Roi"'}, None),
    "language": ({"language": "de-AT"}, {"code": "de", "direction": "ltr"}),
    "card_svg": (
        {"card": None, "art": {"back": "<g/>"}},
        {"svg": svg.card(None, theme=svg.Theme(art=lambda _: "<g/>"))},
    ),
    "special_back_svg": ({"language": "de"}, {"svg": svg.special_back(language="de")}),
    "table_svg": (
        {"game": 1, "viewer": 0, "open": True, "theme": {"felt": "#000"}},
        {"svg": svg.table(nostra.open_view(WINDOW.state, A), theme=svg.Theme(felt="#000"))},
    ),
    "verdict_svg": ({"game": 1}, {"svg": svg.verdict(WINDOW.events(None))}),
    "chart_svg": (
        {"chances": [0.5, 0.25, 1], "marks": [1], **VOICE},
        {"svg": svg.chart([0.5, 0.25, 1], marks=[1], **VOICE)},
    ),
    "sheets_svg": ({"paper": "letter"}, {"svgs": list(svg.sheets(paper="letter"))}),
    "version": ({}, {"version": nostra.__version__}),
}


@pytest.mark.parametrize("method", METHODS)
def test_each_method_gives_what_python_gives_in_the_shape_of_its_schema(method):
    params, expected = CALLS[method]
    result = ask(at_the_window(), method, **params)["result"]
    assert (result and {key: result[key] for key in expected}) == expected
    for name, data in ("params", json.loads(json.dumps(params))), ("result", result):
        check(data, "Methods/properties", method, "properties", name)


def test_the_schema_of_the_protocol_is_current():
    assert PROTOCOL_FILE.read_text("utf-8") == protocol_text(), "run python -m tests.released"


def test_the_protocol_has_the_levels_of_the_bots():
    assert list(Level) == list(LEVELS)


def test_advice_is_described_as_it_was_given():
    engine = at_the_window()
    advice = ask(engine, "hint", game=1, viewer=ME)["result"]["hint"]
    told = ask(engine, "describe", advice=advice)["result"]["text"]
    assert told == describe(hint(WINDOW.view(ME)))


def test_a_review_a_language_and_a_position_come_through():
    engine = at_the_window()
    remarks = ask(engine, "review", game=1)["result"]["remarks"]
    assert [(r["loss"], r["is_mistake"]) for r in remarks] == [
        (r.loss, r.is_mistake) for r in review(WINDOW)
    ]
    ask(engine, "read_language", **CALLS["read_language"][0])
    assert ask(engine, "describe", word="K7", language="fr")["result"] == {"text": "Roi 7"}
    ask(engine, "new", start=nostra.format_state(WINDOW.state))
    assert ask(engine, "view", game=2, viewer=0)["result"]["view"] == to_data(WINDOW.view(A))


@pytest.mark.parametrize("method", METHODS)
def test_each_method_takes_its_integers_as_floats(method):
    line = message(method, **CALLS[method][0])
    floats = json.dumps(json.loads(line, parse_int=float) | {"id": 1})
    assert at_the_window().handle(floats) == at_the_window().handle(line)


def saved_by(engine, game, **more):
    return ask(engine, "save", game=game, **more)["result"]["saved"]


def test_a_sample_has_the_view_and_is_random_unless_it_has_a_seed():
    engine, view = Engine(), to_data(WINDOW.view(ME))

    def sampled(**seed):
        game = ask(engine, "sample", view=view, **seed)["result"]["game"]
        assert ask(engine, "view", game=game, viewer=ME)["result"]["view"] == view
        return ask(engine, "save", game=game)["result"]["saved"]

    assert sampled(seed="0") == sampled(seed=0)
    assert len({str(sampled()["start"]) for _ in range(5)}) > 1


def test_a_view_of_a_finished_game_has_no_sample():
    error = ask(Engine(), "sample", view=to_data(GAME.view(A)))["error"]
    assert (error["code"], "a player must be to act" in error["message"]) == (-32602, True)


def test_a_pads_events_give_rounds():
    (played,) = ask(Engine(), "rounds_of", events=to_data(PAD.events))["result"]["rounds"]
    assert (played["leader"], played["plays"]) == (1, ["K7:older", "N9:older"])


def test_undo_opens_that_step_with_a_fresh_seed():
    engine = at_the_window()
    for method in "at", "undo":
        ask(engine, method, game=1, step=2)
    looked_at, undone = saved_by(engine, 2), saved_by(engine, 3)
    assert undone["moves"] == looked_at["moves"]
    assert undone["seed"] != looked_at["seed"]


def test_a_loaded_game_keeps_its_tags_until_others_are_given():
    engine = Engine()
    ask(engine, "load", saved=SAVED)
    ask(engine, "play", game=1, player=ME, action="pass")
    for method in "at", "undo":
        ask(engine, method, game=1, step=0)
    assert [saved_by(engine, game)["tags"] for game in (1, 2, 3)] == [{"A": "Ann"}] * 3
    assert saved_by(engine, 1, tags={"B": "Bo"})["tags"] == {"B": "Bo"}
    assert "tags" not in saved_by(engine, 1, tags={})


def test_of_two_threads_that_play_one_step_one_is_stale(monkeypatch):
    engine, both_inside, play = Engine(), Barrier(2), Game.play

    def slow_play(*arguments, **options):
        with suppress(BrokenBarrierError):
            both_inside.wait(0.3)
        return play(*arguments, **options)

    def send(action):
        answer = ask(engine, "play", game=1, player=0, action=action, step=0)
        return answer["error"]["data"]["reason"] if "error" in answer else "played"

    ask(engine, "new", seed=7)
    monkeypatch.setattr(Game, "play", slow_play)
    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(send, ["K4:older", "K5:older"])) == ["played", "stale"]


def with_a_long_game(rounds):
    engine = Engine()
    ask(
        engine,
        "load",
        saved=save_game(Game.replay(stalled(rounds), rules=nostra.Rules(brothers=1))),
    )
    return engine


def test_a_batch_stops_at_the_limit_of_an_answer_and_the_engine_goes_on():
    engine = with_a_long_game(150)
    calls = [message("view", game=1, viewer=0)] * 999 + [message("close", game=1)]
    line = engine.handle(f"[{','.join(calls)}]")
    first, *_, last = answers = json.loads(line)
    assert 16 * 2**20 < len(line) < 17 * 2**20
    assert len(answers) == 1000
    assert last["error"]["code"] == 2
    assert ask(engine, "view", game=1, viewer=0) == first


def test_one_answer_over_the_limit_is_an_error():
    engine = with_a_long_game(2000)
    source = f'cards.king = "{"x" * 4000}"\ncards.brother = "{{robe}}{{robe}}{{robe}}"'
    ask(engine, "read_language", name="wordy", source=source)
    for answer in (
        ask(engine, "narrate", game=1, viewer=0, language="wordy"),
        ask(at_the_window(), "table_svg", game=1, viewer=0, art={"back": "ü" * 499_000}),
    ):
        assert answer["error"] == {
            "code": 2,
            "message": "the answer would exceed 16 MiB; ask for less at a time",
        }


@pytest.mark.parametrize(
    ("method", "name"), [("chart_svg", "chances"), ("chart_svg", "marks"), ("recap", "events")]
)
def test_a_list_over_the_limit_is_refused_before_its_items_are_read(method, name):
    error = ask(Engine(), method, **{name: ["unreadable"] * 100_001})["error"]
    assert error == {"code": 2, "message": f"'{name}' may have at most 100000 items, not 100001"}


def test_a_list_at_the_limit_is_taken():
    assert "result" in ask(Engine(), "chart_svg", chances=[1], marks=[0] * 100_000)


def test_a_languages_name_has_up_to_100_characters():
    engine = Engine()
    assert "result" in ask(engine, "read_language", name="x" * 100, source="")
    assert ask(engine, "read_language", name="x" * 101, source="")["error"]["code"] == 2


def test_a_pad_with_too_many_rounds_is_refused_before_they_are_read():
    error = ask(Engine(), "load_pad", pad=EMPTY_PAD | {"rounds": ["unreadable"] * 10_001})["error"]
    assert error["message"] == "rounds: expected at most 10000 items, not 10001"


def test_a_key_of_art_is_read_as_any_token_is():
    for card, key in ("K7", " k7"), ("swap", "Swap"), (None, "BACK"):
        picture = ask(Engine(), "card_svg", card=card, art={key: "<mine/>"})["result"]["svg"]
        assert "<mine/>" in picture


LEAST = {"format": "nostra-game", "version": 1, "seed": 7, "moves": []}
START = {"hands": [["N1"], ["K1"]], "draw_piles": [[], []], "won": [[], []], "leader": 1}
RESULT = {"winner": 0, "scores": [2, 0], "reason": "forfeit"}


@pytest.mark.parametrize(
    ("method", "params", "is_taken"),
    [
        ("load", {"saved": LEAST}, True),
        ("load", {"saved": LEAST | {"rules": {"brothers": 1}, "start": START}}, True),
        ("load", {"saved": LEAST | {"rules": {}, "start": None}}, True),
        ("load_tags", {"saved": LEAST}, True),
        ("describe", {"result": RESULT}, True),
        ("describe", {"event": {"type": "game_ended", "result": RESULT}}, True),
        ("load", {"saved": LEAST | {"rules": {"jokers": 1}}}, False),
        ("load", {"saved": LEAST | {"start": {"leader": 1}}}, False),
        ("forfeit", {"game": 1, "player": 0, "step": None}, False),
    ],
)
def test_the_schema_and_the_engine_agree_on_a_call(method, params, is_taken):
    assert ("result" in ask(at_the_window(), method, **params)) == is_taken
    with nullcontext() if is_taken else pytest.raises(ValidationError):
        check(params, "Methods/properties", method, "properties/params")


def test_the_bundle_is_exact():
    Draft202012Validator.check_schema(BUNDLE)
    assert json.loads(python("-m", "nostra", "schema").stdout) == BUNDLE
    view = to_data(GAME.view(A))
    for data, name in (
        (view, "View"),
        (view["result"], "Result"),
        ("stale", "Reason"),
        (SAVED, "SavedGame"),
    ):
        check(data, name)
    for event in GAME.events(A):
        check(json.loads(dumps(event)), "Event")
    assert BUNDLE["$defs"]["Rules"]["required"] == list(view["rules"])
    for name in "View", "Result", "Seat":
        shape = BUNDLE["$defs"][name]
        assert set(shape["required"]) == set(shape["properties"])
        assert shape["additionalProperties"] is False


@pytest.mark.parametrize(
    ("line", "id", "code", "cause"),
    [
        ('{"jsonrpc": "2.0", "method": "foobar, "params": "bar", "baz]', None, -32700, "not JSON"),
        ("", None, -32700, "empty"),
        (b"\xff", None, -32700, "not UTF-8"),
        ("[" * 99 + "]" * 99, None, -32700, "nested deeper"),
        pytest.param(" " * 6_000_000, None, -32600, "longer than", id="long"),
        ("[]", None, -32600, "a batch holds 1 to"),
        pytest.param(f"[{'1,' * 1000}1]", None, -32600, "a batch holds 1 to", id="many"),
        ("1", None, -32600, "must be an object"),
        ('{"jsonrpc": "2.0", "method": 1, "params": "bar"}', None, -32600, "method must be"),
        ('{"id": 4, "method": "new"}', 4, -32600, "jsonrpc must be"),
        ('{"jsonrpc": "2.0", "id": 1e999, "method": "new"}', None, -32600, "id must be"),
        (message("new", True), None, -32600, "id must be"),
        ('{"jsonrpc": "2.0", "id": 1, "method": "new", "params": 3}', 1, -32600, "params must be"),
        (message("nwe", "x"), "x", -32601, "did you mean 'new'"),
        (message("_open", None), None, -32601, "unknown method"),
        (
            '{"jsonrpc": "2.0", "id": 1.5, "method": "view", "params": [1, 0]}',
            1.5,
            -32602,
            "by name",
        ),
        (message("view", game=1), 1, -32602, "'viewer' is missing"),
        (message("view", game=9, viewer=0), 1, -32602, "none is open with the id 9"),
        (message("view", game="1", viewer=0), 1, -32602, "game: expected an integer"),
        (message("new", sede=1), 1, -32602, "did you mean 'seed'"),
        (message("new", start=5), 1, -32602, "start: expected a string"),
        (message("new", rules={"brothers": 13}), 1, -32602, "brothers must be from 1 to 12"),
        (message("bot", game=1, viewer=ME, level="best"), 1, -32602, "level: expected 'easy'"),
        (message("view", game=1.5, viewer=0), 1, -32602, "game: expected an integer, not 1.5"),
        (message("view", game=1, viewer=0, since=999), 1, -32602, "since must be from 0 to"),
        (message("play", game=1, player=ME, action="pass", step=None), 1, -32602, "step: expected"),
        (message("forfeit", game=1, player=0, step=None), 1, -32602, "step: expected an integer"),
        (message("card_svg", card="K7", art={"K13": ""}), 1, -32602, "art: 'K13' is not a card"),
        (message("card_svg", card="K7", art={"K7": "", "k7": ""}), 1, -32602, "art: 'k7' names"),
        (message("describe"), 1, -32602, "exactly one of"),
        (message("card_svg", card="K7", theme={"fell": "red"}), 1, -32602, "did you mean 'felt'"),
        (message("play", game=1, player=ME, action="pass", step=0), 1, 1, '"reason": "stale"'),
    ],
)
def test_a_bad_line_gets_its_error_and_changes_nothing(line, id, code, cause):
    engine = at_the_window()
    answer = json.loads(engine.handle(line))
    assert set(answer) == {"jsonrpc", "id", "error"}
    assert answer["id"] == id
    assert answer["error"]["code"] == code
    assert cause in answer["error"]["message"] + json.dumps(answer["error"].get("data"))
    assert load_game(json.dumps(ask(engine, "save", game=1)["result"]["saved"])) == WINDOW


def test_notifications_get_no_answer_and_a_batch_gets_the_rest():
    engine, new, unknown = (
        Engine(),
        *(f'{{"jsonrpc": "2.0", "method": "{m}"}}' for m in ("new", "x")),
    )
    assert [engine.handle(line) for line in (new, unknown, f"[{new}, {unknown}]")] == [None] * 3
    answers = json.loads(engine.handle(f"[{message('new', 0)}, {new}, 1]"))
    assert [(each["id"], "result" in each) for each in answers] == [(0, True), (None, False)]
    assert answers[0]["result"]["game"] == 3


def test_open_games_are_limited_and_a_closed_one_is_gone(monkeypatch):
    monkeypatch.setattr(_games, "MAX_GAMES", 1)
    engine = at_the_window()
    assert ask(engine, "new")["error"]["code"] == 2
    ask(engine, "close", game=1)
    assert ask(engine, "new")["result"]["game"] == 2
    assert "error" in ask(engine, "close", game=1)


def test_no_fuzzed_message_is_a_fault_of_the_engines():
    rng, engine = Random(0), at_the_window()
    values = [
        None,
        True,
        -1,
        0,
        1,
        2,
        10**30,
        1.5,
        "",
        "K7",
        "pass",
        "de",
        "\ud800",
        [],
        ["a"],
        ["a", "b"],
        {},
        {"a": "b"},
        {"type": "dealt"},
    ]
    values += [value for params, _ in CALLS.values() for value in params.values()]
    for _ in range(4000):
        method = rng.choice([name for name in CALLS if name not in ("close", "forfeit", "play")])
        names = [field.name for field in METHODS[method].params.__attrs_attrs__] or ["x"]
        line = message(method, **CALLS[method][0] | {rng.choice(names): rng.choice(values)})
        if rng.random() < 0.2:
            at = rng.randrange(len(line))
            line = line[:at] + rng.choice('{}[]",:0\\') + line[at + 1 :]
        answer = json.loads(engine.handle(line) or "{}")
        assert answer.get("error", {}).get("code") != -32603, (line, answer)


def test_a_round_that_cannot_have_happened_is_refused_and_can_be_put_into_words():
    error = ask(Engine(), "record", pad=save_pad(PAD), plays=["K1:older", "K7:older"])["error"]
    assert error["code"] == 3
    assert error["data"] == {"reason": "already_won", "player": 1, "card": "K7"}
    said = ask(Engine(), "describe", refusal=error["data"], language="de")
    assert said["result"]["text"] == "König 7 ist schon gewonnen."


@pytest.mark.parametrize(("method", "told"), [("recap", recap), ("verdict_svg", svg.verdict)])
def test_a_pads_events_can_be_told_and_drawn(method, told):
    answer = ask(Engine(), method, events=to_data(PAD.events))
    assert list(answer["result"].values()) == [told(PAD.events)]
    assert "exactly one of game and events" in ask(Engine(), method)["error"]["message"]
