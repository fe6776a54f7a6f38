"""Accuracy of attribution, as Markdown tables.

Usage: accuracy.py [methods] [pan]; by default, all.
"""

import sys
import tempfile
from statistics import mean

import numpy as np
import sklearn_baseline
from corpora import SUITES, by_author, data_folder, print_table, read_pairs, suite_paths

import whosehand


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
    closed = whosehand.attribute(federalist / "known", federalist / "disputed", closed_set=True)
    named, if_closed = (
        sum(r.author == "Madison" for r in own) for own in (results, closed.results)
    )
    verdicts = f"attributed {named}, and {if_closed} with `--closed-set`"
    rows.append(["federalist", f"Madison first for {first} of {len(results)}; {verdicts}"])
    print_table(["Corpus", "Result"], rows)


if __name__ == "__main__":
    tables = {f.__name__: f for f in (methods, pan)}
    for table in sys.argv[1:] or tables:
        tables[table]()
