"""The score pad asks about each round, and lets the players correct one."""

import json
import re
from random import Random

import pytest

from examples.score_pad.page import answer
from examples.score_pad.questions import NONE, answers_in
from examples.score_pad.sitting import Sheet, Sitting, as_text, from_text
from nostra import Game, Pad, Rules, rounds_of

from ..api.test_pad import random_rounds
from ..support import ROOT

# Ann wins a contest in round 3, and Bo's play in round 4 has been entered.
THREE_ROUNDS = (
    "K7 older N9 older next K12 younger K1 younger none next"
    " N10 older K10 younger plus minus 0 1 next K8 older"
)


def enter(sheet, entry):
    """Answer each question as the round went. Return the new sheet and the taps."""
    taps = []
    while progress := sheet.progress():
        question = progress.next_step
        play, special = entry["plays"][question.player], entry["specials"][question.player]
        answers = {"brother": play.card, "claim": play.claim, "special": special or NONE}
        answers |= {"contest": int(entry["counts"] or 0), "roll": entry["pips"]}
        taps.append(str(answers[question.about]))
        assert taps[-1] in question.choices
        sheet = from_text(as_text(Sitting(sheet.after(taps[-1]), ("", "")))).game
    return sheet, taps


class Phone:
    """This is the score pad's page, without a browser."""

    def __init__(self, taps="", kept="", **rules):
        self.kept = kept
        self.send("")
        if not kept:
            settings = "".join(f"&{name}={value}" for name, value in rules.items())
            self.press(f"leader=0&name_a=Ann&name_b=Bo{settings}")
        self.tap(taps)

    def send(self, query):
        reply = json.loads(answer(query, self.kept, "en"))
        self.html, self.kept = reply["text"], reply["kept"]
        self.text = " ".join(re.sub("<[^>]*>", "", self.html).split())

    def press(self, button):
        self.send(f"{button}&seen=" + re.search(r'name="seen" value="(\w+)"', self.html)[1])

    def tap(self, taps):
        for each in taps.split():
            self.press(f"tap={each}")

    @property
    def sitting(self):
        return from_text(self.kept)


@pytest.mark.parametrize("seed", range(8))
def test_any_round_takes_at_most_eight_taps_and_its_last_can_be_undone(seed):
    first = Game.new(seed=seed, rules=Rules(plus_cards=1 + seed % 2))
    before = Sheet(Pad.new(first.to_act, rules=first.rules))
    for entry, game, _ in random_rounds(first, Random(seed)):
        sheet, taps = enter(before, entry)
        assert sheet.pad.view == game.view(None)
        assert len(taps) <= 8
        assert sheet.undo() == Sheet(before.pad, tuple(taps[:-1]))
        before = sheet.next_round()


@pytest.mark.parametrize("seed", range(3))
def test_entering_any_round_again_as_it_was_changes_nothing(seed):
    first = Game.new(seed=seed, rules=Rules(brothers=5))
    sheet = Sheet(Pad.new(first.to_act, rules=first.rules))
    for entry, _, _ in random_rounds(first, Random(seed)):
        sheet, _ = enter(sheet.next_round(), entry)
    sitting = Sitting(sheet, ("", ""))
    for played in rounds_of(sheet.pad.events):
        again = sitting.correcting(played.number)
        while progress := again.shown.progress():
            about, player, *_ = progress.next_step
            again = again.showing(again.shown.after(answers_in(played)[about, player]))
        assert again.going_on().game == sitting.game


def test_a_correction_keeps_the_later_rounds_and_the_half_entered_one():
    phone = Phone(THREE_ROUNDS)
    phone.press("correct=1")
    phone.tap("K6 older N9 older")
    assert "The correction fits" in phone.text
    phone.tap("next")
    assert phone.sitting.game == Phone(THREE_ROUNDS.replace("K7", "K6")).sitting.game


def test_the_first_round_that_no_longer_fits_is_named_and_can_be_corrected_too():
    phone = Phone(THREE_ROUNDS)
    phone.press("correct=1")
    phone.tap("K10 older N9 younger")
    assert "Round 3 no longer fits. King 10 has already been won." in phone.text
    phone.tap("next")
    assert "Enter round 3 again" in phone.text
    phone.tap("N10 older K7 younger none next")
    expected = "K10 older N9 younger next K12 younger K1 younger next N10 older K7 younger none"
    assert phone.sitting.game == Phone(f"{expected} next K8 older").sitting.game


def test_a_half_entered_round_loses_only_the_answers_that_no_longer_fit():
    phone = Phone("K7 older N9 older next K12 younger K1 younger")
    phone.press("correct=1")
    phone.tap("K1 older N9 older")
    assert "Round 2 no longer fits. It was only half entered" in phone.text
    phone.tap("next")
    assert phone.sitting.game.taps == ("K12", "younger")


@pytest.mark.parametrize("taps", ["", "K10", "K10 older N9 older", "K10 older N9 older next N1"])
def test_cancelling_a_correction_at_any_point_loses_nothing(taps):
    phone = Phone(THREE_ROUNDS)
    before = phone.kept
    phone.press("correct=1")
    phone.tap(taps)
    phone.press("cancel=yes")
    assert phone.kept == before


def test_undo_takes_back_the_saving_of_a_correction():
    phone = Phone(THREE_ROUNDS)
    phone.press("correct=1")
    phone.tap("K6 older N9 older")
    unsaved = phone.kept
    phone.tap("next")
    phone.press("undo=yes")
    assert phone.kept == unsaved


def test_undo_reaches_an_earlier_round_within_a_correction():
    game = "{} older N1 younger next N2 younger {} older next {} older N3 younger"
    phone = Phone(game.format("K7", "K8", "K9"))
    phone.press("correct=1")
    phone.tap("K9 older N1 younger next")
    assert "King 8 won in round 2" in phone.text
    for _ in range(3):
        phone.press("undo=yes")
    phone.tap("K7 older next K8 older N3 younger next")
    assert phone.sitting.game == Phone(game.format("K9", "K7", "K8")).sitting.game


def test_a_correction_that_ends_the_game_asks_before_it_deletes_the_later_rounds():
    phone = Phone("N1 older K1 younger next K1 older N1 younger", brothers=1)
    phone.press("correct=1")
    phone.tap("N1 younger K1 older")
    assert "Round 2 no longer fits. The game is over." in phone.text
    assert "Delete round 2 onward" in phone.text
    assert len(phone.sitting.game.pad.rounds) == 2
    phone.tap("next")
    assert phone.sitting.game == Phone("N1 younger K1 older", brothers=1).sitting.game


def test_each_missing_card_says_why():
    phone = Phone("K7 older N9 older next K1 older N2 younger none next K3 older")
    for gap in "King 7 won in round 1", "King 3 is with Ann":
        assert gap in phone.text
    assert re.findall(r'data-missing="(\w+)"', phone.html) == ["N2", "N9", "K3", "K7"]
    phone = Phone("K7 older N9 older next K1 older N2 older", swap_cards=0)
    assert "Swap Ann cannot have it" in phone.text


def test_the_entries_name_each_player_with_their_special_and_roll():
    phone = Phone(THREE_ROUNDS)
    assert "Round 4 Bo: King 8, older Ann: …" in phone.text
    ann, bo = (
        "Ann: Noble 10, older, Plus, won the roll-off, rolled 1",
        "Bo: King 10, younger, Minus",
    )
    assert f"Round 3 Correct it {ann} {bo} " in phone.text


def test_a_game_that_release_0_3_stored_opens_whole():
    phone = Phone(kept=(ROOT / "tests/examples/released_0_3_pad.json").read_text("utf-8"))
    assert phone.sitting == Phone(THREE_ROUNDS).sitting
