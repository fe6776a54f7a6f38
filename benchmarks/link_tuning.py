"""Derive the constants of `link`, on corpora that `casework.py` does not measure it on.

With --write, save them in the package.
"""

import json
import sys
from dataclasses import asdict
from typing import NamedTuple

import numpy as np
from casework import accounts_of, all_texts, letters_of, person_of
from corpora import print_table
from sklearn.linear_model import LogisticRegression

from whosehand.calibration import searches
from whosehand.calibration.bounds import empirical_bounds
from whosehand.cleaning.own_words import Sieve
from whosehand.decisions.link import Measures, isolations
from whosehand.reading import read_corpus
from whosehand.trials.training import Training

LOST_TO_KIND = 0.02
"""Of the true pairs."""


class Trials(NamedTuple):
    """Of all pairs in one search."""

    terms: np.ndarray
    same: np.ndarray
    sides: tuple
    accounts: int
    has_one_work: bool
    isolations: np.ndarray
    """The lesser of the two."""


def corpora():
    """Searches of many sizes, with few and many true pairs, and with little and much text."""
    measured = {text for own in all_texts("blogs100").values() for text in own}
    blogs = [own for own in all_texts("blogs1000").values() if measured.isdisjoint(own)]
    suites = ("serbian", "english", "arabic", "japanese", "ccat50")
    pools = [blogs] * 4 + [list(all_texts(suite).values()) for suite in suites]
    random = np.random.default_rng(0)
    for pool, size in [(p, n) for p in pools for n in (5, 8, 15, 40)] + [
        (blogs, 100),
        (blogs, 250),
        (blogs, 600),
    ]:
        people = [
            [text[:6000] for text in pool[n][:10]] for n in random.permutation(len(pool))[:size]
        ]
        yield accounts_of(people, random.choice([3, 5, 10]))
        if size < 200:
            yield letters_of(people, random.choice([2, 3, 4]), random.choice([1, 2, 4]))
    # Journalists share beats, and some people have three accounts.
    for start in (20, 40, 60):
        news = [own[start : start + 10] for own in random.permutation(pools[-1]).tolist()]
        for people in news, [blogs[n] for n in random.permutation(len(blogs))[:100]]:
            yield accounts_of(people, 4)
            yield accounts_of(people[::-1], 8, 3)


def trials_of(accounts):
    documents = [d for d in Sieve.learn(read_corpus(accounts, role="known"))[1].documents if d.text]
    training = Training.of([d.text for d in documents], [d.author for d in documents])
    terms, single = (
        np.concatenate(parts, -1) for parts in zip(*Measures.of(training).rows(), strict=True)
    )
    people = np.array(list(map(person_of, training.authors)))
    first, second = np.triu_indices(len(people), 1)
    same, apart = people[first] == people[second], isolations(training)
    lesser = np.minimum(apart[first], apart[second])
    return Trials(terms, same, (first, second), len(people), single.mean() > 0.5, lesser)


def fitted(trials):
    """True pairs weigh as little as they would in a search, so that the top is fitted best."""
    tables, answers, weights = [], [], []
    for terms, same, _, accounts, *_ in trials:
        tables.append(terms.T)
        answers.append(same)
        # As if one account in four had a double, with odds that fall as 1 / accounts.
        weights.append(
            np.where(same, 1 / same.sum(), 4 * accounts / (~same).sum()) * np.sqrt(same.sum())
        )
    model = LogisticRegression(alpha=1e-3, fit_intercept=False, solver="newton-cholesky")
    model.fit(np.concatenate(tables), np.concatenate(answers), np.concatenate(weights))
    found = model.coef_[0] / np.log(10)
    found[-2:] += [1, np.log10(4)]  # from those odds to a likelihood ratio
    return found.round(2).tolist()


def derived(trials):
    line = searches.Line(fitted(trials), 0, 0)
    ratios, answers, tops, are_true = [], [], [], []
    for terms, same, sides, accounts, *_ in trials:
        own = line.weights @ terms
        ratios.append(own)
        answers.append(same)
        # In a search, the trials are each account's likeliest true and false partners.
        for kind in (True, False):
            best = np.full(accounts, -np.inf)
            for side in sides:
                np.maximum.at(best, side[same == kind], own[same == kind])
            tops.append(best[best > -np.inf] - np.log10(accounts))
            are_true.append(np.full(len(tops[-1]), kind))
    lowest, _ = empirical_bounds(np.concatenate(ratios), np.concatenate(answers))
    _, highest = empirical_bounds(np.concatenate(tops), np.concatenate(are_true))
    return searches.Line(line.weights, lowest, highest)


def lines(trials):
    several, one = ([own for own in trials if own.has_one_work == kind] for kind in (0, 1))
    true = np.concatenate([own.isolations[own.same] for own in trials])
    isolation = round(float(np.quantile(true, 1 - LOST_TO_KIND)), 2)
    return searches.Lines(derived(several), derived(one), isolation)


if __name__ == "__main__":
    constants = asdict(lines([trials_of(accounts) for accounts in corpora()]))
    print_table(["Constant", "Value"], [(name, str(value)) for name, value in constants.items()])
    if "--write" in sys.argv:
        searches.PATH.write_text(json.dumps(constants) + "\n", "ascii")
