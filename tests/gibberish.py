"""Seeded texts of invented words, and corpora made of them."""

import random
from string import ascii_lowercase

from whosehand.corpus import Corpus, Document

_SEEDED = random.Random(0)
_WORDS = ["".join(_SEEDED.choices(ascii_lowercase, k=_SEEDED.randint(1, 8))) for _ in range(3000)]


def prose(seed, characters=2000):
    """Sentences on one line. Texts of different seeds share words, but no phrase."""
    chance = random.Random(seed)
    sentences = (" ".join(chance.choices(_WORDS, k=12)) for _ in range(characters // 40 + 1))
    return ". ".join(map(str.capitalize, sentences))[:characters].strip(". ") + "."


def in_script(text, first_letter):
    """With a to z replaced by the 26 characters from `first_letter` on."""
    return text.lower().translate({ord("a") + i: ord(first_letter) + i for i in range(26)})


def corpus_of(**texts):
    """Each text is a work. The author `questioned` stands for no author."""
    return Corpus(
        tuple(
            Document(f"{name}{n}", text, None if name == "questioned" else name, f"{name}{n}")
            for name, own in texts.items()
            for n, text in enumerate(own)
        )
    )
