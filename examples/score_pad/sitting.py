"""This module holds the state of the score pad, and says what each button does to it.

A correction is made on a second sheet, which is a copy of the game up to the wrong round. The game
itself does not change until every later round fits that copy, so cancelling loses nothing.
"""

import json
from dataclasses import dataclass
from typing import Any

from nostra import Pad, PadError, PadReason, Round, rounds_of
from nostra.json import load_pad, save_pad

from .questions import Progress, Question, after_answers, after_taps, answers_in


@dataclass(frozen=True)
class Sheet:
    """A sheet is a pad together with the round that the players are entering."""

    pad: Pad
    # These are the answers that have been tapped so far in that round. This is None while the
    # screen shows the verdict of the pad's last round.
    taps: tuple[str, ...] | None = ()

    def progress(self) -> Progress | None:
        return None if self.taps is None else after_taps(self.pad, self.taps)

    def after(self, answer: str) -> "Sheet":
        """Take one more answer. We ignore it if the open question does not offer it."""
        if self.taps is None:
            return self
        return _sheet_at(self.pad, after_taps(self.pad, (*self.taps, answer)))

    def next_round(self) -> "Sheet":
        return Sheet(self.pad) if self.taps is None and not self.pad.view.is_over else self

    def undo(self) -> "Sheet":
        """Take back the last tap, even if it has ended a round."""
        if self.taps is None:
            before = self.pad.undo()
            answers, _ = after_answers(before, answers_in(rounds_of(self.pad.events)[-1]))
            return Sheet(before, tuple(answers.values())[:-1])
        if self.taps:
            return Sheet(self.pad, self.taps[:-1])
        return Sheet(self.pad, None) if self.pad.rounds else self


@dataclass(frozen=True)
class Sitting:
    """A sitting is all that the browser stores: the game, the names and any correction."""

    game: Sheet
    names: tuple[str, str]
    correction: Sheet | None = None
    # If the last tap has saved a correction, this is what Undo returns to.
    before_saving: "Sitting | None" = None

    @property
    def shown(self) -> Sheet:
        return self.correction or self.game

    def showing(self, sheet: Sheet) -> "Sitting":
        if self.correction:
            return Sitting(self.game, self.names, sheet)
        return Sitting(sheet, self.names)

    def undo(self) -> "Sitting":
        return self.before_saving or self.showing(self.shown.undo())

    def correcting(self, number: int) -> "Sitting":
        """Start to enter the round with this number again."""
        pad = self.game.pad
        for _ in pad.rounds[number - 1 :]:
            pad = pad.undo()
        return Sitting(self.game, self.names, Sheet(pad))

    def with_later_rounds(self) -> tuple[Pad, PadError | None]:
        """Add the game's later rounds to the sheet on the screen, as far as they fit. If one does
        not fit, also return the reason."""
        pad = self.shown.pad
        for played in self.later_rounds():
            try:
                pad = pad.record(
                    played.plays, specials=played.specials, counts=played.counts, pips=played.pips
                )
            except PadError as error:
                return pad, error
        return pad, None

    def later_rounds(self) -> tuple[Round, ...]:
        """Return the game's rounds that the sheet on the screen does not have."""
        return rounds_of(self.game.pad.events)[len(self.shown.pad.rounds) :]

    def going_on(self) -> "Sitting":
        """Leave a verdict. That starts the next round, or it finishes a correction, or it goes on
        to the first round that no longer fits the correction."""
        if self.correction is None or self.correction.taps is not None:
            return self.showing(self.shown.next_round())
        pad, misfit = self.with_later_rounds()
        if misfit and misfit.reason is not PadReason.GAME_OVER:
            return self.showing(Sheet(pad))
        kept = self.unfinished_round_on(pad)
        sheet = Sheet(pad, None) if kept is None else _sheet_at(pad, kept)
        return Sitting(sheet, self.names, before_saving=self)

    def unfinished_round_on(self, pad: Pad) -> Progress | None:
        """Carry the game's half-entered round over to a corrected pad, as far as it fits."""
        unfinished = self.game.progress()
        if unfinished is None or pad.view.is_over:
            return None
        return after_answers(pad, unfinished.answers)

    def loses_taps_on(self, pad: Pad) -> bool:
        """Return whether some answers of the half-entered round do not fit a corrected pad."""
        kept = self.unfinished_round_on(pad)
        return len(kept.answers if kept else ()) < len(self.game.taps or ())


def _sheet_at(pad: Pad, progress: Progress) -> Sheet:
    if isinstance(progress.next_step, Question):
        return Sheet(pad, tuple(progress.answers.values()))
    return Sheet(progress.next_step, None)


def as_text(sitting: Sitting) -> str:
    return json.dumps(_as_data(sitting))


def from_text(text: str) -> Sitting:
    return _sitting_in(json.loads(text))


def _as_data(sitting: Sitting) -> dict[str, object]:
    def of_sheet(sheet: Sheet) -> dict[str, object]:
        return {"pad": save_pad(sheet.pad), "taps": sheet.taps}

    return of_sheet(sitting.game) | {
        "names": sitting.names,
        "correction": sitting.correction and of_sheet(sitting.correction),
        "before_saving": sitting.before_saving and _as_data(sitting.before_saving),
    }


def _sitting_in(data: Any) -> Sitting:
    def sheet_in(part: Any) -> Sheet:
        return Sheet(load_pad(part["pad"]), None if part["taps"] is None else tuple(part["taps"]))

    (a, b), correction, before = data["names"], data.get("correction"), data.get("before_saving")
    return Sitting(
        sheet_in(data),
        (a, b),
        sheet_in(correction) if correction else None,
        _sitting_in(before) if before else None,
    )
