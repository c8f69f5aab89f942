"""This module puts the report of ``nostra review`` into words."""

from collections.abc import Iterator

from nostra import Game, Player
from nostra._words.voice import Voice
from nostra.bots import Basis, Remark, report
from nostra.text import describe, percent

from ._terminal import show_progress

WORST = 3
LONG = 200  # We show progress for a game with more actions than this. A usual game has about 50.


class WordedReport:
    def __init__(self, game: Game, say: Voice) -> None:
        self.game, self.say = game, say
        self.report = report(game, progress=self._show_progress if game.step > LONG else None)

    def _show_progress(self, done: int) -> None:
        total = self.game.step
        show_progress(self.say("review.progress", done=done, total=total), done, total)

    def legend(self) -> Iterator[str]:
        yield self.say("review.legend")
        if any(
            each.basis is Basis.ROUGH for remark in self.report.remarks for each in remark.advice
        ):
            yield self.say("review.rough")

    def summary(self, player: Player) -> str:
        errors, luck = (
            round(100 * each[player]) for each in (self.report.errors, self.report.luck)
        )
        return self.say.about(player, "review.summary", errors=errors, luck=f"{luck:+}")

    def mistakes(self, player: Player) -> tuple[Remark, ...]:
        return self.report.mistakes[player][:WORST]

    def told(self, remark: Remark) -> str:
        (taken,) = (each for each in remark.advice if each.action == remark.action)
        told = self.say(
            "review.mistake",
            round=self.game.at(remark.step).state.round,
            action=describe(taken.action, language=self.say.language),
            chance=percent(taken.chance),
            better=describe(remark.hint.action, language=self.say.language),
            better_chance=percent(remark.hint.chance),
        )
        is_exact = taken.basis is remark.hint.basis is Basis.EXACT
        return f"{told} {self.say('review.exact')}" if is_exact else told

    def lines(self) -> Iterator[str]:
        if self.game.result:
            yield describe(self.game.result, language=self.say.language, names=self.say.names)
        yield from self.legend()
        for player in Player:
            yield ""
            yield self.summary(player)
            mistakes = self.mistakes(player)
            for remark in mistakes:
                yield f"  {self.told(remark)}"
            if not mistakes:
                yield f"  {self.say('review.no_mistakes')}"
