"""A review of a game, in words."""

from collections.abc import Iterator

from nostra import EndReason, Game, Player, Result
from nostra._words.voice import Voice
from nostra.bots import Advice, Remark, review
from nostra.text import describe

WORST = 3
EVEN = 0.5


class Review:
    def __init__(self, game: Game, say: Voice) -> None:
        self.game, self.say, self.remarks = game, say, review(game)

    def mistakes(self, player: Player) -> list[Remark]:
        found = [each for each in self.remarks if each.player is player and each.is_mistake]
        return sorted(found, key=lambda remark: -remark.loss)[:WORST]

    def chances(self) -> list[float]:
        """A's, as the player to act could judge them before each action, and then the result."""
        chances = [_chance_of_a(remark.player, _best(remark)) for remark in self.remarks]
        if result := self.game.result:
            chances.append(_share_of_a(result))
        return chances

    def summary(self, player: Player) -> str:
        """From even chances, errors and luck lead to where the game stands."""
        gain_of_a = self._last_chance() - self._first_chance()
        gain = gain_of_a if player is Player.A else -gain_of_a
        errors = self._errors(player)
        luck = gain + errors - self._errors(player.other)
        return self.say.about(
            player, "review.summary", errors=_percent(errors), luck=f"{_percent(luck):+}"
        )

    def _errors(self, player: Player) -> float:
        return sum(remark.loss for remark in self.remarks if remark.player is player)

    def _first_chance(self) -> float:
        """A deal is luck, but a position to start from is not."""
        chances = self.chances()
        return chances[0] if self.game.start and chances else EVEN

    def _last_chance(self) -> float:
        """Giving up is neither error nor luck, so the chance before a forfeit stands."""
        result = self.game.result
        if result and result.reason is not EndReason.FORFEIT:
            return _share_of_a(result)
        if not self.remarks:
            return EVEN
        last = self.remarks[-1]
        return _chance_of_a(last.player, _taken(last))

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
            yield ""
            yield self.summary(player)
            mistakes = self.mistakes(player)
            for remark in mistakes:
                yield f"  {self.told(remark)}"
            if not mistakes:
                yield f"  {self.say('review.no_mistakes')}"


def _chance_of_a(player: Player, advice: Advice) -> float:
    return advice.chance if player is Player.A else 1 - advice.chance


def _share_of_a(result: Result) -> float:
    if result.winner is None:
        return EVEN
    return 1.0 if result.winner is Player.A else 0.0


def _best(remark: Remark) -> Advice:
    return max(remark.advice, key=lambda advice: advice.chance)


def _taken(remark: Remark) -> Advice:
    return next(advice for advice in remark.advice if advice.action == remark.action)


def _percent(chance: float) -> int:
    return round(100 * chance)
