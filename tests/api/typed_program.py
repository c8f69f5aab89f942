"""A user's program that touches the whole API. It must run, and pass ``mypy --strict``."""

from fractions import Fraction
from pathlib import Path
from random import Random
from typing import assert_never, assert_type

import numpy as np

import nostra as n
from nostra import bots, engine, json, svg, testing, text
from nostra.adapters import pydantic as fields


def kind_of_event(event: n.Event) -> object:
    match event:
        case n.Dealt():
            return None
        case n.CardDrawn(_, card) | n.CardPlayed(_, _, card):
            return assert_type(card, n.Card | None)
        case n.SpecialDrawn(_, drawn):
            return assert_type(drawn, n.Special | None)
        case n.RolledOff(phase, (a, b), winner):
            return phase.value, a - b, winner.other
        case n.RoundStarted(round, leader):
            return round + leader
        case n.Revealed((first, second)):
            return first < second
        case (
            n.SpecialPlayed(player)
            | n.SpecialReturned(player)
            | n.Passed(player)
            | n.Swapped(player)
        ):
            return player.name
        case n.AgeChanged(age=age):
            return age + 1
        case n.RoundEnded(verdict=verdict, won=won):
            return verdict is n.Verdict.ONE_RIGHT, won[n.Player.A]
        case n.GameEnded(n.Result(_, scores, reason)):
            return sum(scores), reason is n.EndReason.FORFEIT
        case _:
            assert_never(event)


def kind_of_action(action: n.Action) -> str:
    match action:
        case n.Play(n.Card(age, robe), claim):
            return f"{age + 0} {robe is n.Robe.KING} {claim is n.Claim.OLDER}"
        case n.PlaySpecial(special):
            return special.value
        case n.Pass():
            return "pass"
        case _:
            assert_never(action)


def is_for_a_player(phase: n.Phase) -> bool:
    match phase:
        case n.Phase.LEAD | n.Phase.FOLLOW | n.Phase.SPECIAL:
            return True
        case n.Phase.DEAL | n.Phase.DRAW | n.Phase.DRAW_SPECIAL | n.Phase.OVER:
            return False
        case n.Phase.OPENING_ROLL | n.Phase.CONTEST | n.Phase.AGE_ROLL:
            return False
        case _:
            assert_never(phase)


rng = Random(0)
assert_type(n.Rules.parse("hand_size=2", "clamp_ages=true"), n.Rules)
rules = n.Rules(special_window="sealed", dead_heat=n.DeadHeat.PRINTED_AGE, brothers=np.int64(2))
assert_type(rules.special_window, n.SpecialWindow)
assert_type(rules.brothers, int)
k2 = n.Card(np.int64(2), "king")
chances: list[n.Chance] = [
    n.Deal(k2),
    n.Draw(k2),
    n.DrawSpecial("swap"),
    n.RollOff(1, 2),
    n.Roll(3),
]
others: list[n.Move] = [n.Forfeit(0), n.PlaySpecial("plus"), n.parse_move("pass"), *n.ACTIONS]

state: n.State = n.initial_state(n.STANDARD)
while not is_for_a_player(state.phase):
    assert_type(n.chance_outcomes(state), tuple[tuple[n.Chance, Fraction], ...])
    state = n.apply(state, n.sample_chance(state, rng))
assert_type(n.advance(state, None, rng), n.State)
assert_type(n.__version__, str)
assert_type(state.seats[0], n.Seat)
assert_type(n.events_of(state, n.legal_actions(state)[0], None), tuple[n.Event, ...])
assert_type(n.sample_state(n.view_of(state, 0), rng), n.State)

start = n.position(
    hands=(["N1", k2], [n.Card.parse("K1"), "N2"]),
    draw_piles=((), ()),
    won=[[], []],
    specials=(["plus"], [n.Special.SWAP]),
    leader=0,
    rules=rules,
)
game = n.Game.new(seed=np.int64(7), start=start).play(0, n.Play(k2, "older"), step=0)
try:
    game.play(0, text.parse_action("k2 o", language="de"))
except n.IllegalMoveError as error:
    text.describe(assert_type(error.reason, n.Reason))
except (n.ParseError, n.InvalidValueError, n.NostraError):
    raise
view: n.View = n.Game.replay(game.moves, seed=game.seed, start=game.start).view(np.int8(1))
assert_type(view.seats[n.Player.B], n.SeatView)
assert_type(n.why_illegal(view, n.Pass()), n.Reason | None)
assert_type(n.unseen_cards(view), tuple[n.Card, ...])
assert_type(n.unseen_specials(view), tuple[n.Special, ...])
assert_type(game.actions, tuple[tuple[n.Player, n.Action], ...])
assert_type(game.forfeit(1).result, n.Result | None)
text.render(view, language="de", names=("Ann", "Bo"))
svg.table(view, names=["Ann", "Bo"]), svg.card(k2), svg.card("swap"), svg.card(None, language="de")

assert_type(json.load_game(json.save_game(game).encode(), max_bytes=np.int64(9999)), n.Game)
assert_type(json.loads(json.dumps(view), n.View), n.View)
assert_type(json.loads(json.dumps(n.Pass()), n.Action), n.Action)
assert_type(json.from_data(json.to_data(game.events(0)), tuple[n.Event, ...]), tuple[n.Event, ...])
json.schema(n.Event), json.schema(n.Game)

opened: n.OpenView = n.open_view(n.parse_state(n.format_state(game.at(0).state)), 1)
french: text.Language = text.read_language(text.language_source("de-DE").encode())
text.render(opened, language=french, you=0)
text.describe(rules), text.describe(n.Phase.LEAD), text.describe("K7", you=n.Player.A)
theme = svg.Theme(felt="#000", art=lambda card: None if card else "<g/>")
svg.table(json.loads(json.dumps(opened), n.OpenView), you=1, theme=theme), svg.card("K7")
shown = game.play(1, n.Play(n.Card.parse("K1"), "older"))
for ended, odds in n.forecast(shown.view(0), n.Pass()):
    svg.verdict([*shown.open_events(since=0), ended], language=french)
    assert_type(odds, Fraction)
assert_type(n.opponent_may_answer(shown.view(0), n.Pass()), bool)
late = json.save_game(game.forfeit(0, step=1, timeout=True), tags={"A": "Ann"})
assert_type(json.load_tags(late), dict[str, str])

movement: fields.Movement = game.movements(0, since=np.int8(1))[0]
assert_type(movement.card, n.Card | n.Special | None), assert_type(movement.target, n.Spot)
assert_type(json.loads(json.dumps(movement), n.Movement).source.place, n.Place)
print(n.Spot(n.Place.HAND, n.Player.A), n.Spot("hand", 0), n.Spot(n.Place.BOX))
text.brief(view, you=1), text.recap([*shown.events(0), n.forecast(shown.view(0))[0][0]])
svg.special_back(theme=theme), french.direction == "rtl"

plays = n.Play(k2, "older"), n.Play(n.Card.parse("N1"), "older")
assert_type(n.judge(plays, specials=("plus", n.Special.SWAP), counts=0, pips=1), n.RoundEnded)
pad = json.load_pad(json.save_pad(n.Pad.new(0, rules=rules).record(list(plays))))
assert_type(pad.undo().playable(1), tuple[n.Card | n.Special, ...])
assert_type(pad.view, n.View), assert_type(pad.rounds, tuple[n.RoundEnded, ...])
try:
    pad.record(plays, specials=[None, "swap"], counts=n.Player.B, pips=np.int8(1))
except n.PadError as refusal:
    text.describe(refusal), assert_type(refusal.reason, n.PadReason), refusal.card, refusal.player
text.recap(pad.events), json.schema(n.Pad)
assert_type(svg.sheets(paper="letter", rules=rules), tuple[str, ...])


def as_our_own(
    action: fields.Action, card: fields.Card, event: fields.Event, result: fields.Result
) -> tuple[n.Action, n.Card, n.Event, n.Result]:
    return action, card, event, result


as_fields: tuple[fields.View, fields.OpenView, fields.Rules] = view, opened, rules

levels: list[bots.Bot] = [
    bots.random_bot,
    bots.heuristic_bot,
    bots.SearchBot(iterations=np.int8(2)),
]
levels.append(bots.LEVELS["master"])
assert_type(bots.evaluate(view)[0], bots.Advice), assert_type(bots.review(game)[0], bots.Remark)
report = bots.report(game, progress=lambda done: done + 1)
assert_type(report, bots.Report), assert_type(bots.hint(view).basis, bots.Basis)
assert_type(json.loads(json.dumps(report), bots.Report).luck[n.Player.A], float)
text.describe(bots.hint(view)), svg.chart(report.chances, marks=[0], names=("Ann", "Ben"))
(
    assert_type(engine.Engine().handle("{}"), str | None),
    json.schema_bundle(),
    bots.master_bot(view, rng),
)
bots.play_game(levels[:2], rules=bots.UNATTENDED), bots.play_game(levels[:2], start=start)
played = bots.play_game(levels[2:], seed=7, rules=n.STANDARD)
print(len([kind_of_event(event) for event in played.events(None, since=1)]))
print(len([kind_of_action(action) for action in n.ACTIONS]))

for each in n.rounds_of(played.events(None)):
    n.judge(each.plays, specials=each.specials, counts=each.counts, pips=each.pips)
    assert_type(json.loads(json.dumps(each), n.Round).ended, n.RoundEnded)
programs = bots.Program("node bot.mjs"), bots.Program(["node", Path("bot.mjs")], seconds=0.5)
levels += programs
outcome = bots.match(levels[:2], deals=np.int8(1), on_game=lambda game, failure: game.step)
assert_type(outcome, bots.Match), assert_type(outcome.failures, tuple[bots.Failure, ...])
(
    assert_type(outcome.interval, tuple[float, float]),
    assert_type(programs[0].command, tuple[str, ...]),
)

testing.games(rules=testing.rules(), finished=True).map(lambda game: game.step)
testing.states(rules=rules).map(lambda state: state.round)
