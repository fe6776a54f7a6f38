"""Texts by invented writers, who differ in how often they use each word of one vocabulary."""

import numpy as np

_WORDS = np.array([c + v + end for c in "bdklmnprst" for v in "aeiou" for end in ("", "n", "sta")])


def invented_text(writer, work, words=600):
    habits = np.random.default_rng(writer).lognormal(0, 0.9, len(_WORDS))
    drawn = np.random.default_rng([writer, work]).choice(_WORDS, words, p=habits / habits.sum())
    return " ".join(" ".join(drawn[i : i + 12]).capitalize() + "." for i in range(0, words, 12))


def invented_corpus(names, works=3, words=600):
    return {
        name: [invented_text(writer, work, words) for work in range(works)]
        for writer, name in enumerate(names)
    }
