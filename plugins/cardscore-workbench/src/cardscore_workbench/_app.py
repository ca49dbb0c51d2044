"""The routes, and what becomes of an error."""

import contextlib
import functools
import json
import mimetypes
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from . import _limits, _rulesets
from ._bench import Bench
from ._following import Following
from ._guard import Guard
from ._jobs import Jobs
from ._questions import Question
from ._requests import Body, Refusal, blaming, json_object
from ._routes import POSTS

_PAGE = Path(__file__).parent / "page"


def create_app(files: Following, port: int) -> Starlette:
    jobs = Jobs()
    mimetypes.add_type("text/javascript", ".js")  # Windows may have another in its registry.

    def start_job(bench: Bench, body: Body) -> Body:
        return jobs.start(Question.of(bench, body))

    async def post(handler: Callable[[Bench, Body], Body], request: Request) -> Response:
        body = await _read_body(request)
        with blaming(None):
            return await run_in_threadpool(lambda: _json(handler(files.bench(), body)))

    def job(request: Request) -> Response:
        act = {"DELETE": jobs.cancel, "POST": jobs.stop}.get(request.method, jobs.status)
        return _json(act(request.path_params["id"]))

    @contextlib.asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        try:
            yield
        finally:
            jobs.cancel_all()

    posts = POSTS | {"jobs": start_job}
    routes = [
        Route("/", lambda request: FileResponse(_PAGE / "index.html")),
        Route("/api/start", lambda request: _json(_rulesets.start(files.bench()))),
        Route("/api/files", lambda request: _json(files.status())),
        *(
            Route(f"/api/{name}", functools.partial(post, handler), methods=["POST"])
            for name, handler in posts.items()
        ),
        Route("/api/jobs/{id}", job, methods=["GET", "POST", "DELETE"]),
        Mount("/page", StaticFiles(directory=_PAGE)),
    ]
    return Starlette(
        routes=routes,
        middleware=[Middleware(Guard, port=port)],
        exception_handlers=dict.fromkeys((Refusal, HTTPException, Exception), _refuse),
        lifespan=lifespan,
    )


async def _read_body(request: Request) -> Body:
    data = bytearray()
    async for chunk in request.stream():
        data += chunk
        if len(data) > _limits.BODY_BYTES:
            raise Refusal(f"a request has at most {_limits.BODY_BYTES:,} bytes", status=413)
    return json_object(bytes(data), "the body")


def _json(data: Any, status: int = 200) -> Response:
    return Response(json.dumps(data), status, media_type="application/json")


def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        error = Refusal(f"{error.detail.lower()}: {request.url.path}", status=error.status_code)
    elif not isinstance(error, Refusal):
        error = Refusal(f"unexpected {type(error).__name__}: {error}", status=500)
    return _json(error.to_dict(), error.status)
