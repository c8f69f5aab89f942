"""Every text of `nostra.text` and `nostra.svg`, with the two languages side by side."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from .._values.cards import Card
from .._values.checks import instance, one_of, pair, shown
from .._values.enums import Claim, EndReason, Phase, Reason, Robe, Special
from .._values.errors import InvalidValueError

MAX_NAME = 200


class Phrase(NamedTuple):
    en: str
    de: str


ROBES = {Robe.NOBLE: Phrase("Noble", "Adel"), Robe.KING: Phrase("King", "König")}
CLAIMS = {Claim.OLDER: Phrase("older", "älter"), Claim.YOUNGER: Phrase("younger", "jünger")}
SPECIALS = {
    Special.PLUS: Phrase("Plus", "Plus Lebensjahre"),
    Special.MINUS: Phrase("Minus", "Minus Lebensjahre"),
    Special.SWAP: Phrase("Swap", "Tausch"),
}
PASS = Phrase("Pass", "Passen")
AND = Phrase(" and ", " und ")

# Events
DEALT = Phrase("The brothers are dealt.", "Die Brüder sind verteilt.")
DRAWS = Phrase("{name} draws {card}.", "{name} zieht {card}.")
A_BROTHER = Phrase("a brother", "einen Bruder")
A_SPECIAL = Phrase("a special", "eine Sonderkarte")
THE_SPECIAL = Phrase("the special {special}", "die Sonderkarte {special}")
ROLL_OFF = Phrase(
    "Roll-off: {a} rolls {roll_a}, {b} rolls {roll_b}.",
    "Auswürfeln: {a} würfelt eine {roll_a}, {b} eine {roll_b}.",
)
LEADS_FIRST = Phrase("{name} leads first.", "{name} beginnt als Spielführer.")
WINS_CONTEST = Phrase("{name}'s special counts.", "Die Sonderkarte von {name} gilt.")
ROUND_STARTED = Phrase("Round {round}: {name} leads.", "Runde {round}: {name} ist Spielführer.")
CARD_PLAYED = Phrase(
    '{name} plays {card} face down and claims "{claim}".',
    "{name} legt {card} verdeckt aus und sagt „{claim}“.",
)
REVEALED = Phrase(
    "Revealed: {a} has {card_a}, {b} has {card_b}.",
    "Aufgedeckt: {a} hat {card_a}, {b} hat {card_b}.",
)
SPECIAL_PLAYED = Phrase("{name} plays {card}.", "{name} spielt {card}.")
PASSED = Phrase("{name} passes.", "{name} passt.")
SPECIAL_RETURNED = Phrase("{name} takes {card} back.", "{name} nimmt {card} zurück.")
AGE_CHANGED = Phrase(
    "{name} rolls {pips} for {special}: the brother's age is now {age}.",
    "{name} würfelt für {special} eine {pips}: Das Alter des Bruders ist jetzt {age}.",
)
SWAPPED = Phrase(
    "{name} swaps the brothers; the claims stay.",
    "{name} tauscht die Brüder; die Aussagen bleiben.",
)
IS_OLDER = Phrase(
    "{name}'s brother is older, {high} to {low}.",
    "Der Bruder von {name} ist älter, {high} zu {low}.",
)
KING_IS_OLDER = Phrase(
    "Both are {age}, and {name}'s king is older than the noble.",
    "Beide sind {age}, und der König von {name} gilt als älter.",
)
PRINTED_IS_OLDER = Phrase(
    "Both are {age} in the same robe, and {name}'s printed age is higher.",
    "Beide sind {age} im gleichen Gewand, und das aufgedruckte Alter bei {name} ist höher.",
)
DEAD_HEAT = Phrase(
    "Dead heat: both are {age} in the same robe.",
    "Gleichstand: Beide sind {age} im gleichen Gewand.",
)
BOTH_RIGHT = Phrase(
    "Both are right: {a} wins {card_a}, {b} wins {card_b}.",
    "Beide haben recht: {a} gewinnt {card_a}, {b} gewinnt {card_b}.",
)
ONE_RIGHT = Phrase("{name} is right and wins {cards}.", "{name} hat recht und gewinnt {cards}.")
BOTH_WRONG = Phrase(
    "Both are wrong: {a} shuffles {card_a} back, {b} {card_b}.",
    "Beide irren sich: {a} mischt {card_a} zurück in den Nachziehstapel, {b} {card_b}.",
)
SCORES = Phrase("Score: {a} {score_a}, {b} {score_b}.", "Stand: {a} {score_a}, {b} {score_b}.")

# The end
ENDINGS = {
    EndReason.LAST_CARD: Phrase("All brothers are won.", "Alle Brüder sind gewonnen."),
    EndReason.MAJORITY: Phrase(
        "{winner} has more than half of all points.",
        "{winner} hat mehr als die Hälfte aller Punkte.",
    ),
    EndReason.ROUND_LIMIT: Phrase("The last round is over.", "Die letzte Runde ist gespielt."),
    EndReason.FORFEIT: Phrase("{loser} forfeits.", "{loser} gibt auf."),
}
WINS = Phrase("{name} wins the game, {own} to {other}.", "{name} gewinnt mit {own} zu {other}.")
WINS_ANYWAY = Phrase("{name} wins the game.", "{name} gewinnt das Spiel.")
DRAWN = Phrase("The game is drawn, {own} to {other}.", "Unentschieden mit {own} zu {other}.")

REASONS = {
    Reason.GAME_OVER: Phrase("The game is over.", "Das Spiel ist zu Ende."),
    Reason.STALE: Phrase("The game has moved on.", "Das Spiel ist inzwischen weitergegangen."),
    Reason.NOT_YOUR_TURN: Phrase("It is not your turn.", "Du bist nicht am Zug."),
    Reason.WRONG_PHASE: Phrase("That cannot be played now.", "Dieser Zug ist jetzt nicht möglich."),
    Reason.CARD_NOT_IN_HAND: Phrase(
        "That brother is not in your hand.", "Diesen Bruder hast du nicht auf der Hand."
    ),
    Reason.SPECIAL_NOT_HELD: Phrase(
        "You do not hold that special.", "Diese Sonderkarte hast du nicht."
    ),
    Reason.IMPOSSIBLE_CHANCE: Phrase(
        "That card or number cannot come up.", "Diese Karte oder Augenzahl ist nicht möglich."
    ),
}

# The table
ROUND = Phrase("Round {round}", "Runde {round}")
PHASES = {
    Phase.DEAL: Phrase("The brothers are being dealt.", "Die Brüder werden verteilt."),
    Phase.DRAW: Phrase("A brother is drawn.", "Ein Bruder wird gezogen."),
    Phase.OPENING_ROLL: Phrase(
        "A roll-off decides who leads.", "Der Spielführer wird ausgewürfelt."
    ),
    Phase.LEAD: Phrase("{name} leads.", "{name} spielt aus."),
    Phase.FOLLOW: Phrase("{name} follows.", "{name} antwortet."),
    Phase.SPECIAL: Phrase("{name} may play a special.", "{name} darf eine Sonderkarte spielen."),
    Phase.CONTEST: Phrase(
        "A roll-off decides whose special counts.", "Es wird ausgewürfelt, welche Sonderkarte gilt."
    ),
    Phase.AGE_ROLL: Phrase("The die changes an age.", "Der Würfel ändert ein Alter."),
    Phase.DRAW_SPECIAL: Phrase("A special is drawn.", "Eine Sonderkarte wird gezogen."),
    Phase.OVER: REASONS[Reason.GAME_OVER],
}
POINTS = Phrase("Points", "Punkte")
LEADER = Phrase("leader", "Spielführer")
CLINCHED = Phrase("clinched", "uneinholbar")
HAND = Phrase("Hand", "Hand")
DRAW_PILE = Phrase("Draw pile", "Nachziehstapel")
WON = Phrase("Won", "Ablagestapel")
HELD = Phrase("Specials", "Sonderkarten")
KNOWN = Phrase("Known", "Bekannt")
TABLE = Phrase("Table", "Tisch")
FACE_DOWN = Phrase("Face-down card", "Verdeckte Karte")
QUOTED = Phrase('"{claim}"', "„{claim}“")
SPECIAL_PILE = Phrase("Special pile", "Sonderkartenstapel")
SPECIAL_DISCARD = Phrase("Special discard", "Neutraler Ablagestapel")

# Typing an action
NOT_AN_ACTION = Phrase(
    "{text} is not an action. Try a brother and a claim, such as K7 older or N3 y, "
    "or plus, minus, swap or pass.",
    "{text} ist kein Zug. Nenne Bruder und Aussage, etwa K7 älter oder A3 jünger, "
    "oder plus, minus, tausch oder passen.",
)
NO_CLAIM = Phrase(
    "{text} needs a claim: add older or younger.",
    "Bei {text} fehlt die Aussage: Ergänze älter oder jünger.",
)
NO_SUCH_AGE = Phrase(
    "{text} names no brother: the ages are 1 to 12.",
    "{text} nennt keinen Bruder: Das Alter liegt zwischen 1 und 12.",
)

# Control characters, line breaks, changes of writing direction, and what XML or UTF-8 cannot hold.
_NOT_TEXT = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


class Voice:
    """Says phrases in one language, about two players whose names are safe to print."""

    def __init__(self, language: str, names: Iterable[str] = ("A", "B")) -> None:
        if instance("language", language, str) not in Phrase._fields:
            expected = one_of(Phrase._fields)
            raise InvalidValueError(f"language must be {expected}, not {shown(language)}")
        self.language = language
        self.names = [
            _NOT_TEXT.sub("\ufffd", shortened(instance("each name", name, str), MAX_NAME))
            for name in pair("names", names)
        ]

    def __call__(self, phrase: Phrase, /, **values: object) -> str:
        text: str = getattr(phrase, self.language)
        return text.format(a=self.names[0], b=self.names[1], **values)

    def card(self, card: Card | Special) -> str:
        if isinstance(card, Card):
            return f"{self(ROBES[card.robe])} {card.age}"
        return self(SPECIALS[card])

    def token(self, card: Card | Special) -> str:
        """The short name, as a player would type it."""
        if isinstance(card, Card):
            return f"{self(ROBES[card.robe])[0]}{card.age}"
        return self.card(card).split()[0]

    def tokens(self, cards: Iterable[Card | Special]) -> str:
        return " ".join(map(self.token, cards))

    def claim(self, claim: Claim) -> str:
        return self(QUOTED, claim=self(CLAIMS[claim]))
