"""This module draws one finished round. Its rows show the brothers, the effect of any special, the
comparison, and who got which brother."""

import textwrap

from .._api.rounds import Story
from .._values import events
from .._values.enums import A, B, Player, Special
from .._words.narration import tell, tell_comparison, tell_verdict
from .._words.rounds import after_the_reveal, contests_in
from ._faces import SIGNS, Painter
from ._figures import die, figures
from ._markup import box, document, path, placed, tag

_WIDTH, _MIDDLE = 380, 190
_LEFT, _RIGHT = 100, 280
_LINE = 46  # The text about the comparison is wrapped after this many characters.
Row = tuple[float, str]  # A row has a height, and its shapes.


class VerdictPicture:
    def __init__(self, story: Story, paint: Painter) -> None:
        self.story, self.ended = story, story.ended
        self.paint, self.say, self.theme = paint, paint.say, paint.theme
        # The player who is called "you" is drawn on the right. If there is none, B is.
        self.right = self.say.you or B
        self.columns = {self.right.other: _LEFT, self.right: _RIGHT}

    def draw(self) -> str:
        rows = [
            (186, "".join(map(self.revealed, Player))),
            *map(self.contest, contests_in(self.story)),
            *map(self.age_change, self.story.all(events.AgeChanged)),
            *(self.swap() for _ in self.story.all(events.Swapped)),
            self.comparison(),
            self.shares(),
        ]
        top, body = 8.0, ""
        for height, shapes in rows:
            panel = box(8, 0, _WIDTH - 16, height, rx=10, fill=self.theme.panel)
            body += placed(0, top, 1, panel, shapes)
            top += height + 5
        size = _WIDTH, round(top + 3)
        felt = box(0, 0, *size, rx=16, fill=self.theme.felt)
        told = " ".join(tell(event, self.say) for event in after_the_reveal(self.story))
        return document(size, self.say, tell_verdict(self.ended, self.say), felt + body, told)

    def caption(self, text: str, x: float, y: float, room: float = 150) -> str:
        return self.paint.label(text, x, y, 13, room, fill=self.theme.chalk)

    def revealed(self, player: Player) -> str:
        x, outwards, paint = self.columns[player], 1 if player is self.right else -1, self.paint
        name = self.paint.label(
            self.say.heading(player), x, 23, 17, 168, fill=self.theme.paper, font_weight=700
        )
        play, special = self.story.plays()[player], self.story.specials()[player]
        centre = x - 30 * outwards if special else x
        shapes = name + paint.claim(play.claim, centre, 32)
        shapes += paint.card(play.card, centre - 41, 64, 0.82)
        if special:
            beside = x + 50 * outwards
            picture = paint.card(special, beside - 31, 76, 0.62)
            if self.story.counts() is player.other:
                note = self.caption(self.say("round.taken_back"), beside, 177, 76)
                picture = tag("g", picture, opacity=0.55) + note
            shapes += picture
        return shapes

    def contest(self, event: events.RolledOff) -> Row:
        shapes = self.caption(self.say("round.roll_off"), _MIDDLE, 27, 130)
        for player, x in self.columns.items():
            shapes += die(event.rolls[player], x, 22, self.theme, marked=player is event.winner)
        return 44, shapes

    def age_change(self, event: events.AgeChanged) -> Row:
        x, paper = self.columns[event.player], self.theme.paper
        return 44, (
            figures(self.ended.cards[event.player].age, x - 62, 22, 16, paper)
            + placed(x - 33, 22, 0.36, path(SIGNS[event.special], paper))
            + die(event.pips, x - 3, 22, self.theme)
            + figures("=", x + 27, 22, 14, paper)
            + figures(event.age, x + 58, 22, 18, self.theme.gold)
        )

    def swap(self) -> Row:
        cards = (
            self.paint.card(self.ended.cards[p], self.columns[p] - 26, 6, 0.52) for p in Player
        )
        arrows = placed(_MIDDLE, 34, 0.9, path(SIGNS[Special.SWAP], self.theme.paper))
        caption = self.caption(self.say.card(Special.SWAP), _MIDDLE, 72, 120)
        return 85, "".join(cards) + arrows + caption

    def comparison(self) -> Row:
        ended, theme = self.ended, self.theme
        ages = ""
        for player, x in self.columns.items():
            colour = theme.gold if player is ended.older else theme.paper
            ages += figures(ended.ages[player], x, 23, 22, colour)
        lines = textwrap.wrap(tell_comparison(ended, self.say), _LINE, max_lines=3, placeholder="…")
        why = "".join(self.caption(line, _MIDDLE, 55 + 16 * n, 350) for n, line in enumerate(lines))
        sign = figures(_sign_between(ended, self.right), _MIDDLE, 23, 18, theme.paper)
        return 48 + 16 * len(lines), ages + sign + why

    def shares(self) -> Row:
        ended, theme = self.ended, self.theme
        verdict = tell_verdict(ended, self.say)
        shapes = self.paint.label(verdict, _MIDDLE, 23, 16, 350, fill=theme.gold, font_weight=700)
        for player, x in self.columns.items():
            won, cards = ended.won[player], ended.won[player] + ended.returned[player]
            mark = figures("✓" if won else "✗", x - 72, 70, 14, theme.gold if won else theme.chalk)
            shapes += mark + self.caption(self.say(_fate(ended, player)), x, 124)
            for index, card in enumerate(cards):
                shapes += self.paint.card(card, x + 2 + 56 * index - 28 * len(cards), 34, 0.52)
            if not cards:
                shapes += placed(x - 26, 34, 1, self.paint.space(0.52))
        return 132, shapes


def _sign_between(ended: events.RoundEnded, right: Player) -> str:
    if ended.ages[A] == ended.ages[B]:
        return "="
    return "<" if ended.older is right else ">"


def _fate(ended: events.RoundEnded, player: Player) -> str:
    if ended.won[player]:
        return "round.won"
    return "round.returned" if ended.returned[player] else "round.nothing"
