"""The papers' methods as a careful person would script them, with no NumPy.

Usage: plain_python.py grid KNOWN.jsonl QUESTIONED.jsonl, or plain_python.py initials FOLDER.
"""

import sys
from collections import Counter
from pathlib import Path

from corpora import by_author, read_pairs

LENGTHS = (30, 60, *range(100, 1600, 100), *range(2000, 11_000, 1000))


def byte_counts(text, n):
    data = text.encode()
    return Counter(data[i : i + n] for i in range(len(data) - n + 1))


def ranked(counts):
    total = counts.total()
    return [(g, c / total) for g, c in sorted(counts.items(), key=lambda item: (-item[1], item[0]))]


def cng(questioned, author):
    return sum(
        4 if (a := author.get(g)) is None else (2 * (q - a) / (q + a)) ** 2 for g, q in questioned
    )


def grid(known_path, questioned_path):
    known, questioned = by_author(read_pairs(known_path)), read_pairs(questioned_path)
    for n in range(1, 16):
        authors = {a: ranked(byte_counts("".join(texts), n)) for a, texts in known.items()}
        asked = [(truth, ranked(byte_counts(text, n))) for truth, text in questioned]
        for L in LENGTHS:
            profiles = {author: dict(ngrams[:L]) for author, ngrams in authors.items()}
            right = 0
            for truth, ngrams in asked:
                profile = ngrams[:L]
                distances = {author: cng(profile, own) for author, own in profiles.items()}
                right += truth == min(distances, key=distances.get)
            print(n, L, right)


def initials(folder):
    import regex

    for path in sorted(Path(folder).iterdir()):
        words = regex.findall(r"\p{L}[\p{L}\p{M}]*", path.read_text("utf-8-sig").casefold())
        print(path, ranked(Counter(word[:3] for word in words if len(word) >= 3))[:200])


if __name__ == "__main__":
    {"grid": grid, "initials": initials}[sys.argv[1]](*sys.argv[2:])
