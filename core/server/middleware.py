"""Keeps other websites out of the app, and the app's pages from calling other hosts."""

import re
from collections.abc import Sequence

from starlette import status
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

# Streamlit and Plotly need inline and generated code. What matters here is that no host is named.
_CONTENT_SECURITY_POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data:; frame-ancestors 'self'"


class SameOriginMiddleware:
    """Accepts only requests for one of `hosts` whose Origin, if any, is that host."""

    def __init__(self, app: ASGIApp, hosts: Sequence[str]) -> None:
        self._app = app
        self._check_host = TrustedHostMiddleware(self._check_origin, hosts, www_redirect=False)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self._app if scope["type"] == "lifespan" else self._check_host)(scope, receive, send)

    async def _check_origin(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                response_headers = MutableHeaders(scope=message)
                response_headers["Content-Security-Policy"] = _CONTENT_SECURITY_POLICY
                if "/live/" in scope["path"]:
                    response_headers["Cache-Control"] = "no-cache"  # no stale scripts after an upgrade
            await send(message)

        headers = Headers(scope=scope)
        if "origin" not in headers or _is_same_origin(headers["origin"], headers.get("host", "")):
            await self._app(scope, receive, send_with_policy)
        elif scope["type"] == "websocket":
            await WebSocketClose(status.WS_1008_POLICY_VIOLATION)(scope, receive, send)
        else:
            await PlainTextResponse("Foreign origin", status.HTTP_403_FORBIDDEN)(scope, receive, send)


def _is_same_origin(origin: str, host: str) -> bool:
    """A `host` without a port matches any port, since a proxy may drop it, as nginx's `$host` does."""
    return re.fullmatch(rf"https?://{re.escape(host)}(:\d+)?", origin) is not None
