"""The server's routes."""

import asyncio
import json
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from whosehand.reading.problems import MB
from whosehand.web import uploads, views
from whosehand.web.cases import Case, Cases
from whosehand.web.edits import EDITS
from whosehand.web.guard import REPORT_HEADERS, Guard
from whosehand.web.problems import Problem
from whosehand.web.settings import Form

MOST_TYPED_BYTES = 20 * MB
_PATIENCE_SECONDS = 0.25
# Stated, since Windows takes types from its registry, where scripts can be plain text.
_STATIC = {
    "page.css": "text/css",
    "page.js": "text/javascript",
    "files.js": "text/javascript",
    "parts.js": "text/javascript",
    "icon.svg": "image/svg+xml",
}


def application(cases: Cases, port: int) -> ASGIApp:
    app = Starlette(
        routes=[
            Route("/", _page),
            Route("/state", _state),
            Route("/files/{shelf}", _upload, methods=["POST"]),
            Route("/edit/{edit}", _edit, methods=["POST"]),
            Route("/form", _keep_form, methods=["POST"]),
            Route("/ask", _ask, methods=["POST"]),
            Route("/cancel", _cancel, methods=["POST"]),
            Route("/answers/{number:int}/{name}", _download),
            Route("/static/{name}", _static),
        ],
        exception_handlers={Problem: _refuse},
    )
    app.state.cases = cases
    # Cookies ignore ports, so two servers need two names.
    app.state.cookie = f"whosehand-{port}"
    return Guard(app, port)


async def _page(request: Request) -> Response:
    cases, cookie = request.app.state.cases, request.app.state.cookie
    secret = request.cookies.get(cookie, "")
    secret = secret if cases.get(secret) else cases.open()
    response = HTMLResponse(views.page(cases.get(secret)))
    # Were it strict, a link from another site would arrive without it, and replace the case.
    response.set_cookie(cookie, secret, httponly=True, samesite="lax")
    return response


def _static(request: Request) -> Response:
    if (name := request.path_params["name"]) not in _STATIC:
        raise _missing()
    data = (Path(__file__).with_name("static") / name).read_bytes()
    return Response(data, media_type=_STATIC[name])


async def _state(request: Request) -> Response:
    """Answers as soon as the work ends, or else with its progress after a short wait."""
    case, deadline = _case(request), time.monotonic() + _PATIENCE_SECONDS
    while case.worker.is_busy and time.monotonic() < deadline:
        await asyncio.sleep(0.005)
    state = views.state(case, "first" in request.query_params)
    return Response(json.dumps(state), media_type="application/json")


async def _upload(request: Request) -> Response:
    case = _case(request)
    if (shelf := case.shelves.get(request.path_params["shelf"])) is None:
        raise _missing()
    held = sum(other.size for other in case.shelves.values())
    staging = await uploads.received(request, case.folder, held, shelf.name)
    case.change(lambda: case.add(shelf, staging))
    return JSONResponse({}, 202)


async def _edit(request: Request) -> Response:
    case, given = _case(request), await _fields(request)
    if (edit := EDITS.get(request.path_params["edit"])) is None:
        raise _missing()
    case.change(lambda: edit(case, given))
    return JSONResponse({}, 202)


async def _keep_form(request: Request) -> Response:
    case = _case(request)
    case.form = await _fields(request)
    return JSONResponse({})


async def _ask(request: Request) -> Response:
    case = _case(request)
    case.form = await _fields(request)
    return JSONResponse({"answer": case.ask(case.form)}, 202)


async def _cancel(request: Request) -> Response:
    _case(request).worker.cancel()
    return JSONResponse({}, 202)


def _download(request: Request) -> Response:
    case, name = _case(request), request.path_params["name"]
    if (answer := case.answers.get(request.path_params["number"])) is None:
        raise _missing()
    if name == "report.html":
        report = answer.report.encode("utf-8", "backslashreplace")
        return HTMLResponse(report, headers=REPORT_HEADERS)
    if name == "results.csv":
        # Without the mark, Excel reads UTF-8 as the computer's legacy encoding.
        data = answer.result.to_csv().encode("utf-8-sig", "backslashreplace")
    elif name == "results.json":
        data = json.dumps(answer.result.to_dict()).encode()
    elif name == "model.whm" and (model := case.models.get(answer.model)):
        with TemporaryDirectory(dir=case.folder) as folder:
            model.save(Path(folder, "model.whm"))
            data = Path(folder, "model.whm").read_bytes()
    elif name in answer.files:
        data = answer.files[name]
    else:
        raise _missing()
    kind = "text/csv" if name == "results.csv" else "application/octet-stream"
    # The name is one of ours, in plain ASCII.
    return Response(data, 200, {"Content-Disposition": f'attachment; filename="{name}"'}, kind)


def _case(request: Request) -> Case:
    state = request.app.state
    case: Case | None = state.cases.get(request.cookies.get(state.cookie, ""))
    if case is None:
        raise Problem(
            "page",
            "This browser has no case here: whosehand was restarted, or cookies are blocked. "
            "Copy any text that you typed, and reload the page.",
            403,
        )
    return case


def _missing() -> Problem:
    return Problem("page", "That is not part of this browser's case. Reload the page.", 404)


async def _fields(request: Request) -> Form:
    message = f"The pasted text is over {MOST_TYPED_BYTES // MB} MB. Add it as a file instead."
    uploads.require_length(request, MOST_TYPED_BYTES, "questioned", message)
    try:
        fields = await request.json()
    except (ValueError, RecursionError, ClientDisconnect):
        fields = None
    if not isinstance(fields, dict) or not all(isinstance(v, str) for v in fields.values()):
        raise Problem("page", "The request must be a JSON object of strings.")
    return fields


async def _refuse(request: Request, problem: Exception) -> Response:
    assert isinstance(problem, Problem)
    body = json.dumps({"problem": views.shown(problem)})
    return Response(body, problem.status, media_type="application/json")
