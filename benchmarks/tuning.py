"""Derive calibration/tuning.json, and measure it on corpora that did not tune it.

Usage: tuning.py [--write] [--cache FILE]. It takes some minutes.

Every case of cases.py is fitted once. The corrections start in the middle of GRIDS, and each in
turn moves a step wherever that lowers the loss on the corpora that tune it.
The limits follow from the error rates that they are to keep.
"""

import argparse
import json
import pickle
from bisect import bisect_left
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, replace
from functools import partial
from itertools import takewhile
from pathlib import Path

import cases
import numpy as np
from corpora import print_table
from fitted_cases import (
    FEW,
    MIXES,
    ODD_SUSPECT,
    WEIGHTS,
    answers,
    rates,
    tried,
    verification_trials,
)
from sign_weights import with_first_weights, with_foreign_weights

from whosehand.blas import single_threaded_blas
from whosehand.calibration import tuning
from whosehand.calibration.evidence import Calibration
from whosehand.calibration.metrics import cllr
from whosehand.decisions.kinds import AUTHOR_WEIGHTS
from whosehand.decisions.limits import Limits

GRIDS = {
    "stray_works": (0.5, 1, 1.5, 2, 2.5),
    "scarcity": (0.9, 1.2, 1.5, 1.8, 2.1),
    "saturation": (0.4, 0.7, 1, 1.5, 2),
    "halved_lead": (0.5, 0.55, 0.6, 0.65, 0.7),
}
ROUNDS = 2
SWITCHED_OFF = dict.fromkeys(GRIDS, 0.0) | {"halved_lead": 1.0, "saturation": 1e9}
START = replace(
    tuning.TUNING,
    amount_power=0.3,
    unrecognised=0.02,
    crowding=0.6,
    outsider_spread=0.3,
    fewest_outsiders=2,
    outsiders_named=0.14,
    **{name: values[2] for name, values in GRIDS.items()},
)
"""So that no run depends on the last."""
OVERCONFIDENCE, UNDERCONFIDENCE, MARGIN = 40, 2, 0.075
"""Bits for each unit by which the claimed probability is off, past the margin."""
OUTSIDERS_ATTRIBUTED, IN_THE_WORST_CORPUS, OTHER_GENRE_SAME = 5.75, 12, 10
DENIED_WITH_ONE_TEXT, DENIED = 0.75, 1.5
"""Percentages that the limits keep to."""
LOST_TO_ISOLATION, LOST_TO_REMOTENESS, LOST_TO_KIND = 2.25, 3, 3.4
"""Points of right attributions, in unmixed and in mixed cases: to one limit, two, and all three."""
NO_DOUBTS = dict.fromkeys(("isolation", "remoteness", "foreignness"), np.inf)


def loss(case, constants):
    """In bits: naming a candidate, telling candidates from outsiders, and verifying."""
    inside, total = case.truth >= 0, 0.0
    calibration = Calibration.learned_from(case.trials, case.amounts, constants)
    for weight, asked in zip(WEIGHTS, case.asked, strict=True):
        chances = calibration.probabilities(asked.scores, asked.lengths)
        ratios, verified = (
            calibration.bounded(against(asked.scores, asked.lengths), asked.lengths)
            for against in (calibration.against_outsider, calibration.against_anyone)
        )
        own, truth = chances[inside], case.truth[inside]
        bits = cllr(*verification_trials(case, verified))
        if not case.kind.startswith("suspect"):
            bits -= np.log2(own[np.arange(len(own)), truth] + 1e-9).mean() / 2
            bits += 0 if inside.all() else cllr(np.log10((10**ratios).mean(axis=1)), inside)
        if case.kind == "whole" and weight == WEIGHTS[0]:
            gap = (own.max(axis=1) - (own.argmax(axis=1) == truth)).mean()
            bits += max(OVERCONFIDENCE * (gap - MARGIN), UNDERCONFIDENCE * (-gap - MARGIN), 0)
        total += weight * bits
    return total


def losses(constants):
    """For each corpus, the mean over the kinds of case."""
    found = {corpus: {} for corpus in cases.CORPORA}
    with single_threaded_blas:
        for case in TRIED:
            if len(case.corpora) == 1 and case.kind not in (
                *FEW[:2],
                cases.CHAPTERS,
                *cases.LOPSIDED,
            ):
                found[case.corpora[0]].setdefault(case.kind, []).append(loss(case, constants))
    weights = {"whole": 2, "halved": 3, "one work": 1.5}
    return [
        np.average(
            [np.mean(v) for v in kinds.values()], weights=[weights.get(k, 0.5) for k in kinds]
        )
        for kinds in found.values()
    ]


def descended(pool):
    """The corrections without each corpus, and then from all. The searches share their trials."""
    masks = [np.array(cases.CORPORA) != left_out for left_out in (*cases.CORPORA, "")]
    found, known = [START] * len(masks), {}
    for name, values in [*GRIDS.items()] * ROUNDS:
        options = [
            [replace(now, **{name: value}) for value in values[max(step - 1, 0) : step + 2]]
            for now in found
            for step in [values.index(getattr(now, name))]
        ]
        fresh = list({option for own in options for option in own} - known.keys())
        known |= zip(fresh, map(np.array, pool.map(losses, fresh)), strict=True)
        found = [
            min(own, key=lambda option, mask=mask: known[option][mask].mean())
            for own, mask in zip(options, masks, strict=True)
        ]
    return found


def with_limits(constants, left_out):
    """The loosest limits that keep errors to their rates, and the tightest that cost little."""
    constants = replace(constants, **NO_DOUBTS)
    used, answered = [case for case in TRIED if left_out not in case.corpora], {}

    def by_corpus(kinds, rate, constants):
        found = {}
        for case in (case for case in used if case.kind in kinds):
            of_kind = dict.fromkeys((*asdict(Limits.of(START)), *AUTHOR_WEIGHTS), 0)
            key = id(case), replace(constants, **of_kind)
            answered[key] = answered.get(key) or next(answers(case, constants))
            found.setdefault(case.corpora, []).append(rates(case, answered[key], constants)[rate])
        return np.array([np.mean(values) for values in found.values()])

    def options(name, values):
        return [replace(constants, **{name: round(float(value), 2)}) for value in values]

    def first(name, values, is_met):
        return next(filter(is_met, found := options(name, values)), found[-1])

    def spares_outsiders(kind, constants):
        found = by_corpus([kind], "outsiders attributed", constants)
        return found.mean() <= OUTSIDERS_ATTRIBUTED and found.max() <= IN_THE_WORST_CORPUS

    def tightest(name, points):
        def costs_little(constants):
            lost = (
                by_corpus([k], "right ones lost to kind", constants) for k in ("halved", "1 odd")
            )
            return all(own.mean() <= points for own in lost)

        found = options(name, np.arange(-20, 20, 0.05))
        return found[bisect_left(found, True, hi=len(found) - 1, key=costs_little)]

    def spares_authors(kind, limit, constants):
        return by_corpus([kind], "true authors different", constants).mean() <= limit

    # The floor comes second, or it would hide what too little known text does.
    constants = replace(constants, unrecognised=0)
    powers, shares = np.arange(0.1, 0.7, 0.1), np.arange(0, 0.06, 0.01)
    constants = first(
        "amount_power", powers, partial(spares_authors, "suspect with 1 text", DENIED_WITH_ONE_TEXT)
    )
    # From above, since a floor too low can seem safe by tightening the bounds.
    floors = options("unrecognised", shares[::-1])
    constants = [floors[0], *takewhile(partial(spares_authors, "whole", DENIED), floors)][-1]
    constants = with_first_weights(constants, used)
    constants = tightest("isolation", LOST_TO_ISOLATION)
    constants = tightest("remoteness", LOST_TO_REMOTENESS)
    constants = with_foreign_weights(constants, used)
    constants = tightest("foreignness", LOST_TO_KIND)
    constants = first(
        "crowding",
        np.arange(0.2, 1.3, 0.2),
        lambda c: all(
            by_corpus([kind], "outsiders same", c).mean() <= OTHER_GENRE_SAME for kind in MIXES
        ),
    )
    constants = first(
        "outsider_spread",
        np.arange(0.2, 0.65, 0.1),
        lambda c: all(spares_outsiders(kind, c) for kind in FEW),
    )
    # These only tighten, since the spread was chosen with their starting values.
    counts = np.arange(START.fewest_outsiders, 3.1, 0.5)
    shares = np.arange(START.outsiders_named, 0.03, -0.01)
    constants = first("fewest_outsiders", counts, partial(spares_outsiders, "halved"))
    return first("outsiders_named", shares, partial(spares_outsiders, "halved"))


def print_left_out(by_corpus):
    """Each corpus by the constants that the others gave. A mix goes by its odd candidates'."""
    drawn_in = ("outsiders attributed", "outsiders same")
    shown = {
        "whole": ("overconfidence", "Cllr × 100", "true authors different"),
        "halved": ("outsiders attributed", "rightly attributed", "right ones lost to kind"),
        **dict.fromkeys((*FEW, "novels"), ("outsiders attributed",)),
        "suspect with 1 text": ("true authors different",),
        **dict.fromkeys(("0 odd", *MIXES, cases.EVEN, cases.NEAR, cases.AMONG_FEW), drawn_in),
        **dict.fromkeys(("1 odd", "8 odd"), (*drawn_in, "right ones lost to kind")),
        ODD_SUSPECT: ("outsiders same",),
        cases.FOREIGN: drawn_in,
        cases.CHAPTERS: ("true authors different", "candidates ruled out"),
        **dict.fromkeys(cases.LOPSIDED, ("theirs given to others, if closed", "right, if closed")),
    }
    rows = {}
    for case in TRIED:
        constants = by_corpus[case.corpora[-1]]
        figures = rates(case, next(answers(case, constants)), constants)
        for name in shown.get(case.kind, ()):
            rows.setdefault((case.kind, name), {}).setdefault(case.corpora[-1], []).append(
                figures[name]
            )
    table = []
    for (kind, name), found in rows.items():
        means = {corpus: float(np.mean(values)) for corpus, values in found.items()}
        cells = [means.get(corpus, "") for corpus in cases.CORPORA]
        table.append([f"{kind}: {name}", *cells, float(np.mean(list(means.values())))])
    print_table(["Left out, %", *cases.CORPORA, "Mean"], table)


def _share(found):
    global TRIED
    TRIED = found


def main(write, cache):
    if not (cache and cache.exists()):
        with ProcessPoolExecutor() as pool:
            found = list(pool.map(tried, cases.all_cases()))
        if cache:
            cache.write_bytes(pickle.dumps(found))
    _share(pickle.loads(cache.read_bytes()) if cache else found)
    with ProcessPoolExecutor(initializer=_share, initargs=(TRIED,)) as pool:
        *others, final = pool.map(with_limits, descended(pool), [*cases.CORPORA, None])
        without = [replace(final, **{name: value}) for name, value in SWITCHED_OFF.items()]
        full, *ablated = np.mean(list(pool.map(losses, [final, *without])), axis=1)
    costs = {
        name: f"{value - full:+.4f}" for name, value in zip(SWITCHED_OFF, ablated, strict=True)
    }
    rows = [
        [name, *(f"{getattr(c, name):g}" for c in (*others, final)), costs.get(name, "")]
        for name in asdict(final)
    ]
    print_table(["Without", *cases.CORPORA, "All", "Bits lost when off"], rows)
    print_left_out(dict(zip(cases.CORPORA, others, strict=True)))
    if write:
        tuning.PATH.write_text(json.dumps(asdict(final), indent=2) + "\n", "ascii")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--write", action="store_true")
    parser.add_argument("--cache", type=Path, help="keeps the fitted cases between runs")
    main(**vars(parser.parse_args()))
