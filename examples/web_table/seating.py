"""These routes start a game, and give players their seats."""

import re
from functools import partial
from hashlib import sha256

from starlette.requests import Request
from starlette.responses import Response

from nostra import Player
from nostra.text import describe

from .answers import page, redirect, refusal, seat_of, store_of, table_at, table_of, thinkers_of
from .browsers import browser_of, language_of
from .drawing import voice_at
from .forms import Form, name_in
from .store import address_of, new_link
from .table import new_game, next_game, played_on


def home(request: Request) -> Response:
    claim_seats_in_cookies(request)
    store, browser, games = store_of(request), browser_of(request), []
    for table in filter(None, (store.find(each, browser) for each in store.seats_of(browser))):
        voice = voice_at(table, language_of(request))
        games.append((table, table.view, voice["names"], partial(describe, **voice)))
    return page(request, "home", games=games, name=last_name(request), once=new_link())


def rules(request: Request) -> Response:
    back = request.query_params.get("back", "")
    return page(
        request, "rules", back=back if re.fullmatch(r"/(join|table)/[\w.-]+", back) else "/"
    )


def start(request: Request, form: Form) -> Response:
    (game, level), browser = new_game(form, thinkers_of(request).action), browser_of(request)
    # Sending the same form twice gives the same link, so a double click starts only one game.
    link = sha256(f"{browser} {form}".encode()).hexdigest()[:32] if "once" in form else new_link()
    address = store_of(request).create(link, game, Player.A, name_in(form), level, browser)
    return redirect(request, f"/table/{address}?deal")


def play_on(request: Request, form: Form) -> Response:
    table, player = seat_of(request)
    game, level = played_on(table, player, form, language_of(request), thinkers_of(request).action)
    name, browser = table.names[player], browser_of(request)
    address = store_of(request).create(new_link(), game, player, name, level, browser)
    return redirect(request, f"/table/{address}")


def rematch(request: Request, form: Form) -> Response:
    table = table_of(request)
    if not table.game.is_over or (table.viewer is None and not table.rematch):
        raise refusal(request, 403, "not_over")
    game = next_game(table, thinkers_of(request).action)
    address = store_of(request).rematch(table, game, browser_of(request))
    return redirect(request, f"/table/{address}?deal")


def cancel(request: Request, form: Form) -> Response:
    table, _ = seat_of(request)
    if not (table.is_waiting and store_of(request).cancel(table)):
        raise refusal(request, 409, "has_come")
    return redirect(request, "/")


def join(request: Request, form: Form | None = None) -> Response:
    """Seat the first guest who accepts an invitation. If they come again, they get the same
    seat."""
    claim_seats_in_cookies(request)
    store, browser = store_of(request), browser_of(request)
    if (row := store.invited(request.path_params["invitation"])) is None:
        raise refusal(request, 404, "no_invitation")
    watch, query = row["link_watch"], ""
    if row["link_b"] is None:  # Nobody has taken B's seat yet.
        host = table_at(request, address_of(watch, Player.A))
        is_host = host.viewer is not None
        if host.game.is_over:
            raise refusal(request, 410, "game_forfeited")
        if form is None or (is_host and "anyway" not in form):
            return page(
                request,
                "join",
                host=voice_at(host, language_of(request))["names"][Player.A],
                rules=host.game.rules,
                own_link=is_host and host.link,
                name=last_name(request),
                here=request.url.path,
            )
        store.join(watch, name_in(form), browser)
        query = "?deal"
    for player in Player.B, Player.A:
        if store.is_seated(address := address_of(watch, player), browser):
            return redirect(request, f"/table/{address}{query}")
    raise refusal(request, 410, "seat_taken")


def last_name(request: Request) -> str:
    """Return the name that this browser's player used in their latest game."""
    for address in store_of(request).seats_of(browser_of(request))[:1]:
        table = table_at(request, address)
        return table.names[table.viewer or Player.A]
    return ""


def claim_seats_in_cookies(request: Request) -> None:
    """Migrate this browser's seats from legacy cookies to the database.

    Release 0.2 recorded a browser's seats in the cookies `seats` and `guest`. We do not delete
    these cookies, because another server on this computer may need them too.
    """
    links = request.cookies.get("seats", "").split(".")
    invitation, guest = request.path_params.get("invitation"), request.cookies.get("guest")
    if invitation and guest:
        links.append(sha256(f"{invitation}:{guest}".encode()).hexdigest()[:40])
    for link in reversed(links):
        store_of(request).claim(link, browser_of(request))


def offer_seat(request: Request, form: Form) -> Response:
    table, _ = seat_of(request)
    handover = store_of(request).offer_seat(table.link, browser_of(request))
    return page(request, "handover", link=f"{request.base_url}seat/{handover}")


def show_offered_seat(request: Request) -> Response:
    """Ask whether to take the seat. Opening the link must not take it, because chat programs open
    links to preview them."""
    if (address := store_of(request).offered_seat(request.path_params["handover"])) is None:
        raise refusal(request, 410, "handover_used")
    names = voice_at(table_at(request, address), language_of(request))["names"]
    return page(request, "seat", names=names)


def take_seat(request: Request, form: Form) -> Response:
    address = store_of(request).take_seat(request.path_params["handover"], browser_of(request))
    if address is None:
        raise refusal(request, 410, "handover_used")
    return redirect(request, f"/table/{address}")
