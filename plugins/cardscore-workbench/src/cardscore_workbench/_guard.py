"""Only this machine's own pages and programs may use the server."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class Guard:
    """Another site can make a browser call 127.0.0.1, but can't forge its Host and its Origin."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app, names = app, ["127.0.0.1", "localhost"]
        self._hosts = [f"{name}:{port}" for name in names] + (names if port == 80 else [])
        self._origins = [f"http://{host}" for host in self._hosts]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._app
        if scope["type"] == "http" and not self._allows(Headers(scope=scope)):
            problem = f"the workbench answers only at {self._origins[0]}, and only its own page"
            app = JSONResponse({"error": problem, "field": None, "words": problem}, 403)
        await app(scope, receive, send_with_headers)

    def _allows(self, headers: Headers) -> bool:
        origin = headers.get("origin", self._origins[0])
        return headers.get("host", "").lower() in self._hosts and origin in self._origins
