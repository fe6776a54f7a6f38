"""Calling a command's function, and printing its result."""

import json
import shutil
import sys
import textwrap
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import whosehand
from whosehand.cli.asides import print_aside, progress_bar
from whosehand.errors import OptionError
from whosehand.files import REPORT, refuse_loss
from whosehand.options import options_of
from whosehand.parallel import map_in_forks
from whosehand.present.findings import leading
from whosehand.results.base import Result
from whosehand.wording import printable
lazy from whosehand.storage.container import is_model_file

_CORPUS_ARGUMENTS = {"questioned", "texts", "corpus", "reference", "test", "threshold_from"}
_FINDINGS_OF_A_KIND = 5
_LIGHTER = 10


def execute(command: str, arguments: dict[str, Any]) -> bool:
    """Whether every text was answered."""
    form = arguments.pop("format", "table")
    with progress_bar():
        result = _result(command, arguments)
    if result is None:
        return True
    errors = [finding for finding in result.findings if finding.severity == "error"]
    shown = dict.fromkeys([*errors, *leading(result.findings, _FINDINGS_OF_A_KIND)])
    for finding in shown:
        print_aside(f"{finding.severity}: {printable(str(finding))}")
    if len(shown) < len(result.findings):
        print_aside(f"note: --format json lists all {len(result.findings):,} findings.")
    _print_result(result, form)
    return not errors


def _result(command: str, arguments: dict[str, Any]) -> Result | None:
    report, folder, form = (arguments.pop(n, None) for n in ("report", "charts", "chart_format"))
    if form and not folder:
        raise OptionError("--chart-format would be ignored. Add --charts DIR.", "chart_format")
    if report is not None:
        refuse_loss(report, REPORT)
    explained_for_report = (report or folder) and _can_explain(command, arguments)
    if explained_for_report:
        arguments["explain"] = True
    for name in arguments.keys() & _CORPUS_ARGUMENTS:
        # The library takes a list of plain strings for texts.
        words = arguments[name]
        arguments[name] = list(map(Path, words)) if isinstance(words, list) else words
    answer = getattr(whosehand, command)(**arguments)
    result: Result = answer.describe() if command == "train" else answer
    if report is not None:
        whosehand.write_report(result, report)
    if folder is not None:
        whosehand.save_charts(result, folder, form or "svg")
    for written in filter(None, (report, folder)):
        print_aside(f"Wrote {printable(written)}")
    return _without_explanations(result) if explained_for_report else result


def _can_explain(command: str, arguments: dict[str, Any]) -> bool:
    """Whether a report could hold more than was asked for."""
    if "explain" in arguments or "explain" not in options_of(command):
        return False
    return command != "verify" or not is_model_file(arguments["known"])


def _without_explanations(result: Result) -> Result:
    name = "pairs" if result.run.command == "link" else "results"
    answers = (replace(a, explanation=None) if a.explanation else a for a in getattr(result, name))
    findings = (finding for finding in result.findings if finding.code != "explained")
    changes: dict[str, Any] = {name: tuple(answers), "findings": tuple(findings)}
    return replace(result, **changes)


def _print_result(result: Result, form: str) -> None:
    if form == "json":
        print(_json(result.to_dict()))
    elif form == "csv":
        sys.stdout.write(result.to_csv())
    else:
        tables = [table.to_text() for table in result.tables()]
        print("\n\n".join([*tables, *map(_wrapped, result.summary())]))


def _json(values: dict[str, Any]) -> str:
    """As `json.dumps` writes it. Floats are slow to spell, so many answers are shared out."""
    dumps, parts = partial(json.dumps, check_circular=False), []
    for name, value in values.items():
        if name == "results" and isinstance(value, list) and value:
            answers = map_in_forks(dumps, value, len(value) * len(dumps(value[0])) // _LIGHTER)
            parts.append(f'"results": [{", ".join(answers)}]')
        else:
            parts.append(dumps({name: value})[1:-1])
    return f"{{{', '.join(parts)}}}"


def _wrapped(sentence: str) -> str:
    if not sys.stdout.isatty():
        return printable(sentence)
    width = min(shutil.get_terminal_size().columns, 100)
    return textwrap.fill(printable(sentence), width, break_long_words=False, break_on_hyphens=False)
