"""From a question to its result, its report, and the command that gives the same."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import whosehand
from whosehand.corpus import Corpus, Finding
from whosehand.progress import track
from whosehand.reading import read_corpus
from whosehand.report.public import report_html
from whosehand.results.base import Result
from whosehand.web import settings
from whosehand.web.models import for_verifying
from whosehand.web.problems import Problem, beside
from whosehand.web.shelves import free_name
from whosehand.web.worker import interruptibly

if TYPE_CHECKING:
    from whosehand.web.cases import Case

_SAMPLE_NOTE = (
    "For the sample, first run 'whosehand demo --copy-to sample', and work in that folder."
)


@dataclass(frozen=True)
class Answer:
    number: int
    result: Result
    report: str
    notes: list[str]
    """What the user must do before the command works."""
    files: dict[str, bytes]
    """The command's inputs that exist only on the page."""
    is_corrected: bool
    model: str
    """Its key among the case's models."""
    doubts: int
    """How many warnings of the check on the known texts the report does not repeat."""
    texts: object
    """The state of the case's texts when it was asked."""


def answer(case: Case, form: settings.Form, number: int) -> Answer:
    question, reading = settings.question_of(form), settings.reading_options(form)
    options = settings.analysis_options(form) | reading | settings.cleaning_options(form)
    with beside("known"):
        known = case.known.argument("any" if question.task == "explore" else "known", reading)
    words, notes, shelves = [known.word], list(known.notes), []
    files = {} if known.table is None else {known.word: known.table}
    if question.task == "verify" and case.reference.entries:
        options["reference"] = case.reference.require_corpus()
        shelves.append(case.reference)
    if question.command in ("evaluate", "explore"):
        task = {"task": "verify"} if question.task == "verify" else {}
        function, model = getattr(whosehand, question.command), ""
        with beside("known"):
            result = interruptibly(function, known.corpus, **options, **task)
    else:
        asked, pasted = _questioned(case, form.get("pasted", ""), reading)
        words += [*case.questioned.arguments(), *pasted]
        notes += [f"{name} is the text that you pasted. Save it there." for name in pasted]
        files |= pasted
        shelves.append(case.questioned)
        result, model = _ask(case, question, known.corpus, asked, options)
    notes += [note for shelf in shelves for note in shelf.notes()]
    if any(shelf.is_sample for shelf in (case.known, *shelves)):
        notes.insert(0, _SAMPLE_NOTE)
    result = _as_commanded(result, words, case.reference.arguments())
    reported = result if known.table is None else _owning_up(result, known.word)
    (report,) = map(report_html, track([reported], "Drawing the charts", 0))
    reported_codes = {finding.code for finding in result.findings}
    checks = case.known.checked.findings if case.known.checked else ()
    doubts = sum(f.severity != "note" and f.code not in reported_codes for f in checks)
    return Answer(
        number, result, report, notes, files, bool(known.table), model, doubts, case.texts
    )


def _questioned(case: Case, text: str, reading: dict[str, Any]) -> tuple[Corpus, dict[str, bytes]]:
    """The questioned files and the pasted text together, and the pasted text as a file."""
    shelf = case.questioned
    if not text.strip():
        if not shelf.entries:
            raise Problem(shelf.name, "Paste or add the questioned text first.")
        return shelf.require_corpus(), {}
    added = shelf.require_corpus() if shelf.entries else Corpus(())
    path = Path(free_name("Pasted text.txt", shelf.entries))
    # The byte order mark exempts it from an encoding that is meant for the files.
    data = text.encode("utf-8-sig" if "encoding" in reading else "utf-8", "replace")
    (case.folder / path).write_bytes(data)
    with beside(shelf.name):
        pasted = read_corpus(path, role="questioned", confine_to=case.folder, **reading)
    both = Corpus(
        added.documents + pasted.documents,
        added.findings + pasted.findings,
        added.sources + pasted.sources,
    )
    return both, {path.name: data}


def _ask(
    case: Case, question: settings.Question, known: Corpus, asked: Corpus, options: dict[str, Any]
) -> tuple[Result, str]:
    if question.command == "rolling" and len(asked.documents) > 1:
        message = f"This question takes one long text, not {len(asked.documents):,}."
        raise Problem("questioned", f"{message} Remove the others, or join them in one file.")
    if question.command == "attribute":
        options["explain"] = True
    versions = case.known.version, "reference" in options and case.reference.version
    key, rest = case.models.train(known, question.task, options, versions)
    model = case.models.get(key)
    if model and question.command == "verify":
        model = for_verifying(model, asked)
    function = getattr(whosehand, question.command)
    if model is None:
        with beside("known"):
            return interruptibly(function, known, asked, **options), key
    with beside("questioned"):
        return interruptibly(function, model, asked, **rest), key


def _as_commanded(result: Result, arguments: list[str], reference: list[str]) -> Result:
    """Name the user's files in the record of the run, in place of texts given in memory."""
    options = dict(result.run.options)
    if "reference" in options:
        options["reference"] = tuple(reference)
    return replace(result, run=replace(result.run, arguments=tuple(arguments), options=options))


def _owning_up(result: Result, table: str) -> Result:
    """Whoever reads the report should know that the labels are not those of the files alone."""
    message = f"The known texts were chosen and labelled on whosehand's page, as {table} records."
    note = Finding("labels_from_page", "note", message, "Keep that file with this report.")
    return replace(result, findings=(note, *result.findings))
