"""This module shows a game in a terminal, and asks a person for their move."""

import os
import shutil
import string
import sys
import textwrap
from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path

from nostra import (
    STANDARD,
    Action,
    Event,
    OpenView,
    ParseError,
    Phase,
    RoundStarted,
    View,
    forecast,
    opponent_may_answer,
    why_illegal,
)
from nostra._words.advice import tell_worth
from nostra._words.columns import padded, width
from nostra._words.language import as_text
from nostra._words.narration import tell, tell_verdict
from nostra._words.spelling import as_typed
from nostra._words.typed import meaning_of
from nostra._words.voice import Voice
from nostra.bots import evaluate, hint
from nostra.text import describe, parse_action, percent, render

_MAX_LINE = 4096
# We strip these characters from each line of input. They include the byte-order mark U+FEFF,
# because Windows puts one at the start of piped text.
_BLANKS = string.whitespace + "\ufeff\xa0"


def show_progress(line: str, done: int, total: int) -> None:
    """Show a line about the progress of some work. In a terminal, each line replaces the one before
    it. Elsewhere we print about ten of the lines, so that a log stays short."""
    if sys.stderr.isatty():
        print(line if done < total else " " * len(line), end="\r", file=sys.stderr, flush=True)
    elif done % max(total // 10, 1) == 0:
        print(line, file=sys.stderr)


def say(text: str) -> None:
    """Print a line. It is wrapped only in a terminal, so that piped output never depends on a
    window's width."""
    if sys.stdout and sys.stdout.isatty():
        text = textwrap.fill(text, shutil.get_terminal_size().columns, subsequent_indent="  ")
    print(text)


class Terminal:
    def __init__(self, voice: Voice) -> None:
        self.voice, self.language = voice, voice.language

    def narrate(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, RoundStarted):
                print()
            say(tell(event, self.voice))

    def show(self, view: View | OpenView) -> None:
        voice = self.voice
        table = render(view, language=voice.language, names=voice.names, you=voice.you)
        print(f"\n{table}\n")

    def ask(self, view: View) -> Action | None:
        """Ask until the person names a legal action, and return it. Return None if they quit."""
        self.show(view)
        if view.phase is Phase.SPECIAL:
            say(self.voice("command.as_it_stands", odds=self._odds(view, None)))
            self._list({action: self._odds(view, action) for action in view.legal_actions})
        else:
            self._list(dict.fromkeys(view.legal_actions, ""))
        while (line := self._read_line(self.voice("command.prompt"))) is not None:
            command = meaning_of(line, self.language)
            if command == "quit":
                break
            if command == "help":
                self._explain(view)
            elif command == "hint":
                self._advise(view)
            elif isinstance(answer := self._understand(line, view), str):
                say(answer)
            else:
                return answer
        return None

    def ask_where_to_save(self, proposal: Path) -> Path | None:
        """Ask whether and where to save the game. Return None if the person does not want to
        save."""
        yes, no = self.voice("command.yes"), self.voice("command.no")
        answer = self._read_line(self.voice("command.offer", file=proposal, yes=yes, no=no))
        if answer is None or meaning_of(answer, self.language) == "quit":
            return None
        # Any beginning of "yes" counts as yes, and that includes an empty answer.
        if as_typed(yes).startswith(as_typed(answer)):
            return proposal
        if as_typed(no).startswith(as_typed(answer)):
            return None
        # `Path.expanduser` would raise an error for an unknown user, as in "~nobody".
        return Path(os.path.expanduser(as_text(answer)))  # noqa: PTH111

    def _list(self, notes: dict[Action, str]) -> None:
        names = [describe(action, language=self.language) for action in notes]
        room = max(map(width, names))
        for number, (name, note) in enumerate(zip(names, notes.values(), strict=True), 1):
            say(f"{number:3}  {padded(name, room)}  {note}".rstrip())

    def _advise(self, view: View) -> None:
        self._list({each.action: tell_worth(each, self.voice) for each in evaluate(view)})
        say(self.voice("command.hint", action=describe(hint(view).action, language=self.language)))

    def _odds(self, view: View, action: Action | None) -> str:
        chances: dict[str, Fraction] = defaultdict(Fraction)
        for ended, chance in forecast(view, action):
            chances[tell_verdict(ended, self.voice)] += chance
        likeliest_first = sorted(chances, key=chances.__getitem__, reverse=True)
        odds = ", ".join(
            self.voice("command.odds", verdict=verdict, percent=percent(chances[verdict]))
            for verdict in likeliest_first
        )
        if action is not None and opponent_may_answer(view, action):
            return self.voice("command.if_unanswered", odds=odds)
        return odds

    def _read_line(self, prompt: str) -> str | None:
        print(prompt, end="", flush=True)
        line = sys.stdin.readline(_MAX_LINE) if sys.stdin else ""
        rest = line
        while len(rest) == _MAX_LINE and not rest.endswith("\n"):
            # The line is too long, so we discard the remainder. We add "..." to the part that we
            # keep, so that it cannot be read as a move.
            rest = sys.stdin.readline(_MAX_LINE)
            line = line.strip()[:40] + "..."
        if not line or not sys.stdin.isatty():
            # The terminal has not echoed a line break, so we end the prompt's line ourselves.
            print()
        return line.strip(_BLANKS) if line else None

    def _understand(self, line: str, view: View) -> Action | str:
        """Return the legal action that the line names, or else a message that says what is
        wrong."""
        actions = view.legal_actions
        number = line.rstrip(".)")
        if number.isdecimal() and 1 <= int(number) <= len(actions):
            return actions[int(number) - 1]
        if number.isdecimal() or not number:
            return self.voice("command.pick_a_number", count=len(actions))
        try:
            action = parse_action(line, language=self.language)
        except ParseError as error:
            return str(error)
        reason = why_illegal(view, action)
        return action if reason is None else describe(reason, language=self.language)

    def _explain(self, view: View) -> None:
        print(self.voice("command.rules"))
        if view.rules != STANDARD:
            rules = describe(view.rules, language=self.language)
            say(self.voice("command.house_rules", rules=rules))
