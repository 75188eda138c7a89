"""The explorer's routes, and the guards that keep other sites and users out."""

import logging
import secrets
from collections.abc import Callable
from importlib.resources import files
from pathlib import PurePath

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp, Receive, Scope, Send

from lexspace.explorer.answers import Explorer
from lexspace.runtime.errors import LexspaceError, OptionError

_log = logging.getLogger("lexspace")

MAX_WORD = 1000
MAX_NEIGHBORS = 100
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",  # the next run may serve other vectors at the same address
}
_REFUSAL = "This address lacks the token of this run. Open the one that lexspace explore printed."


def create_app(explorer: Explorer, token: str, previous: str = "") -> Starlette:
    """The page and its data, under /`token`/. No request names a file: each has its own route.

    The page of the run with the token `previous` leads to this one, so that reloading it works.
    """
    answers: dict[str, Callable[[Request], object]] = {
        "about": lambda request: explorer.about(),
        "complete": lambda request: explorer.completer.complete(_text(request, "word")),
        "neighbors": lambda request: explorer.neighbors(
            _text(request, "word"), _number(request, "k", MAX_NEIGHBORS) or 10
        ),
        "senses": lambda request: explorer.senses(
            _text(request, "word"), _number(request, "sense", 9999), _text(request, "relation")
        ),
        "by-sense": lambda request: explorer.by_sense(
            _text(request, "word"), _number(request, "at", MAX_WORD)
        ),
        "paths": lambda request: explorer.paths(
            _text(request, "word"), _text(request, "other"), _text(request, "glosses") != "no"
        ),
    }
    routes = [_data_route(name, answer) for name, answer in answers.items()]
    for file in (files(__package__) / "static").iterdir():
        if media_type := _MEDIA_TYPES.get(PurePath(file.name).suffix):
            path = "/" + file.name.removesuffix("index.html")
            routes.append(_file_route(path, file.read_bytes(), media_type))
    # Another site could otherwise reach this server by pointing its own name at 127.0.0.1.
    hosts = Middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])
    guards = [hosts, Middleware(_requiring_token, token, previous)]
    return Starlette(routes=[Mount(f"/{token}", routes=routes)], middleware=guards)


def _requiring_token(app: ASGIApp, token: str, previous: str) -> ASGIApp:
    """The token starts the path, so relative links keep it. A cookie would reach every port."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        given, _, rest = scope["path"].removeprefix("/").partition("/")
        answer: ASGIApp = PlainTextResponse(_REFUSAL, 403, _HEADERS)
        if secrets.compare_digest(given.encode(), token.encode()):
            answer = app
        elif previous and not rest and secrets.compare_digest(given.encode(), previous.encode()):
            answer = RedirectResponse(
                f"/{token}/?{scope['query_string'].decode('latin-1')}", 307, _HEADERS
            )
        await answer(scope, receive, send)

    return guarded


def _data_route(name: str, answer: Callable[[Request], object]) -> Route:
    def respond(request: Request) -> Response:
        try:
            return JSONResponse(answer(request), headers=_HEADERS)
        except LexspaceError as error:
            # A word that is not there is an answer, not a faulty request.
            status = 400 if isinstance(error, OptionError) else 200
            return JSONResponse({"problem": str(error)}, status, _HEADERS)
        except Exception as error:
            _log.exception("The explorer failed on %s", name)
            problem = f"lexspace failed ({type(error).__name__}: {error}). Its terminal has more."
            return JSONResponse({"problem": problem}, 500, _HEADERS)

    return Route(f"/api/{name}", respond)


def _file_route(path: str, content: bytes, media_type: str) -> Route:
    return Route(path, lambda request: Response(content, 200, _HEADERS, media_type))


def _text(request: Request, name: str) -> str:
    text = request.query_params.get(name, "")
    if len(text) > MAX_WORD:
        raise OptionError(f"{name} is over the limit of {MAX_WORD:,} characters")
    return text


def _number(request: Request, name: str, most: int) -> int | None:
    text = _text(request, name)
    if text and not (text.isdecimal() and 1 <= int(text) <= most):
        raise OptionError(f"{name} must be a whole number from 1 to {most}")
    return int(text) if text else None
