"""``nostra match`` lets two bots play a match, and reports and saves its games."""

from argparse import Namespace
from concurrent.futures import BrokenExecutor

from nostra import Game, InvalidValueError, NostraError, Rules
from nostra._system.children import CannotStartError
from nostra._words.language import as_text
from nostra._words.voice import MAX_NAME, shortened
from nostra.bots import LEVELS, Bot, Failure, Match, Program, match
from nostra.json import save_game

from ._arguments import FlagError
from ._files import FileError, GrowingFile
from ._terminal import show_progress
from ._workers import workers

_WHAT_A_BOT_IS = f"A bot is a command in quotes, or one of the levels {', '.join(LEVELS)}."


def play_match(flags: Namespace) -> None:
    bots, rules = [_bot(text, flags.seconds) for text in flags.bots], Rules.parse(*flags.rule)
    file = GrowingFile(flags.save, overwrite=flags.overwrite) if flags.save else None
    scorer = _Scorer(_names(flags.bots), 2 * flags.deals, file)
    try:
        with workers(min(flags.jobs, flags.deals)) as executor:
            outcome = match(
                bots,
                deals=flags.deals,
                seed=flags.seed,
                rules=rules,
                executor=executor,
                on_game=scorer.note,
            )
    except CannotStartError as error:
        raise SystemExit(f"nostra: {error} {_WHAT_A_BOT_IS}") from None
    except BrokenExecutor:
        raise SystemExit("nostra: a process that was playing the games has been killed") from None
    scorer.sum_up(outcome)


def _bot(text: str, seconds: float) -> Bot:
    try:
        return LEVELS.get(text.lower()) or Program(text, seconds=seconds)
    except NostraError as error:
        raise FlagError(f"{error}. {_WHAT_A_BOT_IS}") from None


def _names(texts: list[str]) -> list[str]:
    first, second = (as_text(shortened(text, MAX_NAME)) for text in texts)
    return [first, second] if first != second else [f"{first} (1)", f"{second} (2)"]


class _Scorer:
    """This class reports and saves each game as it comes in."""

    def __init__(self, names: list[str], total: int, file: GrowingFile | None) -> None:
        self._names, self._total, self._file = names, total, file
        self._games: list[tuple[Game, Failure | None]] = []

    def note(self, game: Game, failure: Failure | None) -> None:
        self._games.append((game, failure))
        done = len(self._games)
        if self._file and done % 2 == 0:
            self._save_deal(self._file)
        if failure:
            print(f"Game {done}: {self._names[failure.bot]} forfeits. {failure.cause}", flush=True)
        show_progress(f"Played {done} of {self._total} games", done, self._total)

    def sum_up(self, outcome: Match) -> None:
        (first, second), (low, high) = self._names, outcome.interval
        print(f"{first} scores {outcome.score:.1%} against {second}, in {self._total} games.")
        print(f"The 95% interval is {low:.1%} to {high:.1%}.")
        for bot, name in enumerate(self._names):
            if failed := [failure for failure in outcome.failures if failure.bot == bot]:
                print(f"{name} failed in {len(failed)} of the games.")

    def _save_deal(self, file: GrowingFile) -> None:
        """Save the last two games together, so that the file never holds only half of a deal."""
        lines = []
        seatings = self._names, self._names[::-1]
        for (game, failure), (a, b) in zip(self._games[-2:], seatings, strict=True):
            tags = {"A": a, "B": b} | ({"failure": failure.cause} if failure else {})
            try:
                lines.append(f"{save_game(game, tags=tags)}\n")
            except InvalidValueError as error:
                raise FileError("write", file.path, error) from None
        file.append("".join(lines))
