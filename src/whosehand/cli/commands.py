"""Which arguments each command takes. Each is a parameter of the function of the same name."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Command:
    purpose: str
    arguments: str
    """Names from `cli.options`, separated by spaces."""
    groups: tuple[str, ...] = ()
    """Names of the groups of options that it shares with other commands."""


GROUPS = {
    "method": "method n L unit position distance topic_masked",
    "n-grams": "n L unit position",
    "reading": "encoding author_column text_column id_column work_column label_pattern",
    "cleaning": "clean remove",
    "running": "jobs scheduler",
    "output": "format report charts chart_format",
}

_CORPUS = ("reading", "cleaning")
_ANALYSIS = ("output", *_CORPUS, "running")

COMMANDS = {
    "attribute": Command(
        "Which of these authors wrote it, if any?",
        "known questioned closed_set explain calibrate top reference",
        ("method", *_ANALYSIS),
    ),
    "verify": Command(
        "Did this author write it?",
        "known questioned author reference pairs threshold_from prior_odds top",
        ("method", *_ANALYSIS),
    ),
    "evaluate": Command(
        "How well does a method do on my material?",
        "known test task closed_set calibrate no_curves reference author pairs threshold_from",
        ("method", *_ANALYSIS),
    ),
    "grid": Command(
        "Which n and L work?",
        "known test task position:list n:list L:list by_authors method unit distance reference "
        "author threshold_from",
        _ANALYSIS,
    ),
    "train": Command(
        "Save a model, to give as KNOWN later.",
        "known output:model task calibrate reference author pairs threshold_from format",
        ("method", *_CORPUS, "running"),
    ),
    "profile": Command("The most frequent n-grams of texts.", "texts", ("n-grams", *_ANALYSIS)),
    "compare": Command(
        "The distances between texts.", "texts distance reference", ("n-grams", *_ANALYSIS)
    ),
    "check": Command(
        "What was read, and what would bias a result?", "corpus", ("output", *_CORPUS)
    ),
    "clean": Command("Write cleaned copies of a corpus.", "corpus output:folder format", _CORPUS),
    "explore": Command(
        "How do these texts group?",
        "corpus distance groups zeta export",
        ("n-grams", *_ANALYSIS),
    ),
    "rolling": Command(
        "Who wrote which part?",
        "known text window step closed_set calibrate",
        ("method", *_ANALYSIS),
    ),
    "pan": Command(
        "Answer a PAN task in its own format.",
        "dataset output:folder train closed_set encoding format",
        ("running",),
    ),
    "reproduce": Command("Print a paper's tables.", "paper corpus:one format", ("running",)),
    "serve": Command("Open the local web page.", "port no_browser"),
    "demo": Command("A first run, on the bundled sample.", "copy_to", ("output",)),
}
