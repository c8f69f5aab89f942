"""This module records a round with real cards, by asking the players one question at a time.

Each answer is one tap on the screen. The library's `Pad` tells us which cards are possible, and
whether a roll is still missing.
"""

from collections.abc import Callable, Generator, Iterable, Mapping
from typing import Literal, NamedTuple, TypeAlias

from nostra import Card, Claim, Pad, PadError, PadReason, Play, Player, Round, Special

NONE = "none"  # A player who played no special gives this answer.

Topic: TypeAlias = Literal["brother", "claim", "special", "contest", "roll"]
# These are the answers of one round, by their topic and by the player whom they are about. The
# question about a contest is filed under the leader.
Answers: TypeAlias = Mapping[tuple[Topic, Player], str]


class Question(NamedTuple):
    about: Topic
    player: Player
    choices: list[str]
    # If the question is about a roll, this is the special that needs it.
    special: Card | Special | None = None


class Progress(NamedTuple):
    """This says how far the players have got with a round. `next_step` is the question to ask next
    or, once the round is complete, the pad that includes it."""

    answers: Answers
    next_step: Question | Pad


def after_taps(pad: Pad, taps: Iterable[str]) -> Progress:
    """Answer the questions of the pad's next round with these taps, in order."""
    left = iter(taps)
    return _answered(pad, lambda _: next(left, None))


def after_answers(pad: Pad, answers: Answers) -> Progress:
    """Answer the questions of the pad's next round, as far as these answers fit them."""
    return _answered(pad, lambda question: answers.get((question.about, question.player)))


def answers_in(played: Round) -> Answers:
    """Return what the players answered, or would have answered, about a finished round."""
    answers: dict[tuple[Topic, Player], str] = {}
    for player, play, special in zip(Player, played.plays, played.specials, strict=True):
        answers["brother", player], answers["claim", player] = str(play.card), play.claim
        answers["special", player] = special or NONE
        if played.pips is not None and special and played.counts in (None, player):
            answers["roll", player] = str(played.pips)
    if played.counts is not None:
        answers["contest", played.leader] = str(played.counts.value)
    return answers


def _answered(pad: Pad, answer_to: Callable[[Question], str | None]) -> Progress:
    questions, answers = _questions(pad), dict[tuple[Topic, Player], str]()
    question = next(questions)
    while (answer := answer_to(question)) in question.choices:
        answers[question.about, question.player] = answer
        try:
            question = questions.send(answer)
        except StopIteration as finished:
            return Progress(answers, finished.value)
    return Progress(answers, question)


def _questions(pad: Pad) -> Generator[Question, str, Pad]:
    """Yield each question of the next round and receive its answer. Then record the round."""
    leader = pad.view.leader or Player.A
    plays: dict[Player, Play] = {}
    for player in leader, leader.other:
        taken = [play.card for play in plays.values()]
        cards = [c for c in pad.playable(player) if isinstance(c, Card) and c not in taken]
        card = yield Question("brother", player, list(map(str, cards)))
        claim = yield Question("claim", player, list(Claim))
        plays[player] = Play(Card.parse(card), claim)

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
            answer = yield Question("special", player, [NONE, *kinds])
            specials[player] = None if answer == NONE else answer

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
        dice[name] = int((yield question))
