"""The ``round``, ``cards`` and ``chart`` directives: pictures that the engine plays and draws."""

from html import escape

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

import nostra
from nostra import Event, Play, Player, svg
from nostra.bots import master_bot, play_game, random_bot, report
from nostra.text import describe
from set_up import set_up

# North is A and leads.
ROUNDS = {
    "plain": "K9:older N4:younger",
    "bluff": "N11:younger K7:younger draw:plus",
    "both-wrong": "N5:older K8:younger",
    "equal-ages": "N6:older K6:older draw:swap",
    "plus": "N5:older K8:older plus roll:4 draw:minus",
    "minus": "K3:younger N7:younger minus roll:6 draw:plus",
    "swap": "N2:older K10:older swap draw:plus",
    "swap-both-right": "N2:older K10:younger swap",
    "contest": "K4:older N6:older plus swap rolloff:5-2 roll:1 draw:minus",
    "dead-heat": "K4:older K7:older plus roll:3",
}
# Who holds the special that is played alone.
FOLLOWER_HOLDS = {"minus"}
NAMES = {"en": ("North", "South"), "de": ("Nord", "Süd")}


def play(name: str) -> list[Event]:
    """The events of the round, at a table that is laid for it."""
    moves = [nostra.parse_move(token) for token in ROUNDS[name].split()]
    cards = [move.card for move in moves if isinstance(move, Play)]
    played = [move.special for move in moves if isinstance(move, nostra.PlaySpecial)]
    specials: list[list[nostra.Special]] = [[], []]
    holders = [Player.B] if name in FOLLOWER_HOLDS else [Player.A, Player.B]
    for holder, special in zip(holders, played, strict=False):
        specials[holder].append(special)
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


def picture(events: list[Event], language: str) -> str:
    names = NAMES[language]
    told = (event for event in events if not isinstance(event, nostra.CardPlayed | nostra.Revealed))
    story = " ".join(describe(event, language=language, names=names) for event in told)
    drawn = svg.verdict(events, language=language, names=names)
    return f'<figure class="round">{drawn}<figcaption>{escape(story)}</figcaption></figure>'


def chart(seed: int) -> str:
    judged = report(play_game((random_bot, master_bot), seed=seed))
    worst = judged.mistakes[Player.A][0]
    return svg.chart(judged.chances, marks=[worst.step], names=("Ann", "Ben"))


class _Picture(SphinxDirective):
    required_arguments = 1
    final_argument_whitespace = True

    def run(self) -> list[nodes.Node]:
        language = "de" if self.env.docname.endswith("/de") else "en"
        return [nodes.raw("", self.html(self.arguments[0], language), format="html")]

    def html(self, argument: str, language: str) -> str:
        if self.name == "round":
            figures = "".join(
                set_up(language, NAMES[language])
                if name == "set-up"
                else picture(play(name), language)
                for name in argument.split()
            )
            return f'<div class="rounds">{figures}</div>'
        if self.name == "chart":
            return (
                f'<div class="rounds"><figure class="round">{chart(int(argument))}</figure></div>'
            )
        cards = "".join(svg.card(token, language=language) for token in argument.split())
        return f'<p class="cards">{cards}</p>'


def setup(app: Sphinx) -> dict[str, bool]:
    for name in "round", "cards", "chart":
        app.add_directive(name, _Picture)
    return {"parallel_read_safe": True}
