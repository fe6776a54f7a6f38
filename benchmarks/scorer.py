"""The default scorer at both ends of length, on outsiders, and part by part, as Markdown tables.

Usage: scorer.py [lengths] [rejection] [parts] [panels]; by default, all.
"""

import sys
from dataclasses import replace
from statistics import mean
from unittest.mock import patch

import numpy as np
import sklearn_baseline
from accuracy import accuracy, answers, pan_score, right, row, suite
from cases import first_words
from corpora import SUITES, by_author, print_table, whole_novels

from whosehand.api.own_words import OwnWords
from whosehand.features import vocabulary
from whosehand.features.folding import Folding
from whosehand.scorers import auto, guard, mixture
from whosehand.scorers.ridge import fitting, pieces, regression

SHORT = ("serbian", "english", "arabic", "japanese", "blogs100", "enron")


def lengths():
    def both(known, asked):
        predicted = sklearn_baseline.predict(known, [text for _, text in asked])
        found = right(answers(known, asked), asked), predicted == [author for author, _ in asked]
        return [100 * float(np.mean(own)) for own in found]

    cut = [
        both(known, [(author, first_words(text, 60)) for author, text in asked])
        for known, asked in map(suite, SHORT)
    ]
    rows = [
        ["Cut to 60 words: mean of " + ", ".join(SHORT), *map(mean, zip(*cut, strict=True))],
        ["`spooky`, single sentences", *both(*suite("spooky"))],
        ["`english`, with the known novels whole", *both(whole_novels(), suite("english")[1])],
    ]
    print_table(["Accuracy, %", "Default", "scikit-learn baseline"], rows)


def rejection():
    """Texts whose best score is right, and above the best score of 94% of the outsiders' texts."""

    def share(name, first):
        known, asked = suite(name)
        kept = set(sorted(by_author(known))[first::2])
        results = answers([pair for pair in known if pair[0] in kept], asked)
        best = np.array([r.candidates[0].score if r.candidates else -99 for r in results])
        inside = np.array([author in kept for author, _ in asked])
        high = best > np.percentile(best[~inside], 94)
        return 100 * (high & right(results, asked))[inside].mean()

    figures = row("right, and above the outsiders", lambda n: mean(share(n, f) for f in (0, 1)))
    print_table(["Every second author removed, %", *SUITES, "Mean"], [figures])


def parts():
    """The default method with one part taken out at a time."""
    learn = mixture.Mixture.learned_from

    def without_view(name, view):
        design = getattr(auto, name)
        views = tuple(use for use in design.views if use is not view)
        return patch.object(auto, name, replace(design, views=views))

    def unmodelled(design):
        views = tuple(replace(use, modelled=()) for use in design.views if use.sizes)
        return replace(design, views=views)

    removals = {
        f"the {name.lower()} view `{view.name}`": without_view(name, view)
        for name in ("BLIND", "SURFACE")
        for view in getattr(auto, name).views
    } | {
        "the surface": patch.object(guard.Guard, "applied", lambda _, blind, full: blind),
        "the guard": patch.object(guard.Guard, "applied", lambda _, blind, full: full),
        "folding quirks": patch.object(fitting, "learn_folding", lambda _, way: Folding(way)),
        "language models": patch.multiple(
            auto, BLIND=unmodelled(auto.BLIND), SURFACE=unmodelled(auto.SURFACE)
        ),
        "priors on the weights": patch.object(
            mixture.Mixture, "learned_from", lambda tables, probes, _: learn(tables, probes)
        ),
        "the handicap": patch.object(auto, "TUNING", replace(auto.TUNING, handicap=0)),
        "leaving out others' words": patch.object(OwnWords, "of", lambda _, texts, __: (texts, [])),
        "evenness": patch.object(vocabulary, "_evenness", lambda counts, works: 1),
        "each author's own scale": patch.object(
            regression, "_moments", lambda p, _: (0 * p[0], 1 + 0 * p[0])
        ),
    }
    rows = []
    for label, removal in removals.items():
        with removal:
            rows.append([*row(label, accuracy), 100 * pan_score("pan18", True)])
    print_table(["Accuracy without, %", *SUITES, "Mean", "`pan18` F1"], rows)


def panels():
    """What splitting 1,000 authors into panels costs, against one regression over all."""
    rows = [["in panels (the default)", float(accuracy("blogs1000"))]]
    with patch.multiple(pieces, MOST_BAGS=20_000, MOST_AUTHORS=1000):
        rows.append(["in one regression", float(accuracy("blogs1000"))])
    print_table(["blogs1000", "Accuracy, %"], rows)


if __name__ == "__main__":
    tables = {f.__name__: f for f in (lengths, rejection, parts, panels)}
    for table in sys.argv[1:] or tables:
        tables[table]()
