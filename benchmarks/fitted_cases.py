"""The cases of cases.py, fitted once, and the answers that any constants then give for them."""

from dataclasses import dataclass

import cases
import numpy as np

from whosehand.api.analysis import analysing
from whosehand.api.known import screened_training
from whosehand.calibration import tuning
from whosehand.calibration.evidence import SURE, Calibration
from whosehand.calibration.leads import on_a_new_subject
from whosehand.calibration.metrics import cllr
from whosehand.calibration.own_leads import OwnLeads
from whosehand.calibration.ratios import DECISIVE
from whosehand.decisions.kinds import AUTHOR_WEIGHTS, Kinds
from whosehand.decisions.limits import NO_SUPPORT, Limits
from whosehand.decisions.trust import Trust
from whosehand.features.letters import visible_length
from whosehand.features.subjects import subject_shares
from whosehand.scorers.auto import Auto
from whosehand.scorers.base import fit_with_trials

WORDS, WEIGHTS = (None, 100, 25), (0.6, 0.25, 0.15)
"""The questioned texts are whole, and cut to so many words."""
FEW = ("2 candidates", "3 candidates", "5 candidates")
MIXES, ODD_SUSPECT = ("1 odd", "2 odd", "3 odd", "8 odd"), "suspect of another genre"
RIGHT = {
    **{"halved": 3, "whole": 1, "5 candidates": 1.5, "suspect with 3": 1},
    **{"1 odd": 4, "3 odd": 2, "8 odd": 2, cases.EVEN: 1},
}
FRAMED = {
    **{"1 odd": 1.5, "2 odd": 1, "3 odd": 1.5, "8 odd": 0.3},
    **{ODD_SUSPECT: 1, cases.AMONG_FEW: 2, cases.EVEN: 2.5, cases.NEAR: 2.5},
}
"""The kinds of case that teach the signs of kind, by right answers and by framed ones; weights."""
FAVOURED = 3
"""So many of each text's best candidates have their signs kept."""


@dataclass
class Asked:
    """A case's questioned texts, at one length."""

    scores: np.ndarray
    lengths: np.ndarray
    favoured: tuple[np.ndarray, np.ndarray]
    """Rows and their best candidates: every text's first, and then the next."""
    signs: np.ndarray

    @classmethod
    def of(cls, texts, scores, kinds):
        authors = (-scores).argsort(axis=1, kind="stable")[:, :FAVOURED].T.ravel()
        rows = np.resize(np.arange(len(texts)), len(authors))
        # A candidate who is far behind gets no verdict.
        centred = scores - scores.mean(axis=1, keepdims=True)
        kept = centred[rows, authors] >= centred.max(axis=1)[rows] / 2
        rows, authors = rows[kept], authors[kept]
        signs = kinds.signs([texts[row] for row in rows], scores[rows], authors)
        return cls(scores, np.array(list(map(visible_length, texts))), (rows, authors), signs)

    @property
    def best(self):
        return self.scores.argmax(axis=1)


@dataclass
class Tried:
    """A case, with all that does not depend on the constants."""

    kind: str
    corpora: tuple[str, ...]
    trials: object
    amounts: np.ndarray
    truth: np.ndarray
    focus: list[int]
    author_signs: np.ndarray
    asked: list[Asked]
    """For each of WORDS."""
    new_subject: np.ndarray | None

    @property
    def has_rivals(self):
        """For each text, whether it is by a candidate who has rivals of their kind."""
        is_odd = np.isin(self.truth, self.focus) & (self.kind in {*FRAMED} - {MIXES[-1]})
        return (self.truth >= 0) & ~is_odd


def tried(case):
    with analysing("attribute", {"jobs": 1}) as analysis:
        training, _ = screened_training(analysis, analysis.read_known(case.known))
        scorer, trials = fit_with_trials(Auto(), training)
        whole = analysis.read([text for _, text in case.asked], "questioned").texts
        cut = [[cases.first_words(text[:3000], n) for text in whole] if n else whole for n in WORDS]
        scored = [np.nan_to_num(scorer.scores(texts)) for texts in cut]
        learned = training, tuning.TUNING, scorer.folding, OwnLeads.of(trials)
        kinds, of_authors = Kinds.with_author_signs(*learned)
        asked = [Asked.of(*own, kinds) for own in zip(cut, scored, strict=True)]
    numbers = {author: number for number, author in enumerate(training.authors)}
    truth = np.array([numbers.get(author, -1) for author, _ in case.asked])
    focus = [numbers[author] for author in case.focus]
    new_subject = on_a_new_subject(subject_shares(training.works_of_each()))
    known = trials, training.amounts, truth, focus, of_authors
    return Tried(case.kind, case.corpora, *known, asked, new_subject)


def answers(case, constants):
    """For each length, before any doubts about kind: verify's unbounded ratios and its bounded
    ones, and the trust in the best candidates.
    """
    calibration = Calibration.learned_from(
        case.trials, case.amounts, constants, new_subject=case.new_subject
    )
    for own in case.asked:
        unbounded = calibration.against_anyone(own.scores, own.lengths)
        shares = calibration.probabilities(own.scores, own.lengths).max(axis=1)
        trust = Trust.of(calibration, own.scores, own.lengths, shares)
        yield unbounded, calibration.bounded(unbounded, own.lengths), trust


def verification_trials(case, ratios):
    """The ratios of true authors and of outsiders, or of other candidates if there are none."""
    columns = case.focus if case.kind.startswith("suspect") else list(range(ratios.shape[1]))
    same, outside = case.truth[:, None] == columns, case.truth[:, None] < 0
    kept = same | outside if outside.any() else np.ones_like(same)
    return ratios[:, columns][kept], same[kept]


def doubted_in(case, asked, unbounded, constants):
    """For each text and author, whether a limit on kind is passed."""
    isolations = case.author_signs @ [getattr(constants, name) for name in AUTHOR_WEIGHTS]
    doubted = np.zeros(unbounded.shape, bool)
    doubted[asked.favoured] = Limits.of(constants).doubts(
        isolations[asked.favoured[1]], asked.signs, unbounded[asked.favoured]
    )
    return doubted


def rates(case, found, constants):
    """Percentages for whole texts, with `found` the first of `answers`."""
    (unbounded, verified, trust), asked = found, case.asked[0]
    best, inside, is_suspect = asked.best, case.truth >= 0, case.kind.startswith("suspect")
    doubted = doubted_in(case, asked, unbounded, constants)
    verified = np.minimum(verified, np.where(doubted, NO_SUPPORT, np.inf))
    named = trust.doubting(doubted[range(len(best)), best]).names_best
    ratios, same = verification_trials(case, verified)
    accepted = verified[:, case.focus if is_suspect else slice(None)] >= DECISIVE
    shares = {
        "outsiders attributed": named[~inside],
        "outsiders same": accepted.any(axis=1)[~inside],
        "rightly attributed": (named & (best == case.truth))[inside],
        "right ones lost to kind": (trust.names_best & ~named & (best == case.truth))[
            case.has_rivals
        ],
        "theirs given to others, if closed": ((trust.share >= SURE) & (best != case.truth))[
            np.isin(case.truth, case.focus)
        ],
        "right, if closed": ((trust.share >= SURE) & (best == case.truth))[inside],
        "candidates ruled out": trust.names_nobody[inside],
        "overconfidence": (trust.share - (best == case.truth))[inside],
        "true authors different": ratios[same] <= -DECISIVE,
    }
    return {k: 100 * v.mean() for k, v in shares.items() if len(v)} | {
        "Cllr × 100": 100 * cllr(ratios, same)
    }
