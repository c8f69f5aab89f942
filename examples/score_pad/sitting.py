"""This module records a round with real cards, by asking the players one question at a time.

Each answer is one tap on the screen. The library's `Pad` tells us which cards are possible, and
whether a roll is still missing.
"""

import json
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from nostra import Card, Claim, Pad, PadError, PadReason, Play, Player, Special
from nostra.json import load_pad, save_pad

NONE = "none"  # A player who played no special gives this answer.


class Question(NamedTuple):
    about: Literal["brother", "claim", "special", "contest", "roll"]
    player: Player
    answers: list[str]
    # If the question is about a roll, this is the special that needs it.
    special: Card | Special | None = None


@dataclass(frozen=True)
class Sitting:
    pad: Pad
    names: tuple[str, str]
    # The pad records a round by asking the players a series of questions. This holds the answers
    # that they have tapped so far in the current round. It is None while the screen shows a round's
    # verdict.
    taps: tuple[str, ...] | None = ()
    # These are the answers of each finished round, which `undo` needs.
    entered: tuple[tuple[str, ...], ...] = ()

    def question(self) -> Question | None:
        next_step = None if self.taps is None else _next_step(self.pad, self.taps)
        return next_step if isinstance(next_step, Question) else None

    def after(self, answer: str) -> "Sitting":
        if self.taps is None:
            return self if self.pad.view.is_over else replace(self, taps=())
        if (question := self.question()) is None or answer not in question.answers:
            return self
        next_step = _next_step(self.pad, taps := (*self.taps, answer))
        if isinstance(next_step, Pad):
            return replace(self, pad=next_step, taps=None, entered=(*self.entered, taps))
        return replace(self, taps=taps)

    def undo(self) -> "Sitting":
        """Take back the last tap, even if it has ended a round."""
        if self.taps is None:
            *earlier, last = self.entered
            return replace(self, pad=self.pad.undo(), taps=last[:-1], entered=tuple(earlier))
        if self.taps:
            return replace(self, taps=self.taps[:-1])
        return replace(self, taps=None) if self.pad.rounds else self


def as_text(sitting: Sitting) -> str:
    return json.dumps(vars(sitting) | {"pad": save_pad(sitting.pad)})


def from_text(text: str) -> Sitting:
    kept = json.loads(text)
    (a, b), taps, entered = kept["names"], kept["taps"], tuple(map(tuple, kept["entered"]))
    return Sitting(load_pad(kept["pad"]), (a, b), None if taps is None else tuple(taps), entered)


def _next_step(pad: Pad, taps: tuple[str, ...]) -> Question | Pad:
    """Return the first question that is still unanswered. If none is left, return the pad with the
    new round."""
    answers, leader = list(taps), pad.view.leader or Player.A
    plays: dict[Player, Play] = {}
    for player in leader, leader.other:
        taken = [play.card for play in plays.values()]
        cards = [c for c in pad.playable(player) if isinstance(c, Card) and c not in taken]
        if not answers:
            return Question("brother", player, list(map(str, cards)))
        card = Card.parse(answers.pop(0))
        if not answers:
            return Question("claim", player, list(Claim))
        plays[player] = Play(card, answers.pop(0))

    specials: dict[Player, str | None] = dict.fromkeys(Player)

    def record(specials: dict[Player, str | None], **dice: int) -> Pad:
        return pad.record(map(plays.__getitem__, Player), specials=specials.values(), **dice)

    def can_be(player: Player, special: Special) -> bool:
        try:
            record(specials | {player: special})
        except PadError as error:
            return error.reason in (PadReason.NEEDS_CONTEST, PadReason.NEEDS_ROLL)
        return True

    for player in leader, leader.other:
        if kinds := [special for special in Special if can_be(player, special)]:
            if not answers:
                return Question("special", player, [NONE, *kinds])
            specials[player] = None if (answer := answers.pop(0)) == NONE else answer

    dice: dict[str, int] = {}
    faces = [str(pips) for pips in range(1, pad.view.rules.die_faces + 1)]
    while True:
        try:
            return record(specials, **dice)
        except PadError as error:
            if error.reason is PadReason.NEEDS_CONTEST:
                name, question = "counts", Question("contest", leader, ["0", "1"])
            else:
                name, question = "pips", Question("roll", error.player or leader, faces, error.card)
        if not answers:
            return question
        dice[name] = int(answers.pop(0))
