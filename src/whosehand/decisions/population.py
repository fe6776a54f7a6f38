"""How well the other writers can stand for "someone else"."""

from dataclasses import replace

import numpy as np
lazy from scipy.cluster.hierarchy import cut_tree, linkage

from whosehand.arrays import Array
from whosehand.calibration.metrics import thinned
from whosehand.decisions.case import VerificationTraining
from whosehand.features.frequencies import count_each, frequency_table, most_frequent
from whosehand.features.passages import excerpted
from whosehand.features.spec import NgramSpec
from whosehand.trials.training import Training
from whosehand.wording import counted

MOST_GROUPS = 12
_WORKS_A_GROUP = 3
_MOST_LINKED = 1500
_HALF = 8000


def described(case: VerificationTraining) -> str:
    labelled = len(case.writers.authors) - case.unlabelled - 1
    parts = [f"the {counted(labelled, 'other author')} here"] if labelled else []
    parts += [f"those of the {counted(case.unlabelled, 'reference work')}"] * bool(case.unlabelled)
    return " and ".join(parts)


def tried_writers(case: VerificationTraining) -> tuple[Training, int]:
    """The writers, and how many of the first give same-author trials.

    Where the known authors' own trials are only halves of one work, the halves of any reference
    work are as good, and there are many more of them.
    """
    writers, labelled = case.writers, len(case.writers.authors) - case.unlabelled
    if set(writers.authors[:labelled]) <= set(writers.authors_with_one_work):
        return writers, len(writers.authors)
    return with_groups(case), labelled


def with_groups(case: VerificationTraining) -> Training:
    """The writers, with unlabelled works that are alike gathered as if by one.

    A trial must hold out all of a writer's works, or the rest would make them easy to reject.
    """
    writers, labelled = case.writers, len(case.writers.authors) - case.unlabelled
    if case.unlabelled <= 2:
        return writers
    texts = [excerpted(" ".join(own), 2 * _HALF) for own in writers.by_author()[labelled:]]
    table = _root_frequencies(texts, NgramSpec(3, "char"), 1000)
    table = (table - table.mean(axis=0)) / np.maximum(table.std(axis=0), 1e-9)
    table /= np.maximum(np.linalg.norm(table, axis=1, keepdims=True), 1e-9)
    number = int(np.clip(len(texts) // _WORKS_A_GROUP, 2, MOST_GROUPS))
    linked = thinned(np.arange(len(texts)), _MOST_LINKED).astype(int)
    groups = cut_tree(linkage(table[linked], "ward"), number)[:, 0]
    if len(linked) < len(texts):
        groups = groups[(table @ table[linked].T).argmax(axis=1)]
    labels = np.append(np.arange(labelled), labelled + np.unique(groups, return_inverse=True)[1])
    authors = writers.authors[: labels.max() + 1]
    return replace(writers, labels=labels[writers.labels], authors=authors)


def _root_frequencies(texts: list[str], spec: NgramSpec, L: int) -> Array:
    counted = count_each([" ".join(text.split()) for text in texts], spec)
    return np.sqrt(frequency_table(counted, most_frequent(counted, L)))
