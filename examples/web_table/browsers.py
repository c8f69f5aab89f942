"""This module identifies the browser and its language, and refuses forms from other sites."""

import re
from hashlib import sha256

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from .links import new_link

# A cookie identifies the browser. Cookies ignore port numbers, so all servers on one computer share
# this cookie. Over HTTPS we mark it as Secure and give it a different name. Browsers do not let a
# plain HTTP server overwrite a Secure cookie, so with a single name, an HTTP server on the same
# computer could no longer set its cookie.
COOKIE, SECURE_COOKIE = "nostra-browser", "__Host-nostra-browser"
LANGUAGE_COOKIE, LANGUAGES = "nostra-language", ("en", "de")
# Browsers keep a cookie for at most this long, so every page renews it.
LONGEST_LIFE = 400 * 24 * 3600


def browser_of(request: Request) -> str:
    """Identify the browser by a hash of its secret cookie.

    A browser sends the same cookie to every server on one host, whatever its port. We store only
    the hash, so that somebody who steals this database cannot pose as the player on those other
    servers.
    """
    return sha256(_secret_of(request).encode()).hexdigest()


def language_of(request: Request) -> str:
    """Choose the language of the response.

    We look at the query parameter `language`, the header `Nostra-Language` from server.js, the
    language cookie and the header `Accept-Language`, in that order.
    """
    wanted = [
        request.query_params.get("language"),
        request.headers.get("nostra-language"),
        request.cookies.get(LANGUAGE_COOKIE),
        *_accepted(request.headers.get("accept-language", "")),
    ]
    return next((each for each in wanted if each in LANGUAGES), LANGUAGES[0])


def _accepted(header: str) -> list[str]:
    """Return the languages in a header such as `fr-CH,de;q=0.8`, with the preferred one first."""
    found = re.findall(r"([a-z]+)[-\w]*\s*(?:;\s*q=([01](?:\.\d*)?))?", header.lower())
    weighed = [(language, float(weight or 1)) for language, weight in found]
    return [language for language, weight in sorted(weighed, key=lambda each: -each[1]) if weight]


def with_cookies(request: Request, response: Response) -> Response:
    is_secure = request.url.scheme == "https"
    name = SECURE_COOKIE if is_secure else COOKIE
    response.set_cookie(name, _secret_of(request), LONGEST_LIFE, secure=is_secure, httponly=True)
    if request.query_params.get("language") in LANGUAGES:
        response.set_cookie(LANGUAGE_COOKIE, language_of(request), LONGEST_LIFE)
    return response


def _secret_of(request: Request) -> str:
    sent = request.cookies.get(SECURE_COOKIE) or request.cookies.get(COOKIE, "")
    if re.fullmatch(r"[\w-]{32}", sent, re.ASCII):
        return sent
    return str(request.scope.setdefault("new_secret", new_link()))


def own_forms_only(app: ASGIApp) -> ASGIApp:
    """Refuse forms from other sites, to prevent cross-site request forgery.

    Such a form arrives without the player's cookie. The refusal must not set a new cookie, or the
    player would lose their seats.
    """

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") == "POST" and _is_from_elsewhere(Headers(scope=scope)):
            await PlainTextResponse("This form is from another site.", 403)(scope, receive, send)
        else:
            await app(scope, receive, send)

    return guarded


def _is_from_elsewhere(headers: Headers) -> bool:
    # We check the Sec-Fetch-Site header first, because it is reliable even behind a proxy. However,
    # browsers send it only to HTTPS sites and to localhost.
    if "sec-fetch-site" in headers:
        return headers["sec-fetch-site"] not in ("same-origin", "none")
    # Every browser sends the Origin header when it submits a form. So a request without that header
    # does not come from a browser. It cannot carry a player's cookie without their knowledge, and
    # we let it through.
    if "origin" in headers:
        _, _, host = headers["origin"].partition("://")
        return host != headers.get("host")
    return False
