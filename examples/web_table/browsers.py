"""Which browser is asking, in which language, and whether one of our own pages made it ask."""

import re
from hashlib import sha256

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from .store import new_link

# Cookies know no ports, so all tables on a computer share one. But plain HTTP can neither read nor
# replace a secure cookie, which therefore has a name of its own.
COOKIE, SECURE_COOKIE = "nostra-browser", "__Host-nostra-browser"
LANGUAGE_COOKIE, LANGUAGES = "nostra-language", ("en", "de")
LONGEST_LIFE = 400 * 24 * 3600  # Browsers keep no cookie for longer. Each page renews it.


def browser_of(request: Request) -> str:
    """A hash of its secret, so that one table's database takes no seat at another."""
    return sha256(_secret_of(request).encode()).hexdigest()


def language_of(request: Request) -> str:
    """What was just chosen, or the asking page's, or what was chosen before, or the browser's."""
    wanted = [
        request.query_params.get("language"),
        request.headers.get("nostra-language"),
        request.cookies.get(LANGUAGE_COOKIE),
        *_accepted(request.headers.get("accept-language", "")),
    ]
    return next((each for each in wanted if each in LANGUAGES), LANGUAGES[0])


def _accepted(header: str) -> list[str]:
    """The languages of a header such as `fr-CH,de;q=0.8`, the most wanted first."""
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
    """Refuses a form from another origin, and sets no cookie that would replace the browser's."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") == "POST" and _is_from_elsewhere(Headers(scope=scope)):
            await PlainTextResponse("This form is from another site.", 403)(scope, receive, send)
        else:
            await app(scope, receive, send)

    return guarded


def _is_from_elsewhere(headers: Headers) -> bool:
    # Browsers send this only to HTTPS and to localhost. It holds even if a proxy changes the host.
    if "sec-fetch-site" in headers:
        return headers["sec-fetch-site"] not in ("same-origin", "none")
    # Every browser sends this with a form. Other programs have no player's cookie to misuse.
    if "origin" in headers:
        _, _, host = headers["origin"].partition("://")
        return host != headers.get("host")
    return False
