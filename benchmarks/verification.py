"""The accuracy of verification, its false accusations, and its speed beside LambdaG.

Usage: verification.py PART... [--lambdag PYTHON], with WHOSEHAND_DATA naming the corpora.

  suites     every questioned text against every author, by each method
  pan14      the six collections by cross-validation, and without labels
  outsiders  texts by people who are in neither the known nor the reference texts
  lambdag    a sample of trials that LambdaG can finish, by it and by our methods
  speed      wall time of a whole process on fewer of those trials; needs a quiet machine

PYTHON is the interpreter of an environment that has the `lambdag` package.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

import whosehand
from whosehand.calibration.metrics import auc, cllr, equal_error_rate
from whosehand.options import flag
from whosehand.present.table import Table

SUITES = ("serbian", "english", "arabic", "japanese", "blogs100")
METHODS = ("auto", "impostors", "threshold")
DRAWS = 4
KNOWN_CHARACTERS, QUESTIONED_CHARACTERS = 6000, 2000
GENRES = [
    (a, b) for a in ("english", "blogs100", "ccat50") for b in ("english", "blogs100", "ccat50")
]


def suite_file(suite, part):
    return Path(os.environ["WHOSEHAND_DATA"], "suites", suite, f"{part}.jsonl")


def rows_of(suite, part):
    with suite_file(suite, part).open(encoding="utf-8") as lines:
        return [(row["author"], row["text"]) for row in map(json.loads, lines)]


def known_of(suite):
    known = {}
    for author, text in rows_of(suite, "known"):
        known.setdefault(author, []).append(text)
    return known


def show(title, columns, rows, mean=True):
    means = [["mean", *np.mean([row[1:] for row in rows], axis=0).tolist()]] if mean else []
    print(Table(columns, [*rows, *means], title).to_text(), end="\n\n", flush=True)


def options_for(method, suite):
    """Word positions need spaces, so in Japanese a threshold is set on character bigrams."""
    unspaced = {"unit": "char", "position": "any", "n": 2}
    return {"method": method, **(unspaced if (method, suite) == ("threshold", "japanese") else {})}


def suites(_):
    measures = ("auc", "eer", "cllr", "true_accepted", "true_rejected", "others_accepted")
    for method in METHODS:
        shown = [name for name in measures if name != "cllr" or method != "threshold"]
        rows = []
        for suite in SUITES:
            known, test = suite_file(suite, "known"), suite_file(suite, "questioned")
            options = options_for(method, suite)
            metrics = whosehand.evaluate(known, test=test, task="verify", **options).metrics
            rows.append([suite, *(getattr(metrics, name) for name in shown)])
        show(f"--method {method}", ["suite", *shown], rows)


def pan14(_):
    rows = []
    for collection in sorted(Path(os.environ["WHOSEHAND_DATA"], "pan14").iterdir()):
        with tempfile.TemporaryDirectory() as output:
            runs = [whosehand.pan(collection, output, train=t).scores for t in (collection, None)]
        rows.append([collection.name, *(run[name] for run in runs for name in ("auc", "c_at_1"))])
    show("pan14", ["collection", "AUC", "c@1", "AUC, no labels", "c@1, no labels"], rows)


def matched_cases(suite, draw):
    """Name, known texts, reference, and the authors whom these hold."""
    known = known_of(suite)
    authors = random.Random(100 + draw).sample(list(known), len(known))
    first, others = authors[0], authors[1 : min(len(authors) // 2 + 1, 16)]
    for number in (2, 3, 5):
        chosen = authors[:number]
        yield f"{number} known authors", {a: known[a] for a in chosen}, None, chosen
    alone, seen = {first: known[first]}, [first, *others]
    unlabelled = [text for author in others for text in known[author][:3]]
    yield "1 author, labelled reference", alone, {a: known[a] for a in others}, seen
    yield "1 author, unlabelled reference", alone, unlabelled, seen
    yield "1 work, unlabelled reference", {first: [max(known[first], key=len)]}, unlabelled, seen
    yield "1 author, 5 reference texts", alone, unlabelled[:: len(unlabelled) // 5][:5], seen
    yield "1 author, reference by 1 person", alone, known[others[0]], seen[:2]
    three = {author: known[author] for author in seen[:3]}
    yield "3 authors, labelled reference", three, {a: known[a] for a in seen[3:]}, seen


def mismatched_cases(suite, other, draw):
    known, foreign = known_of(suite), known_of(other)
    first = random.Random(100 + draw).choice(list(known))
    others = random.Random(200 + draw).sample(list(foreign), 20)
    alone, labelled = {first: known[first][:12]}, {a: foreign[a][:12] for a in others[:12]}
    yield "labelled reference of another genre", alone, labelled, [first]
    yield "unlabelled reference of another genre", alone, [foreign[a][0] for a in others], [first]
    three = {a: known[a][:12] for a in random.Random(100 + draw).sample(list(known), 3)}
    yield "3 authors, labelled reference of another genre", three, labelled, list(three)


def outsiders(_):
    cases = [(s, c) for s in SUITES for draw in range(DRAWS) for c in matched_cases(s, draw)]
    for suite, other in GENRES:
        if suite != other:
            cases += [(suite, c) for d in range(DRAWS) for c in mismatched_cases(suite, other, d)]
    found = {}
    for suite, (name, known, reference, seen) in cases:
        asked = rows_of(suite, "questioned")
        strangers = [row for row in asked if row[0] not in seen]
        asked = [row for row in asked if row[0] in known] + strangers[:: len(strangers) // 60 + 1]
        result = whosehand.verify(known, [text for _, text in asked], reference=reference)
        for answer in result.results:
            truth = asked[int(answer.document.split()[-1]) - 1][0]
            if truth == answer.author or truth not in seen:
                trial = (truth == answer.author, answer.log10_lr or 0, answer.verdict == "same")
                found.setdefault(name, {}).setdefault(suite, []).append(
                    (*trial, answer.verdict == "different")
                )
    rows = []
    for name, by_suite in found.items():
        rates = []
        for trials in by_suite.values():
            same, ratios, accepted, rejected = map(np.array, zip(*trials, strict=True))
            shares = accepted[~same].mean(), accepted[same].mean(), rejected[same].mean()
            rates.append([*shares, cllr(ratios, same)])
        false_same, *rest = np.mean(rates, axis=0).tolist()
        rows.append([name, false_same, float(np.max(rates, axis=0)[0]), *rest])
    columns = ["outsiders same", "worst suite", "true same", "true different", "Cllr"]
    show("Verdicts, as means over suites", ["case", *columns], rows, mean=False)


@contextmanager
def small_case(suite, texts):
    """Files of known texts, questioned texts and trials, cut to what LambdaG can finish.

    Each text, taken from across the suite, is tried against its author and against one other.
    """
    known = {author: works[:3] for author, works in known_of(suite).items()}
    asked, chance = rows_of(suite, "questioned"), random.Random(0)
    asked = [asked[len(asked) * index // texts] for index in range(texts)]
    trials = [
        {"id": f"q{number}", "author": claimed, "text": text[:QUESTIONED_CHARACTERS]}
        for number, (author, text) in enumerate(asked)
        for claimed in (author, chance.choice([name for name in known if name != author]))
    ]
    tables = {
        "known": [
            {"author": author, "text": text[: KNOWN_CHARACTERS // len(works)]}
            for author, works in known.items()
            for text in works
        ],
        "questioned": trials[::2],
        "trials": trials,
    }
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{name}.jsonl") for name in tables]
        for path, rows in zip(paths, tables.values(), strict=True):
            path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
        yield paths, trials


def run_lambdag(python, paths):
    script = Path(__file__).with_name("lambdag_baseline.py")
    return np.array(run([python, script, paths[0], paths[2]]).split(), float)


def run_ours(options, paths, trials):
    command = [sys.executable, "-m", "whosehand", "verify", *paths[:2]]
    command += [word for name, value in options.items() for word in (flag(name), str(value))]
    results = json.loads(run([*command, "--format", "json"]))["results"]
    found = {(result["document"], result["author"]): result["score"] or 0 for result in results}
    return np.array([found[trial["id"], trial["author"]] for trial in trials])


def run(command):
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout


def lambdag(python):
    names, aucs, errors = ["suite", *METHODS, "lambdag"], [], []
    for suite in SUITES:
        with small_case(suite, 30) as (paths, trials):
            scores = [
                *(run_ours(options_for(m, suite), paths, trials) for m in METHODS),
                run_lambdag(python, paths),
            ]
        same = np.arange(len(trials)) % 2 == 0
        aucs.append([suite, *(auc(own, same) for own in scores)])
        errors.append([suite, *(equal_error_rate(own, same) for own in scores)])
    show("AUC of the scores, on 60 trials a suite", names, aucs)
    show("Equal error rate on the same trials", names, errors)


def speed(python):
    rows = []
    for suite in SUITES:
        with small_case(suite, 5) as (paths, trials):
            began = time.perf_counter()
            run_ours({}, paths, trials)
            ours = time.perf_counter() - began
            run_lambdag(python, paths)
            theirs = time.perf_counter() - began - ours
        rows.append([suite, ours, theirs, theirs / ours])
    show("Seconds for 10 trials", ["suite", "auto", "lambdag", "times as fast"], rows)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (suites, pan14, outsiders, lambdag, speed)}
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--lambdag", metavar="PYTHON")
    arguments = parser.parse_args()
    if {"lambdag", "speed"} & set(arguments.parts) and not arguments.lambdag:
        parser.error("that part needs --lambdag PYTHON")
    for name in arguments.parts:
        parts[name](arguments.lambdag)
