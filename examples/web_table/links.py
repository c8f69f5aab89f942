"""This module makes the random tokens in our URLs, and the addresses of seats.

Each table has a token, which we call its link. Anyone can watch the game at `/table/LINK`. A seat's
address is that link with `.A` or `.B` added. It gives the seat only to a browser that holds it, and
lets any other browser watch.
"""

import secrets

from nostra import Player


def new_link() -> str:
    """Return a token that nobody can guess. It has only letters and digits, because some chat apps
    cut other characters off the end of a URL."""
    return secrets.token_hex(16)


def address_of(link: str, player: Player | None) -> str:
    return link if player is None else f"{link}.{player}"


def parts_of(address: str) -> tuple[str, Player | None]:
    link, _, player = address.partition(".")
    return link, Player.__members__.get(player)
