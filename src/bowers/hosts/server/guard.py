"""Middleware that checks and throttles each request, and adds the security headers to its response."""

import time

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bowers.app.protocol.limits import Limits
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms.throttle import Throttle
from bowers.hosts.server.addresses import Site, visitor_address
from bowers.hosts.server.work.queue import CLIENT_ADDRESS

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; "
    "connect-src 'self'{sockets}; manifest-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)


class Guard:
    def __init__(self, app: ASGIApp, site: Site, limits: Limits) -> None:
        self._app = app
        self._site = site
        self._limits = limits
        self._throttle = Throttle(limits.loop_seconds, time.thread_time)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        refusal = self._check(host, headers.get("origin")) or self._check_length(scope)
        CLIENT_ADDRESS.set(address := visitor_address(scope.get("client")))
        await self._throttle.take_turn(address)
        if scope["type"] == "websocket":
            await (send({"type": "websocket.close"}) if refusal else self._app(scope, receive, send))
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                out = MutableHeaders(scope=message)
                # Older Safari does not count a socket to the same host as 'self'.
                sockets = "" if refusal else f" ws://{host} wss://{host}"
                out["Content-Security-Policy"] = _POLICY.format(sockets=sockets)
                out["X-Content-Type-Options"] = "nosniff"
                out["Referrer-Policy"] = "same-origin"
                out.setdefault("Cache-Control", "no-store")  # only the page's files say otherwise
            await send(message)

        app = JSONResponse(refusal.to_json(), refusal.status) if refusal else self._app
        await self._throttle.charging(address, app(scope, receive, send_with_headers))

    def _check_length(self, scope: Scope) -> Refusal | None:
        if len(scope["raw_path"]) + len(scope["query_string"]) > self._limits.url_bytes:
            return Refusal("too_large", f"An address can have at most {self._limits.url_bytes:,} bytes.")
        return None

    def _check(self, host: str, origin: str | None) -> Refusal | None:
        if not self._site.answers_to(host):
            return Refusal("forbidden", "This server does not answer to that name. Start it with --url.")
        if origin is not None and not self._site.is_own_origin(origin, host):
            return Refusal("forbidden", "This server takes requests only from its own page.")
        return None
