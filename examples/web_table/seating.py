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
from .drawing import rematch_news, voice_at
from .forms import Form, name_in
from .links import address_of, new_link
from .table import Seat, is_on, new_game, next_game, played_on


def home(request: Request) -> Response:
    _take_old_links_in_cookies(request)
    store, browser, games = store_of(request), browser_of(request), []
    for address in store.seats_of(browser):
        if (table := store.find(address, browser)) and is_on(table.seats):
            voice = voice_at(table, language_of(request))
            say, news = partial(describe, **voice), rematch_news(table, language_of(request))
            games.append((table, table.view, voice["names"], say, news))
    return page(request, "home", games=games, name=store.last_name(browser))


def rules(request: Request) -> Response:
    back = request.query_params.get("back", "")
    return page(
        request, "rules", back=back if re.fullmatch(r"/(join|table)/[\w.-]+", back) else "/"
    )


def start(request: Request, form: Form) -> Response:
    game, level = new_game(form, thinkers_of(request).action)
    seats = [Seat(name_in(form)), Seat(bot=level)]
    address = store_of(request).create(_link_for(request, form), game, seats, browser_of(request))
    return redirect(request, f"/table/{address}?deal")


def play_on(request: Request, form: Form) -> Response:
    table, player = seat_of(request)
    game, level = played_on(table, player, form, language_of(request), thinkers_of(request).action)
    seats = [table.seats[each] if each is player else Seat(bot=level) for each in Player]
    link, browser = _link_for(request, form), browser_of(request)
    address = store_of(request).create(link, game, seats, browser, game.state.round)
    return redirect(request, f"/table/{address}")


def _link_for(request: Request, form: Form) -> str:
    """Return the link of a new table. The same form always gives the same link, so a double click
    or a retry starts only one game."""
    if "once" not in form:
        return new_link()
    return sha256(f"{browser_of(request)} {form}".encode()).hexdigest()[:32]


def rematch(request: Request, form: Form) -> Response:
    table = table_of(request)
    if table.viewer is None and table.has_rematch:
        return redirect(request, f"/table/{table.rematch}?deal")
    if "accept" in form and not table.has_rematch:  # The offer has been withdrawn meanwhile.
        return redirect(request, f"/table/{table.address}")
    if table.viewer is None or not table.game.is_over:
        raise refusal(request, 403, "not_over")
    game = next_game(table, thinkers_of(request).action)
    address = store_of(request).rematch(table, table.viewer, game, browser_of(request))
    return redirect(request, f"/table/{address}?deal")


def decline(request: Request, form: Form) -> Response:
    table, player = seat_of(request)
    if table.rematch and table.is_challenged:
        store_of(request).call_off(table.rematch, player)
    return redirect(request, f"/table/{table.address}")


def cancel(request: Request, form: Form) -> Response:
    table, player = seat_of(request)
    if not (table.is_waiting and store_of(request).call_off(table.link, player)):
        raise refusal(request, 409, "has_come")
    return redirect(request, "/")


def join(request: Request, form: Form | None = None) -> Response:
    """Seat the first guest who accepts an invitation. If they come again, they get the same
    seat."""
    _take_old_links_in_cookies(request)
    store, browser, query = store_of(request), browser_of(request), ""
    if (link := store.invited_to(request.path_params["invitation"])) is None:
        raise refusal(request, 404, "no_invitation")
    host = table_at(request, address_of(link, Player.A))
    if host.seats[Player.B].state == "free":
        is_host = host.viewer is not None
        if host.game.is_over:
            raise refusal(request, 410, "game_forfeited")
        if form is None or (is_host and "anyway" not in form):
            return page(
                request,
                "join",
                host=voice_at(host, language_of(request))["names"][Player.A],
                rules=host.game.rules,
                own_address=is_host and host.address,
                name=store.last_name(browser),
                here=request.url.path,
            )
        store.join(link, name_in(form), browser)
        query = "?deal"
    for player in Player.B, Player.A:
        if address := _own_address(request, link, player):
            return redirect(request, f"/table/{address}{query}")
    raise refusal(request, 410, "seat_taken")


def _take_old_links_in_cookies(request: Request) -> None:
    """Give this browser the seats that release 0.2 kept in its cookies. We do not delete these
    cookies, because another server on this computer may need them too."""
    links = request.cookies.get("seats", "").split(".")
    invitation, guest = request.path_params.get("invitation"), request.cookies.get("guest")
    if invitation and guest:
        links.append(sha256(f"{invitation}:{guest}".encode()).hexdigest()[:40])
    for link in filter(None, reversed(links)):
        store_of(request).take_old_link(link, browser_of(request))


def offer_seat(request: Request, form: Form) -> Response:
    table, player = seat_of(request)
    handover = store_of(request).offer_seat(table.link, player, browser_of(request))
    link = f"{request.base_url}seat/{handover}"
    return page(request, "handover", link=link, is_over=table.game.is_over)


def take_seat(request: Request, form: Form | None = None) -> Response:
    """Move a seat to this browser, once its user has confirmed. Opening the link must not be
    enough, because chat programs open links to preview them."""
    store, handover = store_of(request), request.path_params["handover"]
    if (offer := store.offered_seat(handover)) is None:
        raise refusal(request, 410, "handover_ended")
    link, player, still_works = offer
    table = table_at(request, address_of(link, player))
    if still_works and table.viewer is None:
        if form is None or (table.opposite_seat and "anyway" not in form):
            names = voice_at(table, language_of(request))["names"]
            whose, opponent = names[player], names[player.other]
            own = table.opposite_seat
            return page(request, "seat", whose=whose, opponent=opponent, own_address=own)
        store.take_seat(handover, browser_of(request))
    if address := _own_address(request, link, player):
        return redirect(request, f"/table/{address}")
    raise refusal(request, 410, "handover_ended")


def _own_address(request: Request, link: str, player: Player) -> str | None:
    """Return the address of this seat, if the browser holds it."""
    table = table_at(request, address_of(link, player))
    return None if table.viewer is None else table.address
