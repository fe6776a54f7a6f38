"""The entry point."""

import gc
import io
import os
import sys
from pathlib import Path
from typing import Any, NoReturn

import whosehand
from whosehand.cli.output import print_aside, print_error, print_result, progress_bar
from whosehand.cli.parser import parse
from whosehand.errors import OptionError, WhosehandError
from whosehand.files import REPORT, refuse_loss
from whosehand.options import options_of
from whosehand.results.base import Result
from whosehand.wording import printable

BAD_INPUT = 2
INTERRUPTED = 130
CORPUS_ARGUMENTS = {"questioned", "texts", "corpus", "reference", "test", "threshold_from"}


def run() -> NoReturn:
    # Tasks use the cores, and an idle pool of BLAS threads would only slow the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(200_000)  # results are many small objects, with no cycles to collect
    # A file that took the number of a closed stream would receive what libraries write to it.
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass
    os.close(spare)
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed, or under pythonw
            setattr(sys, name, io.StringIO())
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        status = main(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:
        os._exit(0)
    except OSError as error:
        print_error(f"Cannot write the output: {error.strerror}. Check where it is sent.")
        os._exit(BAD_INPUT)
    except KeyboardInterrupt:
        print_error("Interrupted.")
        os._exit(INTERRUPTED)  # without waiting for the tasks under way
    gc.freeze()  # nor is there any point in looking for them on the way out
    sys.exit(status)


def main(words: list[str]) -> int:
    try:
        command, arguments = parse(words)
        form = arguments.pop("format", "table")
        with progress_bar():
            result = _result(command, arguments)
    except WhosehandError as error:
        print_error(str(error))
        return BAD_INPUT
    except MemoryError:
        print_error("There is not enough memory. Try --jobs 1, or fewer texts at once.")
        return BAD_INPUT
    if result is None:
        return 0
    print_result(result, form)
    return BAD_INPUT if any(finding.severity == "error" for finding in result.findings) else 0


def _result(command: str, arguments: dict[str, Any]) -> Result | None:
    report, folder, form = (arguments.pop(n, None) for n in ("report", "charts", "chart_format"))
    if form and not folder:
        raise OptionError("--chart-format would be ignored. Add --charts DIR.", "chart_format")
    if report is not None:
        refuse_loss(report, REPORT)
    explained_for_report = (report or folder) and _can_explain(command, arguments)
    if explained_for_report:
        arguments["explain"] = True
    for name in arguments.keys() & CORPUS_ARGUMENTS:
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
    return answer.without_explanations() if explained_for_report else result


def _can_explain(command: str, arguments: dict[str, Any]) -> bool:
    """Whether a report could hold more than was asked for."""
    if "explain" in arguments or "explain" not in options_of(command):
        return False
    from whosehand.storage.container import is_model_file

    return command != "verify" or not is_model_file(arguments["known"])
