"""``nostra conform``, against our own engine and against ports with one fault each."""

import json
import re
import shutil
import signal
import sys
from copy import copy
from functools import partial
from itertools import tee
from pathlib import Path
from subprocess import CompletedProcess

import pytest

from nostra._cli import _conform, main
from nostra._cli._conform.corners import Corner
from nostra._cli._conform.script import stages
from nostra._cli._conform.topics import TOPICS

from ..support import POSIX, ROOT, RULE_IDS, command, python, started

PORT = Path(__file__).with_name("faulty_port.py")
FIRST_STAGE = "the standard game"
# Each copy of this iterator starts at the beginning, and no stage is built twice.
(STAGES,) = tee(stages(), 1)


def conform(name, flags=""):
    return command(f"conform {flags} --", sys.executable, PORT, name)


def calls_in(run):
    return run.stdout.partition("These calls repeat it:\n")[2]


def told(run, label):
    return re.search(rf"^  {label}: +(.*)", run.stdout, re.M)[1]


@pytest.mark.slow
@pytest.mark.parametrize(
    "port", [("-m", "nostra", "engine"), (PORT, "sound")], ids=["ours", "own ways"]
)
def test_a_sound_port_passes(port):
    run = command("conform --", sys.executable, *port)
    assert (run.returncode, run.stderr) == (0, "")
    assert re.search(
        r" [1-9]\d* R10 Dead heat.*\nNo difference in [\d,]+ calls.\n$", run.stdout, re.S
    )


@pytest.mark.slow
def test_the_games_meet_every_rule_and_corner_more_than_once():
    met = [
        topic
        for _, games in copy(STAGES)
        for game in games
        for call in game
        for topic in call.meets
    ]
    assert [topic for topic in TOPICS if met.count(topic) < 2] == []


def test_the_topics_are_the_rules_of_the_reference_by_their_titles():
    reference = (ROOT / "docs/rules/en.md").read_text("utf-8")
    rules = {topic: title for topic, title in TOPICS.items() if re.fullmatch(r"[A-Z]\d+", topic)}
    assert rules.keys() == {id for id in RULE_IDS if not id.startswith("T")}
    assert [id for id, title in rules.items() if f"{id} {title}" not in reference] == []


def test_it_fails_if_its_own_games_leave_a_rule_out(monkeypatch):
    title, games = next(stages())
    monkeypatch.setattr(_conform, "stages", lambda: [(title, games[:1])])
    with pytest.raises(SystemExit, match=r"no game tested .*special_window"):
        main(["conform", "--", sys.executable, "-m", "nostra", "engine"])


@pytest.fixture
def fails(monkeypatch, capfd):
    """Check a faulty port with only these stages. `test_a_sound_port_passes` plays them all."""

    def run(fault, *titles):
        chosen = [next(each for each in copy(STAGES) if each[0] == title) for title in titles]
        monkeypatch.setattr(_conform, "stages", lambda: chosen)
        with pytest.raises(SystemExit) as stopped:
            main(["conform", "--", sys.executable, str(PORT), fault])
        run = CompletedProcess(fault, stopped.value.code, *capfd.readouterr())
        assert (run.returncode, run.stderr) == (1, "")
        return run

    return run


def early(fault, rule, field):
    return pytest.param(fault, rule, field, FIRST_STAGE, id=fault)


def late(fault, rule, field, stage=FIRST_STAGE):
    return pytest.param(fault, rule, field, stage, id=fault, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("fault", "rule", "field", "stage"),
    [
        early("shows_every_hand", "K2 Yours alone", "view.hands"),
        early("shows_the_face_down_brother", "K2 Yours alone", "].card"),
        early("tells_a_spectator_the_specials_drawn", "K2 Yours alone", "].special"),
        early("writes_a_number_for_false", "E1", "view.is_over"),
        early("rounds_a_large_seed", "seeds", ""),
        early("leaves_out_the_version", "the protocol", "jsonrpc"),
        late("cuts_a_long_list", "R1", "legal_actions[16]", stage="hand_size"),
        late("forgets_a_special_as_it_is_sealed", "K4", "known_specials", stage="special_window"),
        late("keeps_one_returned_special", "K4", "known_specials"),
        late("tells_a_sealed_pass_at_a_forfeit", "E4", "", stage="a forfeit after a sealed pass"),
        late("puts_the_limit_first", "E1", "reason", stage="a majority in the last round"),
        late(
            "takes_a_named_rule_for_true",
            "clamp_ages",
            "clamp_ages",
            stage="mixed house rules, part 1",
        ),
        early("takes_a_stale_move", "stale", ""),
        early("tells_a_stranger_what_is_held", "not_your_turn", "error.data.reason"),
        late("takes_a_stale_forfeit", "stale", "the whole answer"),
        late("loses_for_a_wrong_special", "", ""),
        late("never_closes", "the protocol", "the whole answer"),
        late("opens_old_events", "K2 Yours alone", "].card"),
        late("opens_the_log_after_a_timeout", "K2 Yours alone", "].card"),
        late("shows_a_sealed_special", "K2 Yours alone", "].special", stage="special_window"),
        late("forgets_a_returned_special", "K4 Remembered", "known_specials"),
        late("has_no_drawn_game", "E3 A drawn game", "result.winner"),
        late("clinches_at_half", "E2 The score", "view.clinched"),
        late("breaks_a_dead_heat", "R10 Dead heat", "].older"),
        late("gives_a_sealed_contest_to_a", "R5 Contest", "].winner", stage="special_window"),
        late("ignores_dead_heat", "dead_heat", "", stage="dead_heat"),
        late("ignores_swap_changes_owner", "swap_changes_owner", "", stage="swap_changes_owner"),
        late("ignores_clamp_ages", "clamp_ages", "].age", stage="clamp_ages"),
        late("ignores_end_at_majority", "end_at_majority", "", stage="end_at_majority"),
        late("ignores_max_rounds", "max_rounds", "", stage="max_rounds"),
        late("has_no_age_of_18", "R7", "].age", stage="an age of 18"),
        late("has_no_age_of_minus_5", "R7", "].age", stage="an age of -5"),
        late("takes_an_age_of_0_for_none", "R7", "].age", stage="an age of 0"),
        late("clamps_at_twelve_in_any_deck", "clamp_ages", "].age", stage=Corner.CLAMPED_DOWN),
        late(
            "unsorts_the_specials_at_a_forfeit",
            "K2",
            "view.specials",
            stage=Corner.FORFEIT_SORTS_A_SPECIAL,
        ),
        late(
            "unsorts_the_hand_at_a_forfeit", "K2", "view.hand", stage=Corner.FORFEIT_SORTS_A_BROTHER
        ),
        late("takes_seed_0_for_none", "", "", stage="seeds of every form"),
        late("demands_a_seed_and_checks_no_range", "special_window", "", stage="bad house rules"),
        late("ignores_an_unknown_rule", "the protocol", "", stage="bad house rules"),
        late(
            "refuses_a_large_round_limit", "", "the whole answer", stage="the largest house rules"
        ),
        late("takes_any_since", "the protocol", "the whole answer", stage="bad parameters"),
        late("takes_any_viewer_for_a", "the protocol", "the whole answer", stage="bad parameters"),
        late("lets_a_player_move_for_chance", "the protocol", "", stage="bad parameters"),
    ],
)
def test_a_fault_is_named_with_calls_that_repeat_it(fault, rule, field, stage, fails):
    run = fails(fault, stage)
    assert rule in told(run, "Rule")
    assert told(run, "Field").endswith(field)
    assert told(run, "Expected") != told(run, "Got")

    calls = calls_in(run)
    theirs, ours = python(PORT, fault, typed=calls), command("engine", typed=calls)
    *_, last = zip(theirs.stdout.splitlines(), ours.stdout.splitlines(), strict=True)
    assert last[0] != last[1]
    assert len(calls.splitlines()) < 100


@pytest.mark.slow
@pytest.mark.parametrize(
    "fault",
    [
        "names_the_other_hand",
        "names_the_other_hand_in_the_window",
        "names_the_face_down_brother",
        "names_a_sealed_special",
        "tells_a_sealed_pass",
        "says_that_a_special_has_run_out",
        "lists_the_legal_actions_for_nonsense",
        "names_a_pile_after_the_end",
        "names_the_specials_for_a_stale_move",
        "says_who_holds_a_special",
        "says_who_holds_a_brother",
    ],
)
def test_a_secret_in_a_message_is_shown_with_both_games(fault, fails):
    run = fails(fault, "secrets in messages")
    assert "A secret in the message" in run.stdout
    replayed = python(PORT, fault, typed=calls_in(run)).stdout
    assert told(run, "One game") != told(run, "The other")
    assert told(run, "One game") in replayed
    assert told(run, "The other") in replayed


@pytest.mark.slow
def test_a_game_without_a_round_limit_must_not_be_cut_short(fails):
    run = fails("ends_a_stall_after_200_rounds", "a long stall")
    assert (told(run, "Field"), told(run, "Got")) == ("result.to_act", "null")


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("has_a_default_seed", "the same cards and rolls, in one run"),
        ("counts_its_seeds", "the same cards and rolls, in two runs"),
        ("demands_a_seed_and_checks_no_range", "A difference in the answer to new {}"),
        ("names_its_own_seed_in_a_message", "A secret in the message"),
        ("tells_the_seed_that_it_chose", "Field:     result.seed"),
    ],
)
def test_a_fault_in_games_without_a_seed_is_found(fault, words, fails):
    assert words in fails(fault).stdout


def test_the_manual_shows_a_real_report():
    shown = PORT.with_name("a_difference.txt").read_text("utf-8")
    assert conform("shows_the_face_down_brother").stdout == shown


def test_a_fault_that_needs_other_games_names_its_call():
    run = conform("has_one_game")
    assert run.returncode == 1
    assert re.search(
        r"does not repeat it with that game alone.*\nIt was call \d+: view", run.stdout
    )


def test_an_id_that_is_no_integer_is_named_as_such():
    assert 'the id "g1". It must be an integer' in conform("names_its_games").stdout


@pytest.mark.parametrize(
    ("mishap", "words"),
    [
        ("dies", "The program ended with status 3, and gave no answer."),
        pytest.param("aborts", "The program was ended by signal 6", marks=POSIX),
        ("chats", 'The program printed "Thinking \\u001b[2J...", which is not a JSON object'),
        ("floods", "xxx..., which is not a JSON object"),
        ("nests", "[[[..., which is not a JSON object"),
        ("nests_a_result", "A difference"),
        ("answers_a_list", 'The program printed "[]"'),
        ("answers_nothing", "Got:       {}"),
        pytest.param("hangs", "The program gave no answer within 10 s.", marks=pytest.mark.slow),
    ],
)
def test_a_mishap_gets_a_short_report(mishap, words):
    run = conform(mishap)
    assert (run.returncode, run.stderr) == (1, "")
    assert words in run.stdout
    assert len(run.stdout) < 1000
    assert [json.loads(call)["method"] for call in calls_in(run).splitlines()] == ["new", "play"]


def test_a_program_that_is_not_there_is_named():
    run = command("conform -- no-such-port --flag")
    assert (run.returncode, run.stderr) == (1, "")
    assert run.stdout.startswith('Cannot start "no-such-port": ')


@POSIX
def test_what_a_hanging_port_has_started_ends_with_it():
    # The child holds standard error, so the run would not be over before it is.
    run = command("conform --timeout 0.2 -- sh -c", "sleep 900 & wait")
    assert (run.returncode, run.stderr) == (1, "")
    assert "no answer within 0.2 s" in run.stdout


@POSIX
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_stuck_port_ends_when_the_command_is_told_to_stop(name):
    number = getattr(signal, name)
    stuck = "read call; echo stuck >&2; sleep 900 & wait"
    heeding = partial(signal.signal, number, signal.SIG_DFL)
    with started("conform --timeout 900 -- sh -c", stuck, preexec_fn=heeding) as run:
        assert run.stderr.readline() == b"stuck\n"
        run.send_signal(number)
        # The port and its child hold standard error, so it closes only when they have ended.
        assert run.communicate(timeout=120)[1] == b""
    assert run.returncode == 128 + number


@POSIX
def test_a_hangup_is_ignored_under_nohup():
    ignoring = partial(signal.signal, signal.SIGHUP, signal.SIG_IGN)
    run = command("conform -- sh -c", "read call; kill -HUP $PPID; exit 3", preexec_fn=ignoring)
    assert "ended with status 3" in run.stdout


def test_the_command_is_looked_up_as_a_shell_would(monkeypatch, capfd):
    # This is how `npx` leads to `npx.cmd` on Windows.
    monkeypatch.setattr(shutil, "which", {"short-name": sys.executable}.get)
    with pytest.raises(SystemExit):
        main(["conform", "--", "short-name", "-c", "raise SystemExit(3)"])
    assert "ended with status 3" in capfd.readouterr().out


def test_the_ports_own_flags_and_errors_pass_through():
    script = "import sys; sys.exit(str(sys.argv[1:]))"
    run = command("conform --", sys.executable, "-c", script, "--timeout", "--", "-h")
    assert run.stderr == "['--timeout', '--', '-h']\n"


@pytest.mark.parametrize("seconds", ["0", "nan", "inf", "soon"])
def test_a_timeout_must_be_a_time(seconds):
    run = command(f"conform --timeout {seconds} -- port")
    assert run.returncode == 2
    assert "expected a number above 0" in run.stderr
