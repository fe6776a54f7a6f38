"""Claimed authors, two documents, and linking. Name the parts to run: all, by default."""

import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from itertools import product
from pathlib import Path

import numpy as np
from corpora import by_author, print_table, read_pairs, suite_paths

import whosehand
from whosehand.calibration.metrics import cllr
from whosehand.features.passages import evenly
from whosehand.results.links import LINKED, POSSIBLE


def all_texts(suite):
    return by_author(pair for path in suite_paths(suite) for pair in read_pairs(path))


def accounts_of(people, step, each=2):
    """Every `step`-th person's earlier and later texts are `each` accounts."""
    accounts = {}
    for person, texts in enumerate(people):
        count = 1 if not step or person % step else each
        parts = [
            texts[len(texts) * n // count : len(texts) * (n + 1) // count] for n in range(count)
        ]
        accounts |= {f"{person}.{number}": part for number, part in enumerate(parts)}
    return accounts


def letters_of(people, each, step):
    """Every `step`-th person has `each` letters, and the others have one."""
    return {
        f"{person}.{number}": [text]
        for person, texts in enumerate(people)
        for number, text in enumerate(evenly(texts, 1 if person % step else each))
    }


def person_of(account):
    return account.split(".")[0]


def shares(verdicts):
    counts = Counter(verdicts)
    return [100 * counts[verdict] / counts.total() for verdict in ("different", "same")]


def claimed(suites=("enron", "blogs100"), draws=3):
    """A random half of the texts is handed in under another's name, and then the other half."""
    rows = []
    for most, suite in product((None, 5, 3), suites):
        known, texts = map(read_pairs, suite_paths(suite))
        known = {author: own[:most] for author, own in by_author(known).items()}
        model, verdicts = whosehand.train(known), ([], [])
        for draw in range(2 * draws):
            random = np.random.default_rng(draw // 2)
            swapped, handed_in = (random.permutation(len(texts)) + draw) % 2, {}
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
        pieces = int(np.median(list(map(len, known.values()))))
        rows.append([f"`{suite}`", str(pieces), *shares(verdicts[1]), *shares(verdicts[0])])
    header = [
        "Suite",
        "Known pieces each",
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


def linking(suites=("blogs100", "enron", "ccat50")):
    rows = []
    for suite in suites:
        people = [texts[:10] for texts in all_texts(suite).values()]
        for name, accounts in {
            "every fourth split": accounts_of(people, 4),
            "every eighth split in three": accounts_of(people, 8, 3),
            "nobody split": accounts_of(people, 0),
            "three letters each by 20": letters_of(people[:20], 3, 1),
        }.items():
            result = whosehand.link(accounts, top=len(accounts) ** 2)
            same = np.array([person_of(p.first) == person_of(p.second) for p in result.pairs])
            chances = np.array([pair.probability for pair in result.pairs])
            true = sum(n * (n - 1) // 2 for n in Counter(map(person_of, accounts)).values())
            precisions = same.cumsum() / np.arange(1, len(same) + 1)
            tiers = [chances >= LINKED, (chances >= POSSIBLE) & (chances < LINKED)]
            rows.append(
                [f"`{suite}`, {name}", len(accounts), true]
                + [f"{precisions[same].sum() / true:.2f}" if true else ""]
                + [f"{same[tier].sum()} of {tier.sum()}" for tier in tiers]
                + [sum(map(len, result.groups))]
            )
    header = ["Accounts of", "Accounts", "True pairs", "Average precision"]
    print_table([*header, "Linked: true", "Possible: true", "Accounts in groups"], rows)


def scale():
    """Processor time and peak memory of whole commands. The 10,000 accounts are single posts."""
    paths = suite_paths("blogs1000")
    with tempfile.TemporaryDirectory() as folder:
        posts = Path(folder, "posts.jsonl")
        texts = (text for path in paths for _, text in read_pairs(path))
        posts.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts), "ascii")
        commands = {
            "`attribute` on `blogs1000`": ["attribute", *paths],
            "`link`, 1,000 accounts": ["link", *paths],
            "`link`, 10,000 accounts": ["link", posts],
        }
        rows = [[name, *_cost(words)] for name, words in commands.items()]
    print_table(["Command", "Processor seconds", "Peak gigabytes"], rows)


def _cost(words):
    process = subprocess.Popen(
        [sys.executable, "-m", "whosehand", *words],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{words} failed.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (
        1 << (30 if sys.platform == "darwin" else 20)
    )


PARTS = {part.__name__: part for part in (claimed, documents, linking, scale)}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
