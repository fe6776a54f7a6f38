"""From a question to its result, its report, and the command that gives the same."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import whosehand
from whosehand.api.model import Model
from whosehand.corpus import Finding
from whosehand.options import OPTIONS
from whosehand.options.kinds import WORDS
from whosehand.present.blocks import Chart
from whosehand.progress import track
from whosehand.report.public import charts_of, report_html
from whosehand.results.base import Result
from whosehand.web.arguments import Argument
from whosehand.web.messages import report_in_page_words
from whosehand.web.models import Models, for_verifying
from whosehand.web.problems import beside
from whosehand.web.questions import Question
from whosehand.web.worker import interruptibly

_SAMPLE_NOTE = (
    "For the sample, first run 'whosehand demo --copy-to sample', and work in that folder."
)


@dataclass(frozen=True)
class Asking:
    """All that an answer needs, apart from the case, which may change meanwhile."""

    question: Question
    options: dict[str, Any]
    arguments: dict[str, Argument]
    saved: tuple[str, Model] | None
    """The name of a saved model that stands for the known texts, and the model."""
    pasted: dict[str, bytes]
    left_out: Sequence[Finding]
    """The faults of the bad files."""
    checks: Sequence[Finding]
    is_sample: bool
    basis: object


@dataclass(frozen=True)
class Answer:
    result: Result
    report: str
    charts: dict[str, Chart]
    notes: list[str]
    """What the user must do before the command works."""
    files: dict[str, bytes]
    """The command's inputs that exist only on the page."""
    left_out: Sequence[Finding]
    model: str
    """Its key among the case's models."""
    doubts: int
    """How many warnings of the check on the known texts the report does not repeat."""
    basis: object


def answer(asking: Asking, models: Models) -> Answer:
    result, model = _result(asking, models)
    result = _as_commanded(result, asking)
    files, notes = {}, [_SAMPLE_NOTE] if asking.is_sample else []
    for shelf, argument in asking.arguments.items():
        for name in argument.words:
            if argument.table is not None:
                files[name] = argument.table
                notes.append(f"{name} holds the {shelf} texts as this page lists them.")
            elif name in asking.pasted:
                files[name] = asking.pasted[name]
                notes.append(f"{name} is the text that you pasted.")
    for option, name in _word_lists(asking).items():
        files[name] = "\n".join([*asking.options[option], ""]).encode("utf-8", "replace")
        notes.append(f"{name} holds the words that you listed.")
    (report,) = map(report_html, track([_owning_up(result, asking)], "Drawing the charts", 0))
    documents = (d for argument in asking.arguments.values() for d in argument.corpus.documents)
    report = report_in_page_words(report, [words for d in documents for words in (d.id, d.text)])
    charts = charts_of(result)
    reported = {finding.code for finding in result.findings}
    doubts = sum(f.severity != "note" and f.code not in reported for f in asking.checks)
    return Answer(
        result, report, charts, notes, files, asking.left_out, model, doubts, asking.basis
    )


def _result(asking: Asking, models: Models) -> tuple[Result, str]:
    """The result, and the key of the model that was trained for it."""
    question, options, arguments = asking.question, dict(asking.options), asking.arguments
    function = getattr(whosehand, question.command)
    if "reference" in arguments:
        options["reference"] = arguments["reference"].corpus
    asked = [arguments["questioned"].corpus] if "questioned" in arguments else []
    key, model, rest = "", asking.saved[1] if asking.saved else None, options
    # A model for attribution holds no reference texts.
    needs_texts = "reference" in options and question.task == "attribute"
    if model is None and question.takes_model and not needs_texts:
        key, rest = models.train(arguments["known"].corpus, question.task, options)
        model = models.get(key)
        if model and question.command == "verify":
            model = for_verifying(model, asked[0])
    if model is None:
        with beside("known"):
            return interruptibly(function, arguments["known"].corpus, *asked, **options), key
    with beside("questioned"):
        return interruptibly(function, model, *asked, **rest), key


def _as_commanded(result: Result, asking: Asking) -> Result:
    """Name the user's files in the record of the run, in place of texts given in memory."""
    words = {name: tuple(argument.words) for name, argument in asking.arguments.items()}
    known = (asking.saved[0],) if asking.saved else words["known"]
    options = {**result.run.options, **_word_lists(asking)}
    if "reference" in words:
        options["reference"] = words["reference"]
    arguments = known + words.get("questioned", ())
    return replace(result, run=replace(result.run, arguments=arguments, options=options))


def _word_lists(asking: Asking) -> dict[str, str]:
    """The options that were given as words, and the file that the command names for each."""
    return {
        o.name: f"{o.name}.txt" for o in OPTIONS if o.kind is WORDS and o.name in asking.options
    }


def _owning_up(result: Result, asking: Asking) -> Result:
    """Whoever reads the report should know what the page did between the files and the texts."""
    findings, inputs = [*asking.left_out], [*result.run.inputs]
    for shelf, argument in asking.arguments.items():
        if argument.table is not None:
            message = f"The {shelf} texts were chosen and labelled on whosehand's page."
            remedy = f"Keep {argument.words[0]}, which records them, with this report."
            findings.append(Finding("labels_from_page", "note", message, remedy))
            inputs += argument.origins
    run = replace(result.run, inputs=tuple(dict.fromkeys(inputs)))
    return replace(result, findings=tuple(dict.fromkeys([*findings, *result.findings])), run=run)
