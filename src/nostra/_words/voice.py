"""This module defines `Voice`, the message formatter. The other modules call their voice `say`.

Each text of a language has a key, such as "events.passed". A text about a player also has a variant
for addressing them as "you", whose key ends in "_you".
"""

from collections.abc import Iterable
from typing import SupportsIndex

from .._values.cards import Card
from .._values.checks import as_player, instance, pair
from .._values.enums import A, Claim, Pair, Player, Special
from .direction import isolated, runs_leftward
from .language import Language, as_language, as_text

MAX_NAME = 200


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


class Voice:
    """A voice fills in one language's texts. It knows both players' names, and whom to call
    "you"."""

    def __init__(
        self,
        language: Language | str,
        names: Iterable[str] = ("A", "B"),
        you: SupportsIndex | None = None,
    ) -> None:
        self.language = as_language(language)
        self.names = [
            as_text(shortened(instance("each name", name, str), MAX_NAME))
            for name in pair("names", names)
        ]
        self.you = None if you is None else as_player(you, "you")

    def __call__(self, key: str, /, **values: object) -> str:
        return self.language._text_of[key].format_map(values)

    def about(self, player: Player, key: str, /, **values: object) -> str:
        if player is self.you:
            key += "_you"
        text, names = self.language._text_of[key], {"name": player, "other": player.other}
        for blank, whose in names.items():
            values[blank] = name = self.name(whose)
            if name != self.names[whose]:
                # `self.name` has already wrapped the name in Unicode's bidirectional isolate
                # characters. If the message template also has them around this placeholder, we
                # remove those, so that the name is not wrapped twice.
                text = text.replace(isolated(f"{{{blank}}}"), f"{{{blank}}}")
        return text.format_map(values)

    def about_both(self, key: str, /, **pairs: Pair[object]) -> str:
        """Fill in a text that has a value for each player, such as `{score}` and `{other_score}`.

        `{score}` belongs to the player who is called "you", or to A if nobody is. `{other_score}`
        belongs to the opponent.
        """
        first = self.you or A
        values = {name: both[first] for name, both in pairs.items()}
        others = {f"other_{name}": both[first.other] for name, both in pairs.items()}
        return self.about(first, key, **values, **others)

    def quoted(self, text: str) -> str:
        """Make a user's text safe to print.

        If the text or the language runs from right to left, we add Unicode marks that keep the word
        order right.
        """
        safe = as_text(text)
        return isolated(safe) if self.language._is_leftward or runs_leftward(safe) else safe

    def name(self, player: Player) -> str:
        return self.quoted(self.names[player])

    def heading(self, player: Player) -> str:
        return self("table.you") if player is self.you else self.name(player)

    def age(self, years: int) -> str:
        return str(years)

    def labelled(self, key: str, value: object) -> str:
        return self("table.labelled", label=self(key), value=value)

    def card(self, card: Card | Special | None) -> str:
        if isinstance(card, Card):
            return self("cards.brother", robe=self(f"cards.{card.robe}"), age=card.age)
        return self(f"cards.{card or 'face_down'}")

    def tokens(self, cards: Iterable[Card | Special | None]) -> str:
        """Return the cards' short names, such as "K7 N3", which a player could type."""
        return " ".join(map(self._token, cards))

    def _token(self, card: Card | Special | None) -> str:
        if isinstance(card, Card):
            return f"{self(f'short.{card.robe}')}{card.age}"
        return self(f"short.{card}") if card else "?"

    def claim(self, claim: Claim) -> str:
        return self("actions.claim", claim=self(f"actions.{claim}"))
