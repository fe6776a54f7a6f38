"""The commands, and their positional arguments. Each is the function of the same name."""

from typing import NamedTuple


class Argument(NamedTuple):
    name: str
    metavar: str
    """It ends in "..." if there may be several."""
    meaning: str


class Command(NamedTuple):
    purpose: str
    page: str
    """Of the manual."""
    arguments: tuple[Argument, ...] = ()


_KNOWN = Argument(
    "known", "KNOWN", "texts of known authors: a folder, a quoted glob, a table or a zip"
)
_MODEL = _KNOWN._replace(meaning=f"{_KNOWN.meaning}; or a model")
_QUESTIONED = Argument("questioned", "QUESTIONED...", "the texts in question; - is standard input")
_TEXT = Argument("text", "TEXT", "one long text")
_TEXTS = Argument("texts", "TEXT...", "files, folders, globs or tables")
_CORPUS = Argument("corpus", "CORPUS...", "a folder, files, a glob, a table or a zip")
_DATASET = Argument("dataset", "DATASET", "a folder in one of PAN's formats")
_PAPER = (
    Argument("paper", "PAPER", "cng or positional"),
    Argument("corpus", "CORPUS", "for cng, a clone of Serbian-Frontal-10; else any corpus"),
)

COMMANDS = {
    "attribute": Command(
        "Which of these authors wrote it, if any?", "guides/disputed-work", (_MODEL, _QUESTIONED)
    ),
    "verify": Command(
        "Did this author write it?", "guides/anonymous-message", (_MODEL, _QUESTIONED)
    ),
    "link": Command("Which of these accounts are one person?", "guides/accounts", (_CORPUS,)),
    "evaluate": Command("How well does a method do on my material?", "guides/benchmark", (_KNOWN,)),
    "grid": Command("Which n, L and culling work?", "guides/benchmark", (_KNOWN,)),
    "train": Command("Save a model, to give as KNOWN later.", "reference/model-format", (_KNOWN,)),
    "profile": Command("The most frequent n-grams of texts.", "methods/scorers", (_TEXTS,)),
    "compare": Command("The distances between texts, up to 5,000.", "methods/scorers", (_TEXTS,)),
    "check": Command(
        "What was read, and what would bias a result?", "reference/checks", (_CORPUS,)
    ),
    "clean": Command("Write cleaned copies of a corpus.", "reference/cleaning", (_CORPUS,)),
    "explore": Command("How do these texts group?", "methods/analyses", (_CORPUS,)),
    "rolling": Command("Who wrote which part?", "guides/collaboration", (_MODEL, _TEXT)),
    "robustness": Command(
        "Does the answer hold across methods and settings?",
        "methods/analyses",
        (_KNOWN, _QUESTIONED),
    ),
    "pan": Command("Answer a PAN task in its own format.", "reference/pan", (_DATASET,)),
    "reproduce": Command("Print a paper's tables.", "methods/papers", _PAPER),
    "serve": Command("Open the local web page.", "reference/web"),
    "demo": Command("A first run, on the bundled sample.", "guides/disputed-work"),
}
