"""The proof of the code can fail: each planted fault is refuted, with its line and a way to it."""

import os
import re
import shutil
from dataclasses import dataclass

import pytest
import z3

import nostra

from ..proof import parts, reports, solving, values
from ..proof.workers import fresh_workers
from ..support import ROOT, python


@dataclass
class Fault:
    # What to prove, where the fault goes, and a pattern for what the report must say.
    function: str
    file: str
    right: str
    wrong: str
    report: str = ""
    verdict: str = "REFUTED"


FAULTS = {
    # In the rules
    "a CardPlayed that leaks the lead": Fault(
        "seen_by",
        "_rulebook/knowledge.py",
        "event.claim, None)",
        "event.claim, event.card)",
        r"\.card is [NK]\d+, and should be None.*position: R",
    ),
    "a guard that lets a player play the opponent's card": Fault(
        "open_moves",
        "_rulebook/legal.py",
        "plays_from(table.hand(table.turn))",
        "plays_from(table.hands)",
        r"legal.py:\d+  return plays_from\(table.hands\).*position: R",
    ),
    "the follower's hand in the leader's view": Fault(
        "view_at",
        "_rulebook/knowledge.py",
        "viewer is table.to_act is not None",
        "viewer is not None and table.to_act is not None",
        r"legal_actions is \(Play.*should be \(\).*legal_actions=.*position: R",
    ),
    "reversed scores": Fault(
        "next_round",
        "_rulebook/ending.py",
        "(a, b), reason",
        "(b, a), reason",
        r"result.scores\[0\] is.*position: R.*moves: ",
    ),
    "a fault in round 77 alone": Fault(
        "next_round",
        "_rulebook/verdict.py",
        "if loser is not None and",
        "if loser is not None and table.round != 77 and",
        "position: R76",
    ),
    "a sealed choice that shows": Fault(
        "seat_view",
        "_rulebook/knowledge.py",
        "player is viewer or not sealed",
        "player is viewer or special",
        "special-window-sealed",
    ),
    "a contest's loser who is forgotten": Fault(
        "contest",
        "_rulebook/window.py",
        "table.remember_special(loser, special)",
        "pass",
        r"known_specials\[\d\] is \[[a-z ]*\], and should be \[[a-z ]+\].*"
        r"position: R.*moves: \w+ rolloff",
    ),
    "a noble who is the older": Fault(
        "who_is_older",
        "_rulebook/verdict.py",
        "robe is KING",
        "robe is not KING",
        r"verdict.py:\d+  return A if a.robe is not KING.*position: R.*moves: ",
    ),
    "a clamp that is one short": Fault(
        "take_effect",
        "_rulebook/specials.py",
        "max(age, 1)",
        "max(age, 0)",
        r"is 0, and should be 1.*clamp-ages.*moves: .*roll:",
    ),
    "a deal that is one card long": Fault(
        "deal",
        "_rulebook/setup.py",
        "== table.rules.brothers",
        "< table.rules.brothers",
        r"start: nostra.initial_state.*moves: .*deal:",
    ),
    "a won brother who keeps his owner": Fault(
        "end_round", "_storage/table.py", "self.of_a &= ~card._bit", "pass", "of_a.*position: R"
    ),
    # At the joins
    "wrong open moves after a roll": Fault(
        "carry_out",
        "_api/transitions.py",
        "    steps[table.phase](table, move)\n    table.tickets = open_moves(table)",
        "    steps[table.phase](table, move)\n"
        "    table.tickets = () if type(move).__name__ == 'Roll' else open_moves(table)",
        r"table.tickets is \(\).*moves: .*roll:",
    ),
    "a step that goes on after the verdict": Fault(
        "age_roll",
        "_rulebook/window.py",
        "effect_at(table, move.pips))",
        "effect_at(table, move.pips))\n    table.known = 0",
        r"table.known is \[\], and should be \[[NK]\d.*window.py:\d+  table.known = 0",
    ),
    "a leader who is a number": Fault(
        "opening_roll",
        "_rulebook/setup.py",
        "table.leader = leader",
        "table.leader = int(leader)",
        r"table.leader is [01], and should be Player.*setup.py:\d+  table.leader = int",
    ),
    "no hand in place of an empty one": Fault(
        "view_at",
        "_rulebook/knowledge.py",
        "hand=() if",
        "hand=None if",
        r"hand is None, and should be \(\)",
    ),
    "a special that edits its effect": Fault(
        "take_effect",
        "_rulebook/specials.py",
        "            return swap(rules, played)",
        "            effect.player = A\n            return swap(rules, played)",
        "effect.player is Player.A, and should be Player.B",
    ),
    "a judge who hands on another effect": Fault(
        "judge",
        "_rulebook/verdict.py",
        "take_effect(rules, cards, effect)",
        "take_effect(rules, cards, Effect(B, effect.special, effect.pips))",
        "take_effect's effect.player is Player.B",
    ),
    "a rule that is skipped when nobody listens": Fault(
        "follow",
        "_rulebook/round.py",
        "    table.turn_up(",
        "    if table.log is not None:\n        table.turn_up(",
        "table.known",
    ),
    "a rule that reads the log": Fault(
        "lead",
        "_rulebook/round.py",
        "    table.ask(",
        "    if table.log is None or len(table.log) < 500:\n        table.ask(",
        r"cannot follow.*round.py:\d+",
        "UNPROVED",
    ),
    "a rule that remembers the last game": Fault(
        "lead",
        "_rulebook/round.py",
        "    leader = table.turn\n",
        "    leader = table.turn\n    globals().setdefault('leads', []).append(1)\n",
        "keeps something in nostra._rulebook.round.leads",
    ),
    "a type that only real values have": Fault(
        "take_effect", "_rulebook/specials.py", ".age + by", ".age + by + (type(by) is int)"
    ),
    "the round limit before the majority": Fault(
        "next_round",
        "_rulebook/ending.py",
        "if rules.end_at_majority and who",
        "if rules.end_at_majority and not is_last_round(rules, rounds_played) and who",
        r"reason is EndReason.ROUND_LIMIT, and should be EndReason.MAJORITY.*position: R",
    ),
    "a known special that is skipped by identity": Fault(
        "unseen_specials",
        "_rulebook/knowledge.py",
        "else seat.known_specials",
        "else [k for k in seat.known_specials if k is not seat.special]",
        r"knowledge.py:\d+",
        "(REFUTED|UNPROVED)",  # Only a rare example shows the wrong result.
    ),
    # The code is right, and only the proof has to change.
    "a renamed parameter": Fault(
        "who_is_older",
        "_rulebook/verdict.py",
        "def who_is_older(rules: Rules, cards: Pair[Card], ages: Pair[int]) -> Player | None:\n",
        "def who_is_older(rules, cards, years):\n    ages = years\n",
        r"takes \(rules, cards, years\), but its contract passes \(rules, cards, ages\)",
        "OUTDATED",
    ),
    "a new variable in a loop": Fault(
        "settle_chance",
        "_game/seeds.py",
        "    while table.to_act is None and (",
        "    nobody = None\n    while table.to_act is nobody and (",
        r"differ in \['nobody'\]",
        "OUTDATED",
    ),
    # In the values
    "a result that ignores a timeout": Fault(
        "equality",
        "_values/result.py",
        "timed_out: bool = False",
        "timed_out: bool = __import__('attrs').field(default=False, eq=False)",
        "Results that differ in timed_out",
    ),
    "kings that sort before nobles": Fault(
        "order",
        "_values/cards.py",
        "_rank: int = field(init=False)",
        "_rank: int = field(init=False, order=lambda rank: rank ^ 1)",
        "the order of N1 and K1",
    ),
    "a house rule that stays a string": Fault(
        "conversions",
        "_values/rules.py",
        'return member("dead_heat", value, DeadHeat)',
        'return member("dead_heat", value, DeadHeat) and value',
        r"Rules\(dead_heat='both_wrong'\)",
    ),
    "a copy of a forfeit that is no timeout": Fault(
        "copies",
        "_values/moves.py",
        "    def __str__(self) -> str:\n        return f\"{'timeout'",
        "    def __deepcopy__(self, _):\n        return Forfeit(self.player)\n\n"
        "    def __str__(self) -> str:\n        return f\"{'timeout'",
        r"a deep copy of Forfeit\(Player.A, timeout=True\)",
    ),
    # In the storage
    "an event from another round": Fault(
        "shared_events",
        "_storage/shared.py",
        "for k in _COMMON}",
        "for k in _COMMON}\n"
        "SHARED_EVENTS[RoundStarted] = lru_cache(lambda n, leader: RoundStarted(n % 4096, leader))",
        "RoundStarted",
    ),
    "a count that is wrong for one mask": Fault(
        "count",
        "_storage/brothers.py",
        "count = int.bit_count",
        "def count(mask): return mask.bit_count() - (mask == 0x012345)",
        r"the brothers \[N1 N2 N4 N5 K5 K7 N9\]",
    ),
    "a wrong pile under two house rules together": Fault(
        "every_special",
        "_storage/specials.py",
        "swap * rules.swap_cards",
        "swap * (1 if rules.clamp_ages and rules.hand_size == 5 else rules.swap_cards)",
        r"clamp_ages=True.*hand_size=5|hand-size-5",
    ),
    "a copy that forgets in sealed games": Fault(
        "Table.copy",
        "_storage/table.py",
        "new.known = self.known",
        "new.known = 0 if self.rules.special_window == 'sealed' else self.known",
        r"known is \[\].*special-window-sealed",
    ),
    "a field that the proof does not know": Fault(
        "lead",
        "_storage/table.py",
        "    round: int = 1\n",
        "    round: int = 1\n    mood: int = 0\n",
        "mood",
        "OUTDATED",
    ),
    "a hand of thirteen": Fault(
        "Rules",
        "_values/rules.py",
        "default=3, converter=_number, validator=Between(1, MAX_AGE)",
        "default=3, converter=_number, validator=Between(1, MAX_AGE + 1)",
        "should be InvalidValueError",
    ),
    # At the door
    "the wrong player may play a special": Fault(
        "Game.play",
        "_rulebook/legal.py",
        "or player is not to_act else",
        "or (player is not to_act and phase is not SPECIAL) else",
        r"should be Reason.NOT_YOUR_TURN.*position: R",
    ),
    "a reason that is the wrong one": Fault(
        "carry_out",
        "_rulebook/legal.py",
        "return Reason.CARD_NOT_IN_HAND",
        "return Reason.WRONG_PHASE",
        r"should be Reason.CARD_NOT_IN_HAND.*moves: [NK]\d+:",
    ),
    "unseen brothers that leave out the known": Fault(
        "unseen_cards", "_rulebook/knowledge.py", "*seat.known_cards, ", "", "position: R"
    ),
    "odds from the wrong total": Fault(
        "chance_outcomes", "_api/transitions.py", "tickets.total()", "tickets.total() + 1"
    ),
    "odds that sum to 2 in some states": Fault(
        "chance_outcomes",
        "_api/transitions.py",
        "tickets.total()",
        "len(list(tickets))",
        r"the result\[0\]\[1\] is Fraction",
    ),
    "an open view from the wrong side": Fault(
        "open_view", "_api/view.py", "view_of(state, viewer), ", "view_of(state, None), "
    ),
    "a list of draws that is kept for the next call": Fault(
        "settle_chance",
        "_game/seeds.py",
        "    made: list[Move] = []\n",
        "    made = globals().setdefault('made_so_far', [])\n",
        "keeps something in nostra._game.seeds.made_so_far",
    ),
    "such a list that hides in a function": Fault(
        "settle_chance",
        "_game/seeds.py",
        "    made: list[Move] = []\n",
        "    made = vars(as_seed).setdefault('made', [])\n",
        "left over from an earlier call",
    ),
    "a move that changes the old state": Fault(
        "apply",
        "_api/transitions.py",
        "table = state._table.copy()\n    carry_out(table, move)\n    return",
        "table = state._table\n    carry_out(table, move)\n    return",
        r"state._table.\w+ is",
    ),
    "a write to the old state that is undone": Fault(
        "view_at",
        "_rulebook/knowledge.py",
        "    return new_view(",
        "    table.round += 1\n    table.round -= 1\n    return new_view(",
        "no write to an old table",
        "UNPROVED",
    ),
    "dice that never point at the last ticket": Fault(
        "advance",
        "_api/transitions.py",
        "chance = tickets[floor(rng.random() * len(tickets))]",
        "chance = tickets[floor(rng.random() * (len(tickets) - 1))]",
        "in advance loop",
        "(REFUTED|UNPROVED)",  # The example's own ticket may be one that stays in place.
    ),
    "a loop that goes wrong in its twentieth turn": Fault(
        "settle_chance",
        "_game/seeds.py",
        "        made.append(move)\n",
        "        if len(made) != 19:\n            made.append(move)\n",
        r"seeds.py:\d+",
    ),
    "a timeout that opens the whole log": Fault(
        "Game.events",
        "_game/game.py",
        "        seer = as_viewer(viewer)\n",
        "        seer = as_viewer(viewer)\n"
        "        if self.result and self.result.timed_out:\n"
        "            return self.open_events(since=since)\n",
        r"game.py:\d+.*position: R.*moves: timeout:",
    ),
    "a log that holds the moves": Fault(
        "histories", "_game/history.py", "reversed(link.events)", "reversed(link.moves)"
    ),
    "a spectator who sees a hand in a game from the deal": Fault(
        "Game.view",
        "_game/game.py",
        "view_at(self._table, as_viewer(viewer))",
        "view_at(self._table, as_viewer(viewer) or (None if self._start else self.to_act))",
    ),
    "a lead that the log passes on unheard": Fault(
        "Game.events",
        "_game/game.py",
        "[seen_by(seer, event) for",
        "[event if hasattr(type(event), 'claim') else seen_by(seer, event) for",
        r"\.card is N1, and should be None",
    ),
    "a short cut for Python's own dice": Fault(
        "sample_chance",
        "_api/transitions.py",
        "    move: Chance = tickets[",
        "    if type(rng) is Random:\n        rng.seed(0)\n    move: Chance = tickets[",
        "takes more from the dice",
    ),
    "a timer that fires late and still ends the game": Fault(
        "Game.forfeit",
        "_game/game.py",
        "timeout)\n        if step is not ... and",
        "timeout)\n        if step is not ... and not timeout and",
        r"should be Reason.STALE.*timeout=True.*position: R",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_in_the_package_is_refuted(name, tmp_path):
    fault = FAULTS[name]
    broken = shutil.copytree(ROOT / "src/nostra", tmp_path / "nostra")
    source = (broken / fault.file).read_text("utf-8")
    assert source.count(fault.right) == 1
    (broken / fault.file).write_text(source.replace(fault.right, fault.wrong), "utf-8")
    run = python("-m", "tests.proof", fault.function, cwd=ROOT, env={"PYTHONPATH": str(tmp_path)})
    assert run.stderr == ""
    assert run.returncode == 1
    report = rf"\w+ +{fault.verdict}.*({fault.report}).*\nFailed: "
    assert re.match(report, run.stdout, re.S), run.stdout

    # The way to the fault is one that the real package can go.
    if position := re.search(r"position: (\S+)(?:\n +moves: (.*))?", run.stdout):
        state = nostra.parse_state(position[1])
        for token in (position[2] or "").split()[:-1]:
            state = nostra.apply(state, nostra.parse_move(token))


@pytest.mark.parametrize("trial", values.TRIALS, ids=lambda trial: trial.__name__)
def test_values_behave_as_the_proof_assumes(trial):
    assert list(trial()) == []


def test_no_two_tasks_share_a_process():
    with fresh_workers() as pool:
        tasks = [pool.submit(os.getpid) for _ in range(8)]
        assert len({task.result() for task in tasks}) == 8


def test_a_report_lists_the_cards_if_it_cannot_write_a_position(monkeypatch):
    def refuse(_):
        raise nostra.InvalidValueError("no game has this position")

    monkeypatch.setattr(nostra, "format_state", refuse)
    monkeypatch.setattr("nostra._rulebook.setup.winner_of", lambda _: nostra.Player.A)
    monkeypatch.setattr(reports, "PATIENCE", 1)
    (task,) = [task for task in parts.TASKS if task.name == "contest"]
    outcome = task.run()
    assert outcome.verdict == "REFUTED"
    assert any(line.startswith("state: phase contest") for line in outcome.details)


def test_a_small_task_holds_and_unknown_is_a_failure(monkeypatch):
    (task,) = [task for task in parts.TASKS if task.name == "opening_roll"]
    assert task.run().verdict == "holds"
    x, y, z = z3.Ints("x y z")
    monkeypatch.setattr("tests.proof.proving.holds_in", lambda _: x**3 + y**3 + z**3 == 33)
    monkeypatch.setattr(solving, "PATIENCE_MS", [10])
    assert task.run().verdict == "UNKNOWN"


def test_a_name_that_is_no_part_is_refused():
    run = python("-m", "tests.proof", "verdict", cwd=ROOT)
    assert run.returncode == 2
    assert "no part or function verdict; the parts are T1 " in run.stderr
