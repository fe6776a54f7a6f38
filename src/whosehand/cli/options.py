"""Every argument of every command, defined once. After a colon, a key names a variant."""

from argparse import ArgumentTypeError
from typing import Any

from whosehand.results.wording import odds_in

_MOST_LISTED = 1000


def _numbers(text: str) -> list[int]:
    """Parse "3,5,7" or "1-8"."""
    numbers: list[int] = []
    for part in text.split(","):
        first, dash, last = part.replace("..", "-").strip().partition("-")
        last = last if dash else first
        if not (
            first.isdecimal() and last.isdecimal() and 0 <= int(last) - int(first) < _MOST_LISTED
        ):
            raise ArgumentTypeError(f"{text!r} is not a list of numbers such as 3,5,7 or 1-8")
        numbers += range(int(first), int(last) + 1)
    return numbers


def _odds(text: str) -> float:
    if (odds := odds_in(text)) is None:
        raise ArgumentTypeError(f"{text!r} is not odds such as 0.01 or 1:100")
    return odds


def _switch(purpose: str) -> dict[str, Any]:
    return {"action": "store_true", "help": purpose}


def _value(metavar: str, purpose: str, **more: Any) -> dict[str, Any]:
    return {"metavar": metavar, "help": purpose, **more}


def _corpus(metavar: str, purpose: str) -> dict[str, Any]:
    return _value(metavar, f"{purpose} (may be repeated)", action="append")


POSITIONALS: dict[str, dict[str, Any]] = {
    "known": _value("KNOWN", "texts of known authors: a folder, a quoted glob, a table or a zip"),
    "questioned": _value("QUESTIONED", "the texts in question; - is standard input", nargs="+"),
    "text": _value("TEXT", "one long text"),
    "paper": {"choices": ("cng", "positional"), "metavar": "PAPER", "help": "cng or positional"},
    "corpus:one": _value("CORPUS", "for cng, a clone of Serbian-Frontal-10; else any corpus"),
    "dataset": _value("DATASET", "a folder in one of PAN's formats"),
    "texts": _value("TEXT", "files, folders, globs or tables", nargs="+"),
    "corpus": _value("CORPUS", "a folder, files, a glob, a table or a zip", nargs="+"),
}

OPTIONS: dict[str, dict[str, Any]] = {
    "method": _value(
        "NAME",
        "to attribute: auto (default), cng, cng-vote or delta; "
        "to verify: auto (default), threshold or impostors",
    ),
    "n": _value("N", "the length of the n-grams", type=int),
    "L": _value("L", "how many of the most frequent n-grams to keep", type=int),
    "n:list": _value("N,N,...", "the n-gram lengths to try, such as 3,5 or 1-8", type=_numbers),
    "L:list": _value("L,L,...", "the profile lengths to try", type=_numbers),
    "unit": _value("UNIT", "what n-grams are made of: byte, char or word"),
    "position": _value(
        "WHERE", "any (the whole text), or within words: initial, medial, final or word"
    ),
    "position:list": _value("WHERE", "as elsewhere; to verify, a list such as initial,final"),
    "distance": _value(
        "NAME", "cng, cng-union, euclidean or bennett; for delta: cosine, burrows or eder"
    ),
    "topic_masked": _switch("hide content words, where subject matter could mislead"),
    "closed_set": _switch("assume that the true author is among the candidates"),
    "calibrate": _switch("give probabilities with cng, cng-vote or delta"),
    "explain": _switch("show the features that favour the best candidate"),
    "top": _value("K", "how many of the most alike authors to list for each text", type=int),
    "reference": _corpus("CORPUS", "texts by other people"),
    "task": {"choices": ("attribute", "verify"), "help": "by default, what the method is for"},
    "author": _value("NAME", "verify only this one of the known authors"),
    "pairs": _value(
        "PAIRS", "calibrate verification on a PAN dataset or a table of labelled pairs"
    ),
    "threshold_from": _corpus("CORPUS", "labelled texts that set each author's threshold"),
    "prior_odds": _value(
        "ODDS", "the odds that the author wrote it, such as 0.01 or 1:100 (default 1)", type=_odds
    ),
    "train": _value("DATASET", "labelled verification problems, as reference and calibration"),
    "test": _corpus("CORPUS", "labelled texts to test on, in place of held-out known works"),
    "no_curves": _switch("skip accuracy against the amounts of questioned and known text"),
    "by_authors": _switch("also give the grid for the first 2, 3, ... authors alone"),
    "groups": _value("K", "cut the tree into this many groups", type=int),
    "zeta": _value("AUTHOR", "the two authors to contrast with Craig's Zeta", nargs=2),
    "export": _value("DIR", "write the distances, trees, Gephi edges and stylo's table here"),
    "window": _value("CHARACTERS", "the length of each window", type=int),
    "step": _value("CHARACTERS", "how far each window moves on", type=int),
    "port": _value("P", "the port to listen on (default: a free one)", type=int),
    "no_browser": _switch("print the address without opening it"),
    "copy_to": _value("DIR", "also copy the sample here, to try other commands on"),
    "output:model": _value("MODEL", "the file to write, such as authors.whm", required=True),
    "output:folder": _value("DIR", "the folder to write to", required=True),
    "encoding": _value("NAME", "the encoding of the files, if it is not detected rightly"),
    "author_column": _value("NAME", "a table's column of authors"),
    "text_column": _value("NAME", "a table's column of texts or paths"),
    "id_column": _value("NAME", "a table's column of document names"),
    "work_column": _value("NAME", "a table's column that groups the chapters of one work"),
    "label_pattern": _value("REGEX", "a pattern whose group finds the author in a file's name"),
    "clean": _value("STEPS", "cleaning steps or presets, separated by commas, such as paper"),
    "remove": _value("REGEX", "remove what matches (may be repeated)", action="append"),
    "jobs": _value("N", "how many cores to use (default: all)", type=int),
    "scheduler": _value("ADDRESS", "run on this Dask cluster, sending it the texts"),
    "format": {"choices": ("table", "json", "csv"), "help": "the form of the output"},
    "report": _value("FILE.html", "also write a self-contained report"),
    "charts": _value("DIR", "also save each chart as a file in this folder"),
    "chart_format": {"choices": ("svg", "png", "pdf"), "help": "the form of --charts (svg)"},
}
