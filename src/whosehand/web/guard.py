"""Keeping other sites out, and the page from reaching out."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_POLICY = "Content-Security-Policy"
_NOTHING = "default-src 'none'; base-uri 'none'; form-action 'none'"
_HEADERS = {
    _POLICY: f"{_NOTHING}; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; frame-src 'self'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
REPORT_HEADERS = {
    _POLICY: f"{_NOTHING}; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'"
}


class Guard:
    """Answers only requests that are addressed to this server, and come from its own page."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app = app
        names = ("127.0.0.1", "localhost")
        self._hosts = {f"{name}:{port}" for name in names} | set(names if port == 80 else ())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = PlainTextResponse("Open the address that 'whosehand serve' printed.", 403)
        await (self._app if self._admits(scope) else refusal)(scope, receive, with_headers)

    def _admits(self, scope: Scope) -> bool:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        # A site can point its own name at loopback, but the browser still sends that name.
        if host not in self._hosts or headers.get("origin") not in (None, f"http://{host}"):
            return False
        is_link = scope["path"] == "/" and headers.get("sec-fetch-dest") == "document"
        return is_link or headers.get("sec-fetch-site") in (None, "none", "same-origin")
