"""A case as HTML: the whole page, and the parts of it that change."""

from __future__ import annotations

import json
import re
import shlex
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jinja2 import Environment

from whosehand.corpus import Finding
from whosehand.present import view_of
from whosehand.present.blocks import leading
from whosehand.present.colours import Colours
from whosehand.present.templating import templates_in
from whosehand.version import __version__
from whosehand.web import settings, uploads
from whosehand.web.problems import Problem
from whosehand.wording import counted, printable, shared_folder

if TYPE_CHECKING:
    from whosehand.web.cases import Case

_MOST_ROWS = 500
_MOST_LINES = 8
_FINDINGS_OF_A_KIND = 5


def page(case: Case) -> bytes:
    template = _environment().get_template("page.html")
    html = template.render(form=case.form, settings=settings, uploads=uploads, version=__version__)
    return html.encode("utf-8", "replace")


def parts(case: Case) -> dict[str, str]:
    """The HTML within each element that shows the case, by the element's id."""
    macros: Any = _environment().get_template("parts.html").module
    known, answers = case.known, list(case.answers.values())
    authors = known.checked.authors if known.checked else ()
    documents = known.corpus.documents if known.corpus else ()
    # By the labels as read, so that a row stays in its place while it is corrected.
    unlabelled_first = sorted(documents, key=lambda document: document.author is not None)
    rows = [(known.key(d.id), known.author_of(d), len(d.text)) for d in unlabelled_first]
    folder = shared_folder([key for key, _, _ in rows])
    colours = Colours(row.author for row in authors)
    return {
        "known-part": macros.known(known, authors, colours, rows, folder),
        "questioned-part": macros.shelf(case.questioned),
        "reference-part": macros.shelf(case.reference),
        "author-part": macros.author_options([row.author for row in authors if row.author]),
        "answer-part": macros.answer(answers[-1], case.models) if answers else "",
        "stale-part": macros.stale() if answers and answers[-1].texts != case.texts else "",
    }


def state(case: Case, is_first: bool) -> dict[str, Any]:
    """A page that has just been loaded needs the parts even while work goes on."""
    if case.worker.is_busy:
        label, done, total = case.worker.progress
        label = "Stopping" if case.worker.is_cancelling else label
        progress = {"busy": True, "label": label, "done": done, "total": total}
        return progress | ({"parts": case.parts} if is_first else {})
    return {
        "busy": False,
        "parts": case.parts,
        "problem": case.problem and shown(case.problem),
        "cancelled": case.was_cancelled,
    }


def shown(problem: Problem) -> dict[str, str]:
    return {"place": problem.place, "message": _lines(str(problem))}


@cache
def _environment() -> Environment:
    environment = templates_in(Path(__file__).with_name("templates"))
    environment.globals["most_rows"] = _MOST_ROWS
    environment.filters |= {
        "inert": printable,
        "view": view_of,
        "lines": _lines,
        "counted": counted,
        "json": json.dumps,
        "hash": lambda name: sha256(ascii(name).encode()).hexdigest()[:12],
        "words": lambda command: map(shlex.quote, shlex.split(command)),
        "leading": lambda findings: leading(findings, _FINDINGS_OF_A_KIND),
        "cleaning_steps": _cleaning_steps,
    }
    return environment


def _lines(message: str) -> str:
    """A message that may list hundreds of files, and that ends with the remedy."""
    lines = settings.in_page_words(message).split("\n")
    if len(lines) > _MOST_LINES + 2:
        lines[_MOST_LINES:-1] = [f"  … and {len(lines) - _MOST_LINES - 1:,} more lines."]
    return "\n".join(map(printable, lines))


def _cleaning_steps(finding: Finding) -> list[settings.Setting]:
    """The steps that a finding's remedy asks for."""
    named = re.search(r"--clean ([\w,-]+)", finding.remedy)
    names = [f"clean:{step}" for step in named[1].split(",")] if named else []
    return [setting for setting in settings.CLEANING_SETTINGS if setting.name in names]
