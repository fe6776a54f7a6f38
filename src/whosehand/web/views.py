"""A case as HTML: the whole page, and the parts of it that change."""

import json
import shlex
from collections import Counter
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment

from whosehand.corpus import Finding
from whosehand.errors import WhosehandError
from whosehand.options.table import CHART_FORMATS
from whosehand.present.colours import Colours
from whosehand.present.findings import leading
from whosehand.present.templating import templates_in
from whosehand.version import __version__
from whosehand.web import settings, uploads
from whosehand.web.asking import basis
from whosehand.web.cases import Case
from whosehand.web.claims import claims_by_text
from whosehand.web.listings import KINDS
from whosehand.web.messages import in_page_words
from whosehand.web.problems import Problem
from whosehand.web.questions import QUESTIONS
from whosehand.web.rows import Row
from whosehand.web.runners import Runner
from whosehand.web.shelves import Shelf
from whosehand.wording import counted, listed, printable

_MOST_LINES = 8


class Author(NamedTuple):
    name: str
    texts: int
    works: int
    characters: int


def page(case: Case) -> bytes:
    referring = [context for context, *_ in settings.contexts(lambda q: q.takes_reference)]
    fixed = {"questions": QUESTIONS, "uploads": uploads, "version": __version__}
    return _rendered("page.html", case=case, form=case.form, referring=referring, **fixed)


def text(row: Row) -> bytes:
    return _rendered("text.html", row=row)


def is_new(runner: Runner, seen: str | None) -> bool:
    """Whether the case can be drawn, and differs from the revision that the page has seen."""
    return not runner.editing.is_busy and seen != str(runner.revision)


def state(runner: Runner, seen: str | None) -> dict[str, Any]:
    is_busy, revision = runner.is_busy, runner.revision
    worker = runner.editing if runner.editing.is_busy else runner.answering
    label, done, total = worker.progress
    label = "Stopping" if worker.is_cancelling else label
    state = {"busy": is_busy, "label": label, "done": done, "total": total}
    if not is_new(runner, seen):
        return state
    return state | {
        "revision": revision,
        "parts": _parts(runner.case),
        "model": bool(runner.case.known.model),
        "problem": runner.problem and shown(runner.problem),
        "cancelled": runner.was_cancelled,
    }


def shown(problem: Problem) -> dict[str, Any]:
    return {"place": problem.place, "message": _lines(str(problem)), "note": problem.is_note}


def _parts(case: Case) -> dict[str, str]:
    """The HTML within each element that shows the case, by the element's id."""
    shelves: Any = _environment().get_template("shelves.html").module
    macros: Any = _environment().get_template("answer.html").module
    number, answer = max(case.answers.items(), default=(0, None))
    question = QUESTIONS.get(case.form.get("question", ""))
    claims = claims_by_text(case) if question and question.checks_claims else None
    parts = {f"{name}-part": shelves.shelf(case, one, claims) for name, one in case.shelves.items()}
    for name in settings.NAMING_AUTHORS:
        chosen = case.known.heir(case.form.get(name, ""))
        parts[f"set-{name}"] = shelves.author_options(name, case.known.names, chosen)
    return parts | {
        "answer-part": macros.answer(number, answer, case.models) if answer else "",
        "stale-part": macros.stale() if answer and _is_stale(case, answer.basis) else "",
    }


def _is_stale(case: Case, then: object) -> bool:
    try:
        return basis(case, case.form) != then
    except WhosehandError:
        return True


def _rendered(template: str, **values: Any) -> bytes:
    return _environment().get_template(template).render(**values).encode("utf-8", "replace")


@cache
def _environment() -> Environment:
    environment = templates_in(Path(__file__).with_name("templates"))
    environment.globals |= {"settings": settings, "kinds": KINDS, "forms": CHART_FORMATS}
    environment.filters |= {
        "inert": printable,
        "lines": _lines,
        "counted": counted,
        "listed": listed,
        "grouped": "{:,}".format,
        "json": json.dumps,
        "hash": lambda name: sha256(ascii(name).encode()).hexdigest()[:12],
        "words": lambda command: map(shlex.quote, shlex.split(command)),
        "gravest_first": _gravest_first,
        "cleaning_steps": lambda finding: [settings.CLEANING_STEPS[s] for s in finding.cleaning],
        "authors": _authors,
        "colours": Colours,
        "opening": lambda text: " ".join(text[:200].split()),
    }
    return environment


def _authors(shelf: Shelf, case: Case) -> list[Author]:
    """Those that the user's search finds."""
    characters: Counter[str | None] = Counter()
    works = set()
    for row in shelf.used:
        characters[row.author] += len(row.text.document.text)
        works.add((row.author, row.label.work or row.name))
    by_author = Counter(author for author, _ in works)
    names = case.listings[f"{shelf.name}-authors"].found(shelf.names, str)
    return [Author(n, shelf.authors[n], by_author[n], characters[n]) for n in names]


def _gravest_first(findings: list[Finding]) -> list[Finding]:
    """A few of each kind come before the rest of any."""
    return list(dict.fromkeys([*leading(findings, 2), *leading(findings, len(findings))]))


def _lines(message: str) -> str:
    """A message that may list hundreds of files, and that ends with the remedy."""
    lines = in_page_words(message).split("\n")
    if len(lines) > _MOST_LINES + 2:
        lines[_MOST_LINES:-1] = [f"  … and {len(lines) - _MOST_LINES - 1:,} more lines."]
    return "\n".join(map(printable, lines))
