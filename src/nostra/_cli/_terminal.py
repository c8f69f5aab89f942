"""Showing a game in a terminal, and asking a person for a move."""

import shutil
import string
import sys
import textwrap
from collections.abc import Iterable

from attrs import asdict, frozen

from nostra import STANDARD, Action, Event, ParseError, RoundStarted, View, why_illegal
from nostra.text import describe, parse_action, render

from ._words import HELP, QUIT, WORDS, Words

_MAX_LINE = 4096
# Windows puts a byte-order mark before piped text.
_BLANKS = string.whitespace + "\ufeff\xa0"


def say(text: str) -> None:
    """Print a line. Only a terminal gets it wrapped, so that piped text is the same everywhere."""
    if sys.stdout and sys.stdout.isatty():
        text = textwrap.fill(text, shutil.get_terminal_size().columns, subsequent_indent="  ")
    print(text)


@frozen
class Terminal:
    language: str
    names: tuple[str, str] = ("A", "B")

    @property
    def words(self) -> Words:
        return WORDS[self.language]

    def narrate(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, RoundStarted):
                print()
            say(describe(event, language=self.language, names=self.names))

    def show(self, view: View) -> None:
        print(f"\n{render(view, language=self.language, names=self.names)}\n")

    def ask(self, view: View) -> Action | None:
        """A legal action, or None if the person leaves."""
        self.show(view)
        for number, action in enumerate(view.legal_actions, 1):
            print(f"{number:3}  {describe(action, language=self.language)}")
        while (line := self._read_line()) is not None and line not in QUIT:
            if line in HELP:
                self._explain(view)
            elif isinstance(answer := self._understand(line, view), str):
                say(answer)
            else:
                return answer
        return None

    def _read_line(self) -> str | None:
        print(self.words.prompt, end="", flush=True)
        line = sys.stdin.readline(_MAX_LINE) if sys.stdin else ""
        rest = line
        while len(rest) == _MAX_LINE and not rest.endswith("\n"):
            # The tail of a long line is no move of its own, and its head is none either.
            rest, line = sys.stdin.readline(_MAX_LINE), line.strip()[:40] + "..."
        if not line or not sys.stdin.isatty():
            print()  # No terminal has echoed a line break.
        return line.strip(_BLANKS).lower() if line else None

    def _understand(self, line: str, view: View) -> Action | str:
        """The legal action that the line names, or a hint."""
        actions = view.legal_actions
        number = line.rstrip(".)")
        if not number or number.isdecimal():
            if 1 <= int(number or 0) <= len(actions):
                return actions[int(number) - 1]
            return self.words.pick_a_number.format(count=len(actions))
        try:
            action = parse_action(line, language=self.language)
        except ParseError as error:
            return str(error)
        reason = why_illegal(view, action)
        return action if reason is None else describe(reason, language=self.language)

    def _explain(self, view: View) -> None:
        print(self.words.rules)
        rules = asdict(view.rules).items()
        changed = [
            f"{name}={value}".lower() for name, value in rules if value != getattr(STANDARD, name)
        ]
        if changed:
            say(self.words.house_rules.format(rules=" ".join(changed)))
