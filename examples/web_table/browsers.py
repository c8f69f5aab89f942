"""Which browser is asking, and whether one of our own pages made it ask."""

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
LONGEST_LIFE = 400 * 24 * 3600  # Browsers keep no cookie for longer. Each page renews it.


def browser_of(request: Request) -> str:
    """A hash of its secret, so that one table's database takes no seat at another."""
    return sha256(_secret_of(request).encode()).hexdigest()


def with_cookie(request: Request, response: Response) -> Response:
    is_secure = request.url.scheme == "https"
    name = SECURE_COOKIE if is_secure else COOKIE
    response.set_cookie(name, _secret_of(request), LONGEST_LIFE, secure=is_secure, httponly=True)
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
