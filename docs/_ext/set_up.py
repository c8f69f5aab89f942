"""The picture of the table after the set-up.

The library's own picture of the table is too wide for its labels to be read on a phone, so this one
shows only what the set-up needs.
"""

import tomllib
from collections.abc import Iterable
from html import escape

from nostra import Game, Player, svg
from nostra.text import language_source

CAPTIONS = {
    "en": "The table after the set-up, as South sees it. Each player has three brothers in hand "
    "and nine in their draw pile. The six specials lie in the middle.",
    "de": "Der Tisch nach der Vorbereitung, aus der Sicht von Süd. Jeder hat drei Brüder auf der "
    "Hand und neun im Nachziehstapel; die Sonderkarten liegen in der Mitte.",
}
WIDTH, ROW_HEIGHT, CARD_WIDTH, CARD_HEIGHT = 320, 124, 50, 70
THEME = svg.Theme()


def set_up(language: str, names: tuple[str, str]) -> str:
    words = tomllib.loads(language_source(language))["table"]
    view = Game.new(seed=7).view(Player.B)
    back = svg.card(None, language=language)
    hands = [back] * len(view.hand), [svg.card(card, language=language) for card in view.hand]
    north, south = (
        _label(name, WIDTH / 2, 20, THEME.gold)
        + _cards([back] * seat.draw_pile_size, 70, 1, words["draw_pile"])
        + _cards(hand, 220, CARD_WIDTH + 4, words["hand"])
        for name, seat, hand in zip(names, view.seats, hands, strict=True)
    )
    specials = [svg.special_back(language=language)] * view.special_pile_size
    middle = _cards(specials, WIDTH / 2, 1, words["special_pile"])
    height, caption = 3 * ROW_HEIGHT - 10, CAPTIONS[language]
    return (
        f'<figure class="round"><svg class="set-up" viewBox="0 0 {WIDTH} {height}" '
        'aria-hidden="true">'
        f'<rect width="{WIDTH}" height="{height}" rx="14" fill="{THEME.felt}"/>{north}'
        f'<g transform="translate(0 {ROW_HEIGHT - 14})">{middle}</g>'
        f'<g transform="translate(0 {2 * ROW_HEIGHT - 14})">{south}</g>'
        f"</svg><figcaption>{caption}</figcaption></figure>"
    )


def _cards(pictures: Iterable[str], centre: float, spacing: float, label: str) -> str:
    """Draw the cards side by side, or as a pile if the spacing is small, with a label below."""
    cards, top = list(pictures), 28
    left = centre - (CARD_WIDTH + spacing * (len(cards) - 1)) / 2
    shapes = "".join(
        f'<g transform="translate({left + spacing * index} {top}) scale(0.5)">{card}</g>'
        for index, card in enumerate(cards)
    )
    return shapes + _label(label, centre, top + CARD_HEIGHT + 17, THEME.paper)


def _label(text: str, x: float, y: float, colour: str) -> str:
    style = f'class="label" font-size="14" text-anchor="middle" fill="{colour}"'
    return f'<text x="{x}" y="{y}" {style}>{escape(text)}</text>'
