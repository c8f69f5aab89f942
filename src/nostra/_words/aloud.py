"""This module describes the table and a round in sentences that are meant to be read aloud."""

from collections.abc import Iterator, Sequence

from .._api.rounds import Story
from .._rulebook.knowledge import brothers_left, is_sealed
from .._values.enums import SPECIAL, A, B, Player
from .._values.moves import PlaySpecial
from .._values.views import View
from .narration import tell
from .rounds import after_the_reveal
from .scene import Face, Scene, waiting_for
from .voice import Voice


class Aloud(Voice):
    def age(self, years: int) -> str:
        # Speech software may read a minus sign as a dash, so we use a word.
        return self("aloud.below_zero", years=-years) if years < 0 else str(years)


def tell_scene(scene: Scene, say: Aloud) -> Iterator[str]:
    """Describe the table. The request for a move comes last, so that a listener still remembers
    it."""
    view = scene.view
    yield _round(view, say)
    yield say.about_both("events.scores", score=(view.seats[A].score, view.seats[B].score))
    if not view.is_over:
        yield say("aloud.left", count=len(brothers_left(view)))
        if view.clinched:
            yield say.about(view.clinched, "results.majority")
        for player in scene.near.other, scene.near:
            yield from _held(scene, player, say)
        leader = view.leader or A
        for player in leader, leader.other:
            yield from _in_front(scene, player, say)
    if is_sealed(view):
        yield say("rules.special_window")
    yield waiting_for(view, say)
    if view.legal_actions and say.you in (None, view.viewer):
        yield _choice(view, say)


def tell_round(story: Story, say: Aloud) -> Iterator[str]:
    yield say("aloud.round", round=story.ended.round)
    first = say.you or A
    for player in first, first.other:
        play = story.plays()[player]
        card, claim = say.card(play.card), say(f"actions.{play.claim}")
        yield say.about(player, "aloud.plays", card=card, claim=claim)
    for event in after_the_reveal(story):
        yield tell(event, say)


def _round(view: View, say: Voice) -> str:
    if view.rules.max_rounds is None:
        return say("aloud.round", round=view.round)
    return say("aloud.round_of", round=view.round, limit=view.rules.max_rounds)


def _held(scene: Scene, player: Player, say: Voice) -> Iterator[str]:
    seat, specials = scene.seat(player), scene.specials(player)
    in_sight = [card for card in (*scene.hand(player), *specials) if card]
    if in_sight:
        yield say.about(player, "aloud.holds", cards=_listed(in_sight, "cards.two", say))
    if hidden := specials.count(None):
        key = "aloud.holds_a_special" if hidden == 1 else "aloud.holds_specials"
        yield say.about(player, key, count=hidden)
    known: list[Face] = [*seat.known_cards, *seat.known_specials]
    if remembered := [card for card in known if card not in (*in_sight, seat.card, seat.special)]:
        yield say.about(player, "aloud.known", cards=_listed(remembered, "cards.two", say))


def _in_front(scene: Scene, player: Player, say: Voice) -> Iterator[str]:
    seat = scene.seat(player)
    if claim := seat.claim:
        card = say.card(seat.card) if seat.card else say("aloud.a_hidden_brother")
        yield say.about(player, "aloud.plays", card=card, claim=say(f"actions.{claim}"))
    if seat.special:
        special = say("cards.the_special", special=say.card(seat.special))
        yield say.about(player, "events.special_played", card=special)


def _choice(view: View, say: Voice) -> str:
    if view.phase is not SPECIAL:
        return say("aloud.choose_a_play")
    specials = [each.special for each in view.legal_actions if isinstance(each, PlaySpecial)]
    return say("aloud.choose_a_special", specials=_listed(specials, "aloud.either", say))


def _listed(cards: Sequence[Face], last_two: str, say: Voice) -> str:
    *others, last = map(say.card, cards)
    return say(last_two, first=say("aloud.comma").join(others), second=last) if others else last
