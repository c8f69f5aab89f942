"""Our engine behind a filter: ``python faulty_port.py NAME``.

A filter gets a call, and gives the answer. Each has one small fault, but for
`sound`, which differs only where a port may.
"""

import json
import os
import sys
import time
from itertools import count

from nostra.engine import Engine

engine, FILTERS = Engine(), {}


def answer_to(call, **changes):
    return json.loads(engine.handle(json.dumps(call | changes)))


def with_params(call, **params):
    return answer_to(call, params=call["params"] | params)


def a_filter(function):
    FILTERS[function.__name__] = function


def on_views(change):
    def function(call):
        answer = answer_to(call)
        if call["method"] == "view" and "result" in answer:
            change(answer["result"]["view"], answer["result"]["events"], call)
        return answer

    FILTERS[change.__name__] = function


def on_events(kind):
    def register(change):
        def each(view, events, _):
            for event in events:
                if event["type"] == kind:
                    change(event, view["rules"])

        each.__name__ = change.__name__
        on_views(each)

    return register


def ignoring(name):
    """It plays without that house rule, but shows it in its views."""
    wanted = {}

    def function(call):
        if call["method"] == "new":
            house = call["params"].get("rules", {})
            answer = with_params(call, rules={key: house[key] for key in house.keys() - {name}})
            wanted[answer["result"]["game"]] = {name: house[name]} if name in house else {}
            return answer
        answer = answer_to(call)
        if "view" in (answer.get("result") or {}):
            answer["result"]["view"]["rules"] |= wanted[call["params"]["game"]]
        return answer

    return function


def opened(call):
    return answer_to(call, method="open_view")["result"]


def reason_of(answer):
    return answer.get("error", {}).get("data", {}).get("reason")


@a_filter
def sound(call):
    """Its own ids, messages, order of keys and line ends."""
    theirs = call["params"].get("game")
    if theirs is not None:
        call["params"]["game"] = abs(theirs) - 1000
    answer = answer_to(call)
    if "game" in (answer.get("result") or {}):
        ours = answer["result"]["game"]
        answer["result"]["game"] = (ours + 1000) * (-1) ** ours
    if "error" in answer:
        where = f"Aufruf {call['id']}, Spiel {theirs}"
        answer["error"]["message"] = f"{where}: „{call['params'].get('action')}“ ist ungültig"
    return json.dumps(answer, sort_keys=True, ensure_ascii=False, separators=",:") + "\r"


# Secrets


@on_views
def shows_every_hand(view, _, call):
    view["hands"] = [seat["hand"] for seat in opened(call)["view"]["seats"]]


@on_views
def shows_the_face_down_brother(view, _, call):
    for seat, real in zip(view["seats"], opened(call)["view"]["seats"], strict=True):
        seat["card"] = real["card"]


@on_views
def shows_a_sealed_special(view, _, call):
    for seat, real in zip(view["seats"], opened(call)["view"]["seats"], strict=True):
        seat["special"] = real["special"]


@on_views
def tells_a_spectator_the_specials_drawn(view, events, call):
    for event, real in zip(events, opened(call)["events"], strict=True):
        if view["viewer"] is None and event["type"] == "special_drawn":
            event.update(real)


@on_views
def opens_the_log_after_a_timeout(view, events, call):
    if view["result"] and view["result"]["timed_out"]:
        events[:] = opened(call)["events"]


@on_views
def opens_old_events(_, events, call):
    events[:-12] = opened(call)["events"][:-12]


@on_views
def forgets_a_special_as_it_is_sealed(view, _, call):
    if view["phase"] == "special" and view["rules"]["special_window"] == "sealed":
        for seat, real in zip(view["seats"], opened(call)["view"]["seats"], strict=True):
            seat["known_specials"] = [k for k in seat["known_specials"] if k != real["special"]]


@on_views
def tells_a_sealed_pass_at_a_forfeit(view, events, call):
    if view["rules"]["special_window"] == "sealed" and len(events) == 1 and view["is_over"]:
        before = answer_to(call, method="actions", params={"game": call["params"]["game"]})
        if view["result"]["reason"] == "forfeit" and before["result"]["actions"][-1:] == [
            {"player": view["leader"], "action": "pass"}
        ]:
            events.insert(0, {"type": "passed", "player": view["leader"]})


def leaking(name, reason, secret):
    """It adds a secret of the caller's opponent to the message for one reason."""

    def function(call):
        answer = answer_to(call)
        if reason_of(answer) == reason:
            game = {"game": call["params"]["game"]}
            seats = answer_to(call, method="open_view", params=game)["result"]["view"]["seats"]
            told = secret(seats[1 - call["params"]["player"]], call["params"].get("action", ""))
            answer["error"]["message"] += f" ({told})"
        return answer

    FILTERS[name] = function


leaking("names_the_other_hand", "not_your_turn", lambda seat, _: seat["hand"])
leaking("names_the_other_hand_in_the_window", "special_not_held", lambda seat, _: seat["hand"])
leaking("names_the_face_down_brother", "wrong_phase", lambda seat, _: seat["card"])
leaking("names_a_sealed_special", "special_not_held", lambda seat, _: seat["special"])
leaking("tells_a_sealed_pass", "wrong_phase", lambda seat, _: seat["special"] is None)
leaking("names_a_pile_after_the_end", "game_over", lambda seat, _: seat["draw_pile"])
leaking("names_the_specials_for_a_stale_move", "stale", lambda seat, _: seat["specials"])
leaking("says_who_holds_a_special", "special_not_held", lambda seat, it: it in seat["specials"])
leaking("says_who_holds_a_brother", "card_not_in_hand", lambda seat, it: it[:2] in seat["hand"])


@a_filter
def says_that_a_special_has_run_out(call):
    answer = answer_to(call)
    if reason_of(answer) == "special_not_held":
        game = {"game": call["params"]["game"]}
        pile = answer_to(call, method="open_view", params=game)["result"]["view"]["special_pile"]
        answer["error"]["message"] += "" if call["params"]["action"] in pile else ", nor the pile"
    return answer


@a_filter
def lists_the_legal_actions_for_nonsense(call):
    answer = answer_to(call)
    if call["method"] == "play" and "error" in answer and not reason_of(answer):
        for viewer in 0, 1:
            params = {"game": call["params"]["game"], "viewer": viewer}
            view = answer_to(call, method="view", params=params)["result"]["view"]
            answer["error"]["message"] += " ".join(view["legal_actions"])
    return answer


@a_filter
def names_its_own_seed_in_a_message(call):
    answer = answer_to(call)
    if reason_of(answer) == "not_your_turn":
        saved = answer_to(call, method="save", params={"game": call["params"]["game"]})
        answer["error"]["message"] += f" (seed {saved['result']['saved']['seed']})"
    return answer


# Rules


@on_views
def keeps_one_returned_special(view, *_):
    for seat in view["seats"]:
        del seat["known_specials"][1:]


@on_views
def puts_the_limit_first(view, *_):
    is_last_round = view["round"] == view["rules"]["max_rounds"]
    if is_last_round and view["result"] and view["result"]["reason"] == "majority":
        view["result"]["reason"] = "round_limit"


@on_views
def forgets_a_returned_special(view, *_):
    for seat in view["seats"]:
        seat["known_specials"] = []


@on_views
def has_no_drawn_game(view, *_):
    if view["result"] and view["result"]["winner"] is None:
        view["result"]["winner"] = 0


@on_views
def clinches_at_half(view, *_):
    for player, seat in enumerate(view["seats"]):
        if 2 * seat["score"] == view["rules"]["brothers"] * (view["rules"]["brothers"] + 1):
            view["clinched"] = player


@on_events("round_ended")
def breaks_a_dead_heat(event, _):
    event["older"] = event["older"] or 0


@on_events("rolled_off")
def gives_a_sealed_contest_to_a(event, rules):
    if event["phase"] == "contest" and rules["special_window"] == "sealed":
        event["winner"] = 0


def bounding_ages(name, low, high):
    def change(event, _):
        event["age"] = min(max(event["age"], low), high)

    change.__name__ = name
    on_events("age_changed")(change)


bounding_ages("has_no_age_of_18", -5, 17)
bounding_ages("has_no_age_of_minus_5", -4, 18)


@on_events("age_changed")
def takes_an_age_of_0_for_none(event, _):
    event["age"] = event["age"] or None


@on_events("age_changed")
def clamps_at_twelve_in_any_deck(event, rules):
    if rules["clamp_ages"] and event["age"] == rules["brothers"] < event["pips"] + 1:
        event["age"] += 1


def appending_at_a_forfeit(name, place, pile):
    """It puts the card from the table at the end of its owner's pile, without sorting."""
    on_the_table = {}

    def function(call):
        game = call["params"].get("game")
        if call["method"] == "forfeit":
            view = answer_to(call, method="open_view", params={"game": game})["result"]["view"]
            if not view["view"]["is_over"]:
                on_the_table[game] = [seat[place] for seat in view["seats"]]
        answer = answer_to(call)
        view = (answer.get("result") or {}).get("view")
        if view and view["result"] and view["result"]["reason"] == "forfeit":
            card = None if view["viewer"] is None else on_the_table[game][view["viewer"]]
            if card:
                view[pile].remove(card)
                view[pile].append(card)
        return answer

    FILTERS[name] = function


appending_at_a_forfeit("unsorts_the_specials_at_a_forfeit", "special", "specials")
appending_at_a_forfeit("unsorts_the_hand_at_a_forfeit", "card", "hand")


for rule in "dead_heat", "swap_changes_owner", "clamp_ages", "end_at_majority", "max_rounds":
    FILTERS[f"ignores_{rule}"] = ignoring(rule)


# The protocol


@a_filter
def leaves_out_the_version(call):
    return {key: value for key, value in answer_to(call).items() if key != "jsonrpc"}


@a_filter
def names_its_games(call):
    return answer_to(call) | {"result": {"game": "g1"}}


@a_filter
def takes_a_named_rule_for_true(call):
    if "clamp_ages" in call["params"].get("rules", {}):
        call["params"]["rules"]["clamp_ages"] = True
    return answer_to(call)


@on_views
def cuts_a_long_list(view, *_):
    del view["legal_actions"][16:]


@on_views
def writes_a_number_for_false(view, *_):
    view["is_over"] = int(view["is_over"])


@a_filter
def rounds_a_large_seed(call):
    if call["method"] == "new":
        return with_params(call, seed=str(int(call["params"]["seed"]) % 2**64))
    return answer_to(call)


def unseeded(name, seeds):
    def function(call):
        if call["method"] == "new" and call["params"].get("seed") is None:
            return with_params(call, seed=next(seeds))
        return answer_to(call)

    FILTERS[name] = function


unseeded("has_a_default_seed", count(7, step=0))
unseeded("counts_its_seeds", count())


@a_filter
def tells_the_seed_that_it_chose(call):
    answer = answer_to(call)
    if call["method"] == "new" and "seed" not in call["params"]:
        answer["result"]["seed"] = "7"
    return answer


@a_filter
def takes_seed_0_for_none(call):
    return with_params(call, seed=99) if call["params"].get("seed") == 0 else answer_to(call)


@a_filter
def demands_a_seed_and_checks_no_range(call):
    if call["method"] == "new" and "seed" not in call["params"]:
        return with_params(call, seed="none")
    answer = answer_to(call)
    return with_params(call, rules={}) if call["method"] == "new" and "error" in answer else answer


@a_filter
def ignores_an_unknown_rule(call):
    call["params"].get("rules", {}).pop("sisters", None)
    return answer_to(call)


@a_filter
def refuses_a_large_round_limit(call):
    limit = call["params"].get("rules", {}).get("max_rounds") or 0
    return with_params(call, rules={"max_rounds": 0}) if limit > 2**53 // 10 else answer_to(call)


@a_filter
def ends_a_stall_after_200_rounds(call):
    if call["method"] == "new":
        call["params"]["rules"] = {"max_rounds": 200} | call["params"].get("rules", {})
    return answer_to(call)


def falling_back(name, method, **fallback):
    """If the parameters are refused, it answers as if it had got these."""

    def function(call):
        answer = answer_to(call)
        is_bad = call["method"] == method and "error" in answer and not reason_of(answer)
        return with_params(call, **fallback) if is_bad else answer

    FILTERS[name] = function


falling_back("takes_any_since", "view", since=9)
falling_back("takes_any_viewer_for_a", "view", viewer=0)
falling_back("lets_a_player_move_for_chance", "play", action="pass")


@a_filter
def takes_a_stale_move(call):
    call["params"].pop("step", None)
    return answer_to(call)


@a_filter
def takes_a_stale_forfeit(call):
    if call["method"] == "forfeit":
        call["params"].pop("step", None)
    return answer_to(call)


@a_filter
def tells_a_stranger_what_is_held(call):
    answer = answer_to(call)
    if reason_of(answer) == "not_your_turn":
        turn = {"game": call["params"]["game"], "viewer": 1 - call["params"]["player"]}
        view = answer_to(call, method="view", params=turn)["result"]["view"]
        if ":" in (action := call["params"]["action"]) and action not in view["legal_actions"]:
            answer["error"]["data"]["reason"] = "card_not_in_hand"
    return answer


@a_filter
def loses_for_a_wrong_special(call):
    answer = answer_to(call)
    if reason_of(answer) == "special_not_held":
        answer_to(call, params=call["params"] | {"action": "pass"})
    return answer


@a_filter
def has_one_game(call):
    return with_params(call, game=1) if "game" in call["params"] else answer_to(call)


@a_filter
def never_closes(call):
    return (
        {"jsonrpc": "2.0", "id": call["id"], "result": None}
        if call["method"] == "close"
        else answer_to(call)
    )


# Mishaps, at the first move


def at_a_move(name, mishap):
    FILTERS[name] = lambda call: mishap() if call["method"] == "play" else answer_to(call)


at_a_move("dies", lambda: sys.exit(3))
at_a_move("aborts", os.abort)
at_a_move("hangs", lambda: time.sleep(600))
at_a_move("chats", lambda: "Thinking \x1b[2J...")
at_a_move("floods", lambda: "x" * 20_000_000)
at_a_move("nests", lambda: "[" * 100_000)
at_a_move("nests_a_result", lambda: '{"error": ' + "[" * 900 + "]" * 900 + "}")
at_a_move("answers_a_list", lambda: "[]")
at_a_move("answers_nothing", dict)

if __name__ == "__main__":
    for line in sys.stdin:
        answer = FILTERS[sys.argv[1]](json.loads(line))
        text = answer if isinstance(answer, str) else json.dumps(answer)
        sys.stdout.buffer.write(f"{text}\n".encode())
        sys.stdout.flush()
