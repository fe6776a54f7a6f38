"""Accuracy and confidence of attribution, as Markdown tables.

Usage: accuracy.py [methods] [confidence] [outsiders] [pan]; by default, all.
"""

import sys
import tempfile
from statistics import mean

import numpy as np
import sklearn_baseline
from corpora import SUITES, by_author, data_folder, print_table, read_pairs, suite_paths

import whosehand
from whosehand.features.letters import lacks_spaces


def suite(name):
    return [read_pairs(path) for path in suite_paths(name)]


def answers(known, questioned, **options):
    result = whosehand.attribute(by_author(known), [text for _, text in questioned], **options)
    return result.results


def right(results, questioned):
    return np.array(
        [r.candidates.authors[:1] == [a] for r, (a, _) in zip(results, questioned, strict=True)]
    )


def accuracy(name, **options):
    known, questioned = suite(name)
    return 100 * right(answers(known, questioned, **options), questioned).mean()


def baseline_accuracy(name):
    known, questioned = suite(name)
    predicted = sklearn_baseline.predict(known, [text for _, text in questioned])
    return 100 * np.mean(predicted == [author for author, _ in questioned])


def row(label, measure):
    figures = [float(measure(name)) for name in SUITES]
    return [label, *figures, mean(figures)]


def methods():
    rows = [
        row("default", accuracy),
        row("`--topic-masked`", lambda s: accuracy(s, topic_masked=True)),
    ]
    rows.append(row("scikit-learn baseline", baseline_accuracy))
    for method in ("cng", "cng-vote", "delta"):
        rows.append(row(f"`{method}`", lambda name, method=method: accuracy(name, method=method)))
    print_table(["Accuracy, %", *SUITES, "Mean"], rows)


def first_words(text):
    """100 words; or, where there are no spaces, the 170 characters that about so many take."""
    return text[:170] if lacks_spaces(text) else " ".join(text.split()[:100])


def first_works(known):
    return [(author, texts[0]) for author, texts in by_author(known).items()]


def confidence():
    conditions = {
        "as they are": lambda known, asked: (known, asked),
        "questioned cut to 100 words": lambda known, asked: (
            known,
            [(a, first_words(t)) for a, t in asked],
        ),
        "one known work each": lambda known, asked: (first_works(known), asked),
    }
    rows = []
    for label, condition in conditions.items():
        measured = []
        for name in SUITES:
            known, questioned = condition(*suite(name))
            results = answers(known, questioned)
            claimed = [r.candidates[0].probability if r.candidates else np.nan for r in results]
            scored = ~np.isnan(claimed)
            measured.append(
                (100 * np.array(claimed)[scored], 100 * right(results, questioned)[scored])
            )
        gaps = [claimed.mean() - correct.mean() for claimed, correct in measured]
        sure = np.concatenate([correct[claimed >= 90] for claimed, correct in measured])
        rows.append(
            [
                label,
                *(mean(float(pair[column].mean()) for pair in measured) for column in (0, 1)),
                float(np.abs(gaps).mean()),
                " ".join(f"{gap:+.0f}" for gap in gaps),
                f"{sure.mean():.1f} of {len(sure):,}",
            ]
        )
    header = ["Suites", "Claimed", "Right", "Mean absolute gap", "Gap by suite", "Right at ≥ 0.9"]
    print_table(header, rows)


def outsiders():
    figures = {}
    for name in SUITES:
        known, questioned = suite(name)
        kept = set(sorted(by_author(known))[::2])
        results = answers([pair for pair in known if pair[0] in kept], questioned)
        inside = np.array([author in kept for author, _ in questioned])
        verdicts = np.array([result.verdict for result in results])
        named, correct = verdicts == "attributed", right(results, questioned)
        figures[name] = {
            "outsiders' texts attributed to someone": named[~inside],
            "outsiders' texts called `none_of_these`": (verdicts == "none_of_these")[~inside],
            "candidates' texts rightly attributed": (named & correct)[inside],
            "candidates' texts wrongly attributed": (named & ~correct)[inside],
            "candidates' texts called `none_of_these`": (verdicts == "none_of_these")[inside],
        }
    rows = [row(k, lambda name, k=k: 100 * figures[name][k].mean()) for k in figures[SUITES[0]]]
    print_table(["Every second author removed, %", *SUITES, "Mean"], rows)


def pan_score(name, closed_set):
    with tempfile.TemporaryDirectory() as folder:
        return whosehand.pan(data_folder() / name, folder, closed_set=closed_set).scores["macro_f1"]


def pan():
    rows = []
    for name, closed in (("pan18", True), ("pan19", False)):
        rows.append([name, f"macro-F1 {pan_score(name, closed):.3f}"])
    federalist = data_folder() / "federalist"
    results = whosehand.attribute(federalist / "known", federalist / "disputed").results
    first = sum(result.candidates[0].author == "Madison" for result in results)
    named = sum(result.author == "Madison" for result in results)
    rows.append(["federalist", f"Madison first for {first} of {len(results)}, attributed {named}"])
    print_table(["Corpus", "Result"], rows)


if __name__ == "__main__":
    tables = {f.__name__: f for f in (methods, confidence, outsiders, pan)}
    for table in sys.argv[1:] or tables:
        tables[table]()
