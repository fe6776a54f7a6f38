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
from pathlib import Path

import numpy as np

import whosehand
from whosehand.calibration.metrics import auc, cllr, equal_error_rate
from whosehand.results.table import Table

SUITES = ("serbian", "english", "arabic", "japanese", "blogs100")
METHODS = ("auto", "impostors", "threshold")
DRAWS = 4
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


def suites(_):
    measures = ("auc", "eer", "cllr", "true_accepted", "true_rejected", "others_accepted")
    for method in METHODS:
        shown = [name for name in measures if name != "cllr" or method != "threshold"]
        rows = []
        for suite in SUITES:
            known, test = suite_file(suite, "known"), suite_file(suite, "questioned")
            metrics = whosehand.evaluate(known, test=test, task="verify", method=method).metrics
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


def mismatched_cases(suite, other, draw):
    known, foreign = known_of(suite), known_of(other)
    first = random.Random(100 + draw).choice(list(known))
    others = random.Random(200 + draw).sample(list(foreign), 20)
    alone, labelled = {first: known[first][:12]}, {a: foreign[a][:12] for a in others[:12]}
    yield "labelled reference of another genre", alone, labelled, [first]
    yield "unlabelled reference of another genre", alone, [foreign[a][0] for a in others], [first]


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


def sampled_trials(suite, texts):
    """Texts from across the suite, each against its author and against one other."""
    asked, authors, chance = rows_of(suite, "questioned"), list(known_of(suite)), random.Random(0)
    trials = []
    for author, text in (asked[len(asked) * index // texts] for index in range(texts)):
        other = chance.choice([name for name in authors if name != author])
        trials += [{"author": author, "text": text}, {"author": other, "text": text}]
    return trials


def run_lambdag(python, suite, trials):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "trials.jsonl")
        path.write_text("".join(json.dumps(trial) + "\n" for trial in trials), encoding="utf-8")
        script = Path(__file__).with_name("lambdag_baseline.py")
        output = run([python, script, suite_file(suite, "known"), path])
    return np.array(output.split(), float)


def run_ours(method, suite, trials):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "questioned.jsonl")
        rows = ({"id": f"q{n}", "text": trial["text"]} for n, trial in enumerate(trials[::2]))
        path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
        command = [sys.executable, "-m", "whosehand", "verify", suite_file(suite, "known"), path]
        results = json.loads(run([*command, "--method", method, "--format", "json"]))["results"]
    evidence = "score" if method == "threshold" else "log10_lr"
    found = {(result["document"], result["author"]): result[evidence] or 0 for result in results}
    return np.array([found[f"q{n // 2}", trial["author"]] for n, trial in enumerate(trials)])


def run(command):
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout


def lambdag(python):
    names, aucs, errors = ["suite", *METHODS, "lambdag"], [], []
    for suite in SUITES:
        trials = sampled_trials(suite, 30)
        same = np.arange(len(trials)) % 2 == 0
        scores = [
            *(run_ours(m, suite, trials) for m in METHODS),
            run_lambdag(python, suite, trials),
        ]
        aucs.append([suite, *(auc(own, same) for own in scores)])
        errors.append([suite, *(equal_error_rate(own, same) for own in scores)])
    show("AUC on 60 trials a suite", names, aucs)
    show("Equal error rate on the same trials", names, errors)


def speed(python):
    rows = []
    for suite in SUITES:
        trials, began = sampled_trials(suite, 5), time.perf_counter()
        run_ours("auto", suite, trials)
        ours = time.perf_counter() - began
        run_lambdag(python, suite, trials)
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
