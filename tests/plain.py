"""The methods written the slow, obvious way, for the real code to agree with."""

import unicodedata
from collections import Counter

import regex


def letters_of_words(text):
    text = "".join("i" if c == "İ" else unicodedata.normalize("NFC", c.casefold()) for c in text)
    found = regex.findall(r"\p{L}[\p{L}\p{M}]*", text)
    return [regex.findall(r"\p{L}\p{M}*", word) for word in found]


def ngrams(text, n, unit="byte", position="any"):
    if position == "any" and unit != "word":
        units = text.encode() if unit == "byte" else text
        return Counter(units[i : i + n] for i in range(len(units) - n + 1))
    words = letters_of_words(text)
    if unit == "word":
        words = list(map("".join, words))
        return Counter(" ".join(words[i : i + n]) for i in range(len(words) - n + 1))
    counts = Counter()
    for word in words:
        every = ["".join(word[i : i + n]) for i in range(len(word) - n + 1)]
        chosen = {"initial": every[:1], "final": every[-1:], "medial": every[1:-1], "word": every}
        counts.update(chosen[position])
    return counts


def ranked(counts):
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))


def profile(counts, L):
    total = counts.total()
    return {ngram: count / total for ngram, count in ranked(counts)[:L]}


def distance(name, q, a, language=None):
    def pairs(ngrams):
        return [(q.get(g, 0), a.get(g, 0)) for g in ngrams]

    if name == "bennett":
        every = list({*q, *a, *language})
        expected = [language.get(g, 0) for g in every]
        return -sum((x - e) * (y - e) for (x, y), e in zip(pairs(every), expected, strict=True))
    if name == "euclidean":
        return sum((x - y) ** 2 for x, y in pairs({*q, *a}))
    return sum((2 * (x - y) / (x + y)) ** 2 for x, y in pairs(q if name == "cng" else {*q, *a}))
