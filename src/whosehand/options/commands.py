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
        "Which of these authors wrote it, if any?", "results", (_MODEL, _QUESTIONED)
    ),
    "verify": Command("Did this author write it?", "verification", (_MODEL, _QUESTIONED)),
    "link": Command("Which of these accounts are one person?", "linking", (_CORPUS,)),
    "evaluate": Command("How well does a method do on my material?", "methods", (_KNOWN,)),
    "grid": Command("Which n, L and culling work?", "methods", (_KNOWN,)),
    "train": Command("Save a model, to give as KNOWN later.", "model-format", (_KNOWN,)),
    "profile": Command("The most frequent n-grams of texts.", "methods", (_TEXTS,)),
    "compare": Command("The distances between texts, up to 5,000.", "methods", (_TEXTS,)),
    "check": Command("What was read, and what would bias a result?", "checks", (_CORPUS,)),
    "clean": Command("Write cleaned copies of a corpus.", "cleaning", (_CORPUS,)),
    "explore": Command("How do these texts group?", "exploring", (_CORPUS,)),
    "rolling": Command("Who wrote which part?", "exploring", (_MODEL, _TEXT)),
    "robustness": Command(
        "Does the answer hold across methods and settings?", "exploring", (_KNOWN, _QUESTIONED)
    ),
    "pan": Command("Answer a PAN task in its own format.", "pan", (_DATASET,)),
    "reproduce": Command("Print a paper's tables.", "papers", _PAPER),
    "serve": Command("Open the local web page.", "web"),
    "demo": Command("A first run, on the bundled sample.", "tutorial"),
}
