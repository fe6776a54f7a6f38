"""Verdicts and confidence on the cases of cases.py, through the public functions.

Usage: confidence.py [claims] [outsiders] [few] [suspects] [untuned] [federalist]; by default, all.
"""

import sys
from dataclasses import replace
from functools import partial

import cases
import numpy as np
from cases import CORPORA
from corpora import print_table

import whosehand


def attributed(case):
    """Percentages of the candidates' texts, and of outsiders'."""
    results = whosehand.attribute(case.known, [text for _, text in case.asked]).results
    truth = np.array([author for author, _ in case.asked])
    inside, verdicts = np.isin(truth, list(case.known)), np.array([r.verdict for r in results])
    right = truth == [r.candidates[0].author if r.candidates else "" for r in results]
    claimed = np.array([r.candidates[0].probability if r.candidates else 0 for r in results])
    named = verdicts == "attributed"
    shares = {
        "overconfidence": (claimed - right)[inside],
        "right when 90% is claimed": right[inside & (claimed >= 0.9)],
        "outsiders attributed": named[~inside],
        "outsiders `none_of_these`": (verdicts == "none_of_these")[~inside],
        "candidates rightly attributed": (named & right)[inside],
        "candidates wrongly attributed": (named & ~right)[inside],
        "candidates `none_of_these`": (verdicts == "none_of_these")[inside],
    }
    return {name: 100 * share.mean() for name, share in shares.items() if len(share)}


def closed(case):
    """With --closed-set, percentages of the texts by the candidate with few works, and of all."""
    found = whosehand.attribute(case.known, [text for _, text in case.asked], closed_set=True)
    truth = np.array([author for author, _ in case.asked])
    named = np.array([result.author or "" for result in found.results])
    shares = {
        "theirs given to others": ((named != "") & (named != truth))[truth == case.focus[0]],
        "right": named == truth,
    }
    return {name: 100 * share.mean() for name, share in shares.items()}


def verified(case):
    (suspect,) = case.focus
    reference = {author: texts for author, texts in case.known.items() if author != suspect}
    own = [text for author, text in case.asked if author == suspect]
    asked = [text for _, text in case.asked]
    results = whosehand.verify({suspect: case.known[suspect]}, asked, reference=reference).results
    true, others = results[: len(own)], results[len(own) :]
    claims = [r.validation.metrics.true_rejected for r in true if r.validation]
    shares = {
        "true authors `different`": [r.verdict == "different" for r in true],
        "the rate that results claim": claims,
        "true authors `same`": [r.verdict == "same" for r in true],
        "outsiders `same`": [r.verdict == "same" for r in others],
    }
    return {name: 100 * np.mean(share) for name, share in shares.items() if share}


def table(title, chosen, names, measure=attributed):
    """A row for each kind of case and figure, and a column for each corpus."""
    found = {}
    for case in chosen:
        for name, value in measure(case).items():
            if names is None or name in names:
                found.setdefault((case.kind, name), {}).setdefault(case.corpora[-1], []).append(
                    value
                )
    columns = list(dict.fromkeys(corpus for row in found.values() for corpus in row))
    rows = []
    for (kind, name), row in sorted(found.items(), key=lambda item: item[0][0]):
        means = {corpus: float(np.mean(values)) for corpus, values in row.items()}
        mean = float(np.mean(list(means.values())))
        rows.append([f"{kind}: {name}", *(means.get(corpus, "") for corpus in columns), mean])
    print_table([title, *columns, "Mean"], rows)


def in_every_corpus(*makers):
    return (case for maker in makers for corpus in CORPORA for case in maker(corpus))


def cut(corpus):
    for case in cases.whole(corpus):
        asked = [(author, cases.first_words(text, 15)) for author, text in case.asked]
        yield replace(case, kind="15 words", asked=asked)


VERDICTS = ("outsiders attributed", "candidates rightly attributed", "candidates `none_of_these`")


def claims():
    names = (
        "overconfidence",
        "right when 90% is claimed",
        *VERDICTS[1:2],
        "candidates wrongly attributed",
    )
    table("%", in_every_corpus(cases.whole), names)
    table("%", in_every_corpus(cut, cases.one_work), names[:1])


def outsiders():
    names = (*VERDICTS, "candidates wrongly attributed", "outsiders `none_of_these`")
    table("%", (replace(c, kind=f"half {c.name}") for c in in_every_corpus(cases.halved)), names)


def few():
    table("%", [*in_every_corpus(cases.few), *cases.novels()], VERDICTS)


def suspects():
    table("%", in_every_corpus(partial(cases.suspects, draws=20)), None, verified)


def federalist():
    table("%", cases.essays_among_others(), VERDICTS[:1])
    table("%", cases.lopsided(*cases.federalist(), "federalist"), None, closed)


def untuned():
    names = ("overconfidence", *VERDICTS, "candidates wrongly attributed")
    table("%", cases.untuned(), names)


if __name__ == "__main__":
    tables = {f.__name__: f for f in (claims, outsiders, few, suspects, untuned, federalist)}
    for name in sys.argv[1:] or tables:
        tables[name]()
