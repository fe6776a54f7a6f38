"""The server's routes."""

import asyncio
import json
import time
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from whosehand.reading.problems import MB
from whosehand.web import downloads, uploads, views
from whosehand.web.edits import EDITS
from whosehand.web.guard import REPORT_HEADERS, Guard
from whosehand.web.problems import Problem
from whosehand.web.questions import Form
from whosehand.web.runners import Runner, Runners

MOST_TYPED_BYTES = 20 * MB
_PATIENCE_SECONDS = 0.25
_REMOVAL_SECONDS = 5
_STATIC = Path(__file__).with_name("static")
# Stated, since Windows takes types from its registry, where scripts can be plain text.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def application(runners: Runners, port: int) -> ASGIApp:
    app = Starlette(
        routes=[
            Route("/", _page),
            Route("/state", _state),
            Route("/files/{shelf}", _upload, methods=["POST"]),
            Route("/edit/{edit}", _edit, methods=["POST"]),
            Route("/form", _keep_form, methods=["POST"]),
            Route("/ask", _ask, methods=["POST"]),
            Route("/cancel", _cancel, methods=["POST"]),
            Route("/restart", _restart, methods=["POST"]),
            Route("/texts/{key}", _text),
            Route("/answers/{number:int}/{name}", _download),
            Route("/static/{name}", _static),
        ],
        exception_handlers={Problem: _refuse},
    )
    app.state.runners = runners
    # Cookies ignore ports, so two servers need two names.
    app.state.cookie = f"whosehand-{port}"
    return Guard(app, port)


async def _page(request: Request) -> Response:
    runners, cookie = request.app.state.runners, request.app.state.cookie
    secret = request.cookies.get(cookie, "")
    secret = secret if runners.get(secret) else runners.open()
    response = HTMLResponse(views.page(runners.get(secret).case))
    # Were it strict, a link from another site would arrive without it, and replace the case.
    response.set_cookie(cookie, secret, httponly=True, samesite="lax")
    return response


def _static(request: Request) -> Response:
    files = {file.name: file for file in _STATIC.iterdir() if file.suffix in _TYPES}
    if (file := files.get(request.path_params["name"])) is None:
        raise _missing()
    return Response(file.read_bytes(), media_type=_TYPES[file.suffix])


async def _state(request: Request) -> Response:
    """Answers as soon as there is something new to show, or else with progress after a wait."""
    runner, deadline = _runner(request), time.monotonic() + _PATIENCE_SECONDS
    seen = request.query_params.get("seen")
    while runner.is_busy and not views.is_new(runner, seen) and time.monotonic() < deadline:
        await asyncio.sleep(0.005)
    # Edits are queued from this thread alone, so none can begin while the case is drawn.
    return Response(json.dumps(views.state(runner, seen)), media_type="application/json")


async def _upload(request: Request) -> Response:
    runner = _runner(request)
    case = runner.case
    if (shelf := case.shelves.get(request.path_params["shelf"])) is None:
        raise _missing()
    held = sum(other.size for other in case.shelves.values())
    staging = await uploads.received(request, case.folder, held, shelf.name)
    runner.change(lambda: case.add(shelf, staging))
    return JSONResponse({}, 202)


async def _edit(request: Request) -> Response:
    given, runner = await _fields(request), _runner(request)
    edit = EDITS.get(request.path_params["edit"])
    if not edit or (shelf := runner.case.shelves.get(given.get("shelf", "known"))) is None:
        raise _missing()
    runner.change(lambda: edit(runner.case, shelf, given))
    return JSONResponse({}, 202)


async def _keep_form(request: Request) -> Response:
    """Takes only the fields that changed, so that one tab does not undo another's."""
    fields = await _fields(request)
    _runner(request).keep(fields)
    return JSONResponse({})


async def _ask(request: Request) -> Response:
    form = await _fields(request)
    return JSONResponse({"answer": _runner(request).ask(form)}, 202)


async def _cancel(request: Request) -> Response:
    _runner(request).cancel()
    return JSONResponse({}, 202)


async def _restart(request: Request) -> Response:
    state, earlier = request.app.state, _runner(request)
    state.runners.open(request.cookies[state.cookie])
    await run_in_threadpool(earlier.editing.wait, _REMOVAL_SECONDS)
    return JSONResponse({})


def _text(request: Request) -> Response:
    rows = (row for shelf in _runner(request).case.shelves.values() for row in shelf.rows)
    if (row := next((r for r in rows if r.text.key == request.path_params["key"]), None)) is None:
        raise _missing()
    return HTMLResponse(views.text(row))


def _download(request: Request) -> Response:
    case, name = _runner(request).case, request.path_params["name"]
    if (answer := case.answers.get(request.path_params["number"])) is None:
        raise _missing()
    if name == "report.html":
        report = answer.report.encode("utf-8", "backslashreplace")
        return HTMLResponse(report, headers=REPORT_HEADERS)
    if (data := downloads.contents(case, answer, name)) is None:
        raise _missing()
    kind = "text/csv" if name == "results.csv" else "application/octet-stream"
    # The name is one of ours, in plain ASCII.
    return Response(data, 200, {"Content-Disposition": f'attachment; filename="{name}"'}, kind)


def _runner(request: Request) -> Runner:
    state = request.app.state
    runner: Runner | None = state.runners.get(request.cookies.get(state.cookie, ""))
    if runner is None:
        raise Problem(
            "page",
            "This browser has no case here: whosehand was restarted, or cookies are blocked. "
            "Copy any text that you typed, and reload the page.",
            403,
        )
    if request.headers.get("whosehand-case", runner.case.key) != runner.case.key:
        raise Problem("page", "The case was emptied in another tab. Reload the page.", 410)
    return runner


def _missing() -> Problem:
    return Problem("page", "That is not part of this browser's case. Reload the page.", 404)


async def _fields(request: Request) -> Form:
    message = f"The pasted text is over {MOST_TYPED_BYTES // MB} MB. Add it as a file instead."
    uploads.require_length(request, MOST_TYPED_BYTES, "questioned", message)
    try:
        fields = await request.json()
    except ValueError, RecursionError, ClientDisconnect:
        fields = None
    if not isinstance(fields, dict) or not all(isinstance(v, str) for v in fields.values()):
        raise Problem("page", "The request must be a JSON object of strings.")
    return fields


async def _refuse(request: Request, problem: Exception) -> Response:
    assert isinstance(problem, Problem)
    body = json.dumps({"problem": views.shown(problem)})
    return Response(body, problem.status, media_type="application/json")
