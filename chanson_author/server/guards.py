"""What a request must pass before it is served: its origin, its size and its pace."""

import math
import threading
from collections.abc import Callable, Hashable
from urllib.parse import urlsplit

from fastapi import Request
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from chanson_author.server.refusal import Refusal

MAX_BODY_BYTES = 128_000  # The largest grid's letters, each as a JSON escape.

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    """Middleware: refuses cross-site and oversized writes, and adds the protective headers."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        if scope["type"] == "http" and scope["method"] not in ("GET", "HEAD"):
            request = Request(scope, receive)
            try:
                _check_origin(request)
                receive = _replaying(await _read_body(request), receive)
            except Refusal as refusal:
                return await refusal.response(request)(scope, receive, send_with_headers)
            except ClientDisconnect:
                return None
        await self._app(scope, receive, send_with_headers)


def _check_origin(request: Request) -> None:
    """Browsers say where a write comes from. A client that says nothing has no cookie to abuse."""
    site, origin = request.headers.get("sec-fetch-site"), request.headers.get("origin")
    if site is not None:
        is_ours = site in ("same-origin", "none")
    else:
        try:
            is_ours = origin is None or urlsplit(origin).netloc == request.headers.get("host")
        except ValueError:
            is_ours = False
    if not is_ours:
        raise Refusal(403, "cross_site")


async def _read_body(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY_BYTES:
            raise Refusal(413, "too_large", limit=MAX_BODY_BYTES // 1000)
    if body and not request.headers.get("content-type", "").lower().startswith("application/json"):
        raise Refusal(415, "not_json")  # No form on another site can send JSON.
    return bytes(body)


def _replaying(body: bytes, receive: Receive) -> Receive:
    waiting: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return waiting.pop() if waiting else await receive()

    return replay


class RateLimit:
    """At most `count` uses by each key within any `seconds`."""

    def __init__(self, count: int, seconds: float, clock: Callable[[], float]) -> None:
        self._count, self._seconds, self._clock = count, seconds, clock
        self._uses: dict[Hashable, list[float]] = {}
        self._swept_at = clock()
        self._lock = threading.Lock()

    def spend(self, key: Hashable) -> None:
        now = self._clock()
        since = now - self._seconds
        with self._lock:
            if self._swept_at < since:
                self._uses = {
                    k: uses for k, uses in self._uses.items() if uses and uses[-1] > since
                }
                self._swept_at = now
            uses = [use for use in self._uses.get(key, ()) if use > since]
            if len(uses) >= self._count:
                raise Refusal(429, "too_often", seconds=math.ceil(uses[0] - since))
            self._uses[key] = [*uses, now]

    def refund(self, key: Hashable) -> None:
        with self._lock:
            if self._uses.get(key):
                self._uses[key].pop()
