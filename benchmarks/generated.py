"""Inputs too large to keep, made from a seed. Usage: generated.py FOLDER."""

import json
import sys
from itertools import cycle
from pathlib import Path

import numpy as np
from corpora import data_folder

_WORDS, _HABITS = 20_000, 40


def _vocabulary(chance):
    syllables = np.array([c + v for c in "bcdfghklmnprstvz" for v in "aeiou"])
    words = ["".join(chance.choice(syllables, chance.integers(1, 5))) for _ in range(_WORDS)]
    return np.array([*",.;", *sorted(words, key=len)], object)


def write_authors(folder, authors, known_each=10, questioned=1000, characters=2000):
    """Words drawn by Zipf's law, and one in twelve from the author's own favourites."""
    chance = np.random.default_rng(0)
    words = _vocabulary(chance)
    cumulative = np.cumsum(1 / np.arange(3, len(words) + 3))
    favourites = chance.integers(0, 3000, (authors, _HABITS))

    def text(author):
        drawn = cumulative.searchsorted(chance.random(characters // 3) * cumulative[-1])
        drawn[::12] = chance.choice(favourites[author], len(drawn[::12]))
        return " ".join(words[drawn])[:characters]

    paths = [folder / f"{part}-{authors}.jsonl" for part in ("known", "questioned")]
    labels = np.arange(authors).repeat(known_each), chance.integers(0, authors, questioned)
    for path, own in zip(paths, labels, strict=True):
        with path.open("w", encoding="utf-8") as stream:
            for author in own:
                print(json.dumps({"author": f"a{author}", "text": text(author)}), file=stream)


def write_long_text(path, size=500_000_000):
    novels = cycle(sorted((data_folder() / "english-novels").iterdir()))
    with path.open("wb") as stream:
        while stream.tell() < size:
            stream.write(next(novels).read_text("utf-8-sig").encode())


if __name__ == "__main__":
    for number in (1000, 10_000):
        write_authors(Path(sys.argv[1]), number)
    write_long_text(Path(sys.argv[1], "long.txt"))
