"""A review of a game, in the terminal and as a page."""

from collections.abc import Iterator
from html import escape

from nostra import Game, Player, open_view, svg
from nostra.bots import Advice, Remark, review
from nostra.text import describe
from nostra.text._voice import Voice

WORST = 3

_STYLE = """
body { max-width: 40rem; margin: auto; padding: 1rem; font: 1rem/1.4 system-ui, sans-serif;
  background: #fdf8ec; color: #2b2233; overflow-wrap: anywhere; }
svg { width: 100%; height: auto; } figure { margin: 1.5rem 0; } figcaption { margin-bottom: .5rem; }
"""


class Review:
    def __init__(self, game: Game, say: Voice) -> None:
        self.game, self.say, self.remarks = game, say, review(game)

    def mistakes(self, player: Player) -> list[Remark]:
        found = [each for each in self.remarks if each.player is player and each.is_mistake]
        return sorted(found, key=lambda remark: -remark.loss)[:WORST]

    def chances(self) -> list[float]:
        """A's, as the player to act could judge them before each action, and then the result."""
        chances = [abs(remark.player - _best(remark).chance) for remark in self.remarks]
        if result := self.game.result:
            chances.append(0.5 if result.winner is None else 1.0 - result.winner)
        return chances

    def summary(self, player: Player) -> str:
        """From even chances, errors and luck lead to where the game stands."""
        errors = [sum(r.loss for r in self.remarks if r.player is each) for each in Player]
        own, other = errors[player], errors[player.other]
        first = 0.5 if self.game.start is None else next(iter(self.chances()), 0.5)
        last = self._last_chance()
        luck = (last - first) * (1 - 2 * player) + own - other
        return self.say.about(
            player, "review.summary", errors=_percent(own), luck=f"{_percent(luck):+}"
        )

    def _last_chance(self) -> float:
        """Giving up is neither error nor luck, so the chance before a forfeit stands."""
        if self.game.result and self.game.result.reason != "forfeit":
            return self.chances()[-1]
        return (
            abs(self.remarks[-1].player - _taken(self.remarks[-1]).chance) if self.remarks else 0.5
        )

    def told(self, remark: Remark) -> str:
        best, language = _best(remark), self.say.language
        return self.say(
            "review.mistake",
            round=self.game.at(remark.step).state.round,
            action=describe(remark.action, language=language),
            chance=_percent(_taken(remark).chance),
            better=describe(best.action, language=language),
            better_chance=_percent(best.chance),
        )

    def lines(self) -> Iterator[str]:
        if self.game.result:
            yield describe(self.game.result, language=self.say.language, names=self.say.names)
        yield self.say("review.legend")
        for player in Player:
            yield from ("", self.summary(player))
            told = list(map(self.told, self.mistakes(player))) or [self.say("review.no_mistakes")]
            yield from (f"  {line}" for line in told)

    def page(self) -> str:
        say, title = self.say, escape(self.say("review.title"))
        body = [f"<h1>{title}</h1>", self._chart(), f"<p>{escape(say('review.legend'))}</p>"]
        for player in Player:
            body += [f"<h2>{escape(say.names[player])}</h2><p>{escape(self.summary(player))}</p>"]
            for remark in self.mistakes(player):
                view = open_view(self.game.at(remark.step).state, player)
                table = svg.table(view, language=say.language, names=say.names)
                caption = f"<figcaption>{escape(self.told(remark))}</figcaption>"
                body += [f'<figure id="step-{remark.step}">{caption}{table}</figure>']
            body += [] if self.mistakes(player) else [f"<p>{escape(say('review.no_mistakes'))}</p>"]
        return (
            f'<!doctype html><html lang="{escape(say.language.code)}"><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f"<title>{title}</title><style>{_STYLE}</style><main>{''.join(body)}</main></html>\n"
        )

    def _chart(self) -> str:
        chances, title = self.chances(), escape(self.say.about(Player.A, "review.chart"))
        step = 350 / max(len(chances) - 1, 1)
        points = [(round(42 + step * n, 1), round(160 - 150 * c, 1)) for n, c in enumerate(chances)]
        grid = "".join(
            f'<path d="M42 {y}H392" stroke="#c9bfa8"/>'
            f'<text x="37" y="{y + 4}" font-size="12" text-anchor="end">{share}%</text>'
            for share, y in ((100, 10), (50, 85), (0, 160))
        )
        marks = "".join(
            f'<circle cx="{points[r.step][0]}" cy="{points[r.step][1]}" r="4.5" fill="#a81f32">'
            f"<title>{escape(self.told(r))}</title></circle>"
            for player in Player
            for r in self.mistakes(player)
        )
        line = " ".join(f"{x},{y}" for x, y in points)
        return (
            f'<figure><figcaption>{title}</figcaption><svg viewBox="0 0 400 170" role="img" '
            f'aria-label="{title}" direction="ltr">{grid}<polyline points="{line}" fill="none" '
            f'stroke="#1c5446" stroke-width="2.5" stroke-linejoin="round"/>{marks}</svg></figure>'
        )


def _best(remark: Remark) -> Advice:
    return max(remark.advice, key=lambda advice: advice.chance)


def _taken(remark: Remark) -> Advice:
    return next(advice for advice in remark.advice if advice.action == remark.action)


def _percent(chance: float) -> int:
    return round(100 * chance)
