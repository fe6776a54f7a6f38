"""Derive scorers/tuning.json, and measure it on corpora that did not tune it.

Usage: scorer_tuning.py [--write] [--cache FILE]. It takes some minutes.

Each case is fitted once. The shares are then those of fewest errors. The handicap is the one of
least log loss, and so is the guard, among those that no trait gets past. The limit on noise is the
one that few real authors pass; the fits depend on it, so run this again if it has moved.
"""

import argparse
import json
import pickle
from dataclasses import asdict, dataclass, replace
from functools import cache
from itertools import product
from pathlib import Path

import cases
import framing
import numpy as np
from corpora import print_table

from whosehand.calibration import tuning as calibration_tuning
from whosehand.calibration.evidence import Calibration
from whosehand.calibration.logistic import inverse_temperature, log_softmax
from whosehand.calibration.ratios import DECISIVE
from whosehand.decisions.attribute import Attributor
from whosehand.features.letters import visible_length
from whosehand.features.noise import noisiness
from whosehand.features.quirks import sampled
from whosehand.scorers import tuning
from whosehand.scorers.auto import Auto, prepared
from whosehand.scorers.combined import Combined
from whosehand.scorers.guard import Guard
from whosehand.scorers.mixture import Mixture
from whosehand.trials.scores import Trials
from whosehand.trials.training import Training

WORDS = (None, 60, 20)
"""The questioned texts are whole, and cut to so many words."""
SHARES = [f"{name}_{end}" for name in tuning.MIXED for end in ("short", "long")]
STEPS = np.linspace(0, 1, 11).round(1).tolist()
HANDICAPS = np.linspace(0, 0.4, 9).round(2).tolist()
START = dict.fromkeys(SHARES, 0.5) | {"handicap": 0.2}
GUARDS = [Guard(4, 0.5, *rest) for rest in product((0.1, 0.2), (0.1, 0.3), (0, 0.25, 0.5, 0.75, 1))]
FRAMED = ("english", "serbian", "arabic", "japanese")
TRAITS = (
    *("spaces before punctuation", "no spaces after punctuation", "capitals", "lower case"),
    *("curly quotes", "no diacritics", "no commas", "exclamation marks", "emoji"),
)
MOST_FRAMED, WORST_FRAMED, LEAST_KEPT = 0.7, 3, 0.85
"""Points of wrong verdicts gained: on average, and at worst with a trait in all of an author's
works. And right attributions kept."""
NOISY_SHARE = 0.03


@dataclass
class Fitted:
    """A case, with all that does not depend on the constants."""

    probes: object
    layers: list
    """For each scorer: of the probes without their works, without their authors, and of texts."""
    lengths: np.ndarray
    truth: np.ndarray
    amounts: np.ndarray

    @classmethod
    def of(cls, known, asked):
        training, unspaced = prepared(Training.of_authors(known))
        texts, layers = [text for _, text in asked], []
        for method in Auto().combined(unspaced).methods:
            scorer, probes, tried = method.fit_with_layers(training)
            layers.append([*tried, scorer.layers(texts)])
        truth = np.array([training.authors.index(author) for author, _ in asked])
        lengths = np.array(list(map(visible_length, texts)))
        return cls(probes, layers, lengths, truth, training.amounts)

    def scores(self, constants, guard=None, tables=(0, 1, 2)):
        lengths, parts = [self.probes.lengths, self.probes.lengths, self.lengths], []
        for name, layers in zip(tuning.MIXED, self.layers, strict=False):
            mixture = Mixture.learned_from(layers[0], self.probes, constants.prior(name))
            parts.append({t: mixture.mixed(layers[t], lengths[t]) for t in {0, *tables}})
        stacked = {t: np.array([part[t] for part in parts]) for t in parts[0]}
        scorer = Combined([], constants.prior("surface"), guard).weighed(
            [], stacked[0], self.probes
        )
        return [scorer.joined(stacked[t], lengths[t]) for t in tables]


def fitted_cases():
    plain, framed = {}, {}
    for corpus in cases.CORPORA:
        known, asked = cases.suite(corpus)
        cut = [
            (a, cases.first_words(t, n) if n else t) for n in WORDS for a, t in cases.spread(asked)
        ]
        plain[corpus] = Fitted.of(known, cut)
    for corpus, (number, trait) in product(FRAMED, enumerate(TRAITS)):
        known, victim, asked, material = framing.case(corpus, number % framing.AUTHORS)
        change = framing.SHARED[trait]
        marked = [(author, change(text, material, 0)) for author, text in asked]
        if sum(one != other for one, other in zip(marked, asked, strict=True)) > len(asked) / 2:
            control, works = Fitted.of(known, asked), known[victim]
            # One edition among an author's works is as likely as all of them, and harder to see.
            for touched in (len(works), max(len(works) // 4, 1)):
                own = [change(text, material, 0) for text in works[:touched]] + works[touched:]
                pair = Fitted.of(known | {victim: own}, marked), control
                framed.setdefault(corpus, []).append((list(known).index(victim), *pair))
    return plain, framed


def quality(case, constants, guard):
    """For each of WORDS: log loss, accuracy, and a smooth error rate."""
    (scores,) = case.scores(constants, guard, [2])
    rows = []
    for own, truth in zip(*(np.split(t, len(WORDS)) for t in (scores, case.truth)), strict=True):
        own = np.nan_to_num(own)
        logits, true = own * inverse_temperature(own, truth, 10**6), (range(len(truth)), truth)
        sharp = np.exp(log_softmax(3 * logits)[true])
        right = own.argmax(axis=1) == truth
        rows.append([-log_softmax(logits)[true].mean(), right.mean(), 1 - sharp.mean()])
    return np.array(rows)


def verdicts(case, victim, constants, guard):
    """Percent wrongly attributed, wrongly `same`, and rightly attributed."""
    inside, outside, scores = case.scores(constants, guard)
    trials = Trials(case.probes, inside, outside)
    calibration = Calibration.learned_from(trials, case.amounts, calibration_tuning.TUNING)
    stand_ins = ["x" * length for length in case.lengths]
    answers = Attributor(list(range(len(case.amounts))), None, calibration).judge(
        stand_ins, stand_ins, scores, 1
    )
    named = np.array([-1 if answer.author is None else answer.author for answer in answers])
    ratios = calibration.against_anyone(scores, case.lengths)
    same = calibration.bounded(ratios, case.lengths)[:, victim] >= DECISIVE
    return 100 * np.mean([(named >= 0) & (named != case.truth), same, named == case.truth], axis=1)


class Search:
    def __init__(self, plain, framed):
        self.plain, self.framed = plain, framed
        self.quality, self.framing = cache(self._quality), cache(self._framing)

    def _quality(self, corpus, constants, guard=None):
        return quality(self.plain[corpus], constants, guard)

    def _framing(self, corpus, constants, guard):
        """Traits, then with the trait and without, then the three figures of `verdicts`."""
        return np.array(
            [[verdicts(c, v, constants, guard) for c in pair] for v, *pair in self.framed[corpus]]
        )

    def loss(self, corpora, constants, guard=None):
        column = 0 if guard else 2
        return np.mean([self.quality(corpus, constants, guard)[:, column] for corpus in corpora])

    def harm(self, corpora, constants, guard):
        found = np.concatenate([self.framing(corpus, constants, guard) for corpus in corpora])
        gained = (found[:, 0, :2] - found[:, 1, :2]).max(axis=1).clip(min=0)
        return gained.mean(), gained[::2].max(), found[:, 0, 2].sum() / max(found[:, 1, 2].sum(), 1)

    def shares(self, corpora):
        best = replace(tuning.TUNING, **START)
        for name in SHARES * 2:
            while True:
                near = [s for s in STEPS if abs(s - getattr(best, name)) < 0.15]
                options = [best, *(replace(best, **{name: step}) for step in near)]
                if (found := min(options, key=lambda c: self.loss(corpora, c))) is best:
                    break
                best = found
        options = [replace(best, handicap=handicap) for handicap in HANDICAPS]
        return min(options, key=lambda c: self.loss(corpora, c, GUARDS[0]))

    def guard(self, corpora, constants):
        framed = [corpus for corpus in corpora if corpus in self.framed]
        for guard in sorted(GUARDS, key=lambda guard: self.loss(corpora, constants, guard)):
            gained, worst, kept = self.harm(framed, constants, guard)
            if gained <= MOST_FRAMED and worst <= WORST_FRAMED and kept >= LEAST_KEPT:
                return guard
        return GUARDS[0]


@cache
def noisiness_in(corpus):
    training, unspaced = prepared(Training.of_authors(cases.suite(corpus)[0]))
    return [] if unspaced else noisiness(sampled(training.by_author(), unspaced))


def noise_limit(corpora):
    found = [own for own in map(noisiness_in, corpora) if len(own)]
    weights = np.concatenate([np.full(len(own), 1 / len(own)) for own in found])
    limit = np.quantile(
        np.concatenate(found), 1 - NOISY_SHARE, weights=weights, method="inverted_cdf"
    )
    return round(float(limit), 1)


def main(options):
    if options.cache and options.cache.exists():
        found = pickle.loads(options.cache.read_bytes())
    else:
        found = fitted_cases()
        if options.cache:
            options.cache.write_bytes(pickle.dumps(found))
    search, rows = Search(*found), []
    constants = search.shares(cases.CORPORA)
    derived = asdict(constants) | asdict(search.guard(cases.CORPORA, constants))
    del derived["ordinary"]
    derived["noise"] = noise_limit(cases.CORPORA)
    print(derived, flush=True)
    if options.write:
        tuning.PATH.write_text(json.dumps(derived, indent=2) + "\n", "ascii")
    for corpus in cases.CORPORA:
        others = [other for other in cases.CORPORA if other != corpus]
        constants = search.shares(others)
        guard = search.guard(others, constants)
        harm = search.harm([corpus], constants, guard) if corpus in search.framed else None
        figures = (100 * search.quality(corpus, constants, guard)[:, 1]).tolist()
        framed = [float(harm[0]), float(harm[1]), 100 * float(harm[2])] if harm else [""] * 3
        noisy = noisiness_in(corpus)
        share = 100 * float(np.mean(noisy > noise_limit(others))) if len(noisy) else ""
        rows.append([f"`{corpus}`", *figures, *framed, share])
    lengths = ["Right, %", *(f"At {words} words" for words in WORDS[1:])]
    harms = ["Framed, mean", "Worst", "Right ones kept, %"]
    print_table(["Left out", *lengths, *harms, "Noisy authors, %"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true")
    parser.add_argument("--cache", type=Path, help="keeps the fitted cases between runs")
    main(parser.parse_args())
