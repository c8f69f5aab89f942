"""The ``round`` and ``cards`` directives: pictures that the engine plays and draws."""

from html import escape

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

import nostra
from nostra import Card, Claim, Event, Play, Player, RoundEnded, Special, SpecialPlayed, svg
from nostra.text import describe

# North is A and leads.
ROUNDS = {
    "plain": "K9:older N4:younger",
    "bluff": "N11:younger K7:younger draw:plus",
    "both-wrong": "N5:older K8:younger",
    "equal-ages": "N6:older K6:older draw:swap",
    "plus": "N5:older K8:older plus roll:4 draw:minus",
    "minus": "K3:younger N7:younger minus roll:6 draw:plus",
    "swap": "N2:older K10:older swap draw:plus",
    "contest": "K4:older N6:older plus swap rolloff:5-2 roll:1 draw:minus",
    "dead-heat": "K4:older K7:older plus roll:3",
}
# Who holds the special that is played alone.
FOLLOWER_HOLDS = {"minus"}
WORDS = {
    "en": {
        "names": "North South",
        "revealed": "Revealed",
        "verdict": "Verdict",
        "won": "wins",
        "returned": "shuffles back",
        "nothing": "wins nothing",
        Claim.OLDER: "“older”",
        Claim.YOUNGER: "“younger”",
    },
    "de": {
        "names": "Nord Süd",
        "revealed": "Aufgedeckt",
        "verdict": "Wertung",
        "won": "gewinnt",
        "returned": "mischt zurück",
        "nothing": "geht leer aus",
        Claim.OLDER: "„älter“",
        Claim.YOUNGER: "„jünger“",
    },
}


def play(name: str) -> list[Event]:
    """The events of the round, at a table that is laid for it."""
    moves = [nostra.parse_move(token) for token in ROUNDS[name].split()]
    cards = [move.card for move in moves if isinstance(move, Play)]
    held = [[move.special] for move in moves if isinstance(move, nostra.PlaySpecial)]
    specials = [[], *held] if name in FOLLOWER_HOLDS else [*held, [], []][:2]
    rest = [card for card in nostra.STANDARD.deck if card not in cards]
    state = nostra.position(
        hands=([cards[0], *rest[:2]], [cards[1], *rest[2:4]]),
        draw_piles=(rest[4:13], rest[13:]),
        won=((), ()),
        specials=specials,
        leader=Player.A,
    )
    events: list[Event] = []
    for move in moves:
        events += nostra.events_of(state, move, None)
        state = nostra.apply(state, move)
    return events


def _seat(name: str, cards: list[Card | Special], note: str, language: str) -> str:
    pictures = "".join(svg.card(card, language=language) for card in cards) or "<i></i>"
    return f'<div class="seat"><b>{name}</b><div>{pictures}</div><span>{note}</span></div>'


def picture(events: list[Event], language: str) -> str:
    words = WORDS[language]
    names = words["names"].split()
    (revealed,) = (event for event in events if isinstance(event, nostra.Revealed))
    (verdict,) = (event for event in events if isinstance(event, RoundEnded))
    before = after = ""
    for player in Player:
        played = [e.special for e in events if isinstance(e, SpecialPlayed) and e.player is player]
        cards: list[Card | Special] = [revealed.cards[player], *played]
        before += _seat(names[player], cards, words[verdict.claims[player]], language)
        won, returned = verdict.won[player], verdict.returned[player]
        fate = words["won" if won else "returned" if returned else "nothing"]
        after += _seat(names[player], [*won, *returned], fate, language)
    told = (event for event in events if not isinstance(event, nostra.CardPlayed | nostra.Revealed))
    story = " ".join(describe(event, language=language, names=names) for event in told)
    return (
        f'<figure class="round"><div class="felt">'
        f"<div><p>{words['revealed']}</p>{before}</div><div><p>{words['verdict']}</p>{after}</div>"
        f"</div><figcaption>{escape(story)}</figcaption></figure>"
    )


class _Picture(SphinxDirective):
    required_arguments = 1
    final_argument_whitespace = True

    def run(self) -> list[nodes.Node]:
        language = "de" if self.env.docname.endswith("/de") else "en"
        return [nodes.raw("", self.html(self.arguments[0], language), format="html")]

    def html(self, argument: str, language: str) -> str:
        if self.name == "round":
            return picture(play(argument), language)
        faces = (
            token if token in list(Special) else Card.parse(token) for token in argument.split()
        )
        return f'<p class="cards">{"".join(svg.card(f, language=language) for f in faces)}</p>'


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_directive("round", _Picture)
    app.add_directive("cards", _Picture)
    return {"parallel_read_safe": True}
