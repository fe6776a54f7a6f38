"""Claimed authors, two documents, and linking. Name the parts to run: all, by default."""

import sys
from collections import Counter
from itertools import product

import numpy as np
from corpora import by_author, print_table, read_pairs, suite_paths

import whosehand
from whosehand.calibration.metrics import cllr


def all_texts(suite):
    return by_author(pair for path in suite_paths(suite) for pair in read_pairs(path))


def shares(verdicts):
    counts = Counter(verdicts)
    return [100 * counts[verdict] / counts.total() for verdict in ("different", "same")]


def claimed(suites=("enron", "blogs100"), draws=5):
    """A random half of the questioned texts is handed in under another known author's name."""
    rows = []
    for suite in suites:
        known, questioned = suite_paths(suite)
        model, texts, verdicts = whosehand.train(known), read_pairs(questioned), ([], [])
        for random in map(np.random.default_rng, range(draws)):
            swapped, handed_in = random.permutation(len(texts)) % 2, {}
            for (author, text), is_swapped in zip(texts, swapped, strict=True):
                others = [other for other in model.authors if other != author]
                label = str(random.choice(others)) if is_swapped else author
                handed_in.setdefault(label, []).append((text, is_swapped))
            truth = {
                f"{label}/{number}": is_swapped
                for label, own in handed_in.items()
                for number, (_, is_swapped) in enumerate(own, 1)
            }
            asked = {label: [text for text, _ in own] for label, own in handed_in.items()}
            for result in model.verify(asked, claimed=True).results:
                verdicts[truth[result.document]].append(result.verdict)
        rows.append([f"`{suite}`", *shares(verdicts[1]), *shares(verdicts[0])])
    rows.append(["Mean", *np.mean([row[1:] for row in rows], axis=0).tolist()])
    header = [
        "Suite",
        "Swapped `different`",
        "Swapped `same`",
        "Honest `different`",
        "Honest `same`",
    ]
    print_table(header, rows)


def documents(suites=("enron", "blogs100", "serbian", "english", "japanese"), cases=8):
    """One known document, and an unlabelled reference of up to 40, by many people or by two."""
    rows = []
    for writers, suite in product((None, 2), suites):
        known, questioned = (by_author(read_pairs(path)) for path in suite_paths(suite))
        ratios, verdicts = ([], []), ([], [])
        for random in map(np.random.default_rng, range(cases)):
            author, *others = random.permutation(list(known)).tolist()
            pool = [text[:6000] for other in others[::2][:writers] for text in known[other]]
            reference = [pool[n] for n in random.permutation(len(pool))[:40]]
            own, strangers = questioned[author][:4], [questioned[a][0] for a in others[1::2][:12]]
            document = {"known": [max(known[author], key=len)[:6000]]}
            found = whosehand.verify(document, [*own, *strangers], reference=reference).results
            for number, result in enumerate(found):
                ratios[number < len(own)].append(result.log10_lr or 0)
                verdicts[number < len(own)].append(result.verdict)
        both = np.concatenate(ratios)
        cost = cllr(both, np.arange(len(both)) >= len(ratios[0]))
        name = f"`{suite}`" + ", reference by two people" * bool(writers)
        rows.append([name, *shares(verdicts[1]), *shares(verdicts[0]), f"{cost:.2f}"])
    header = [
        "Suite",
        "One writer `different`",
        "One writer `same`",
        "Two `different`",
        "Two `same`",
    ]
    print_table([*header, "Cllr"], rows)


PARTS = {part.__name__: part for part in (claimed, documents)}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
