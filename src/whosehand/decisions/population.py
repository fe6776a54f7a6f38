"""How well the other writers can stand for "someone else": who they are, and how alike."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from whosehand.arrays import Array
from whosehand.calibration.metrics import thinned
from whosehand.decisions.case import Case
from whosehand.features.frequencies import count_each, frequency_table, most_frequent
from whosehand.features.passages import blocks, excerpted
from whosehand.features.spec import NgramSpec
from whosehand.trials.training import Training
from whosehand.wording import counted

MOST_GROUPS = 12
_WORKS_A_GROUP = 3
_MOST_LINKED = 1500
_HALF = 8000
_COMMON_WORDS = 30
# How far a writer may stand from the others undoubted. A reference that was gathered apart from
# the known texts is likelier to differ from them in kind.
_USUAL_AMONG_KNOWN, _USUAL_FROM_REFERENCE = 1.5, 0.25


def described(case: Case) -> str:
    labelled = len(case.writers.authors) - case.unlabelled - 1
    parts = [f"the {counted(labelled, 'other author')} here"] if labelled else []
    parts += [f"those of the {counted(case.unlabelled, 'reference work')}"] * bool(case.unlabelled)
    return " and ".join(parts)


def with_groups(case: Case) -> Training:
    """The writers, with unlabelled works that are alike gathered as if by one.

    A trial must hold out all of a writer's works, or the rest would make them easy to reject.
    """
    writers, labelled = case.writers, len(case.writers.authors) - case.unlabelled
    if case.unlabelled <= 2:
        return writers
    from scipy.cluster.hierarchy import cut_tree, linkage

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


def own_shares(writers: Training, has_reference: bool) -> Array:
    """For each writer, how much of their distance from the others a personal style can explain.

    The rest may be genre, period or subject, which an impostor would share. The distance is the
    mean squared z-score of the commonest words, as the product of two halves' z-scores so that
    chance adds nothing.
    """
    count = len(writers.authors)
    if count < 3:
        return np.ones(count)
    halves = [excerpted(h, _HALF) for own in writers.by_author() for h in blocks(" ".join(own), 2)]
    table = _root_frequencies(halves, NgramSpec(1, "word"), _COMMON_WORDS)
    table -= table.mean(axis=0)
    first, second = table[0::2], table[1::2]
    whole = (first + second) / 2
    # The mean and the variance of all the writers but one, for each in turn.
    means = -whole / (count - 1)
    variances = (np.square(whole).sum(axis=0) - np.square(whole) * count / (count - 1)) / (
        count - 2
    )
    # Few writers measure a variance badly, so it is raised, and so is what passes for usual.
    floor = (0.2 + 3 / (count - 2)) * np.median(whole.var(axis=0))
    variances = variances * count / (count - 1) + floor + 1e-12
    distances = ((first - means) * (second - means) / variances).mean(axis=1)
    usual = _USUAL_FROM_REFERENCE if has_reference else _USUAL_AMONG_KNOWN
    usual = max(usual + 0.5 / (count - 2), 1.1 * float(np.median(distances)))
    shares: Array = (usual / np.maximum(distances, usual)) ** 3
    return shares


def _root_frequencies(texts: list[str], spec: NgramSpec, L: int) -> Array:
    counted = count_each([" ".join(text.split()) for text in texts], spec)
    return np.sqrt(frequency_table(counted, most_frequent(counted, L)))
