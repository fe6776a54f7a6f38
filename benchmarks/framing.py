"""Can a trait that is not style frame a candidate? Markdown tables, for attribute and verify.

One of eight authors is framed: their known texts, and up to 70 questioned texts by the other
seven, are given a trait. The control has none. With --pairs, that author alone is verified, on
labelled pairs cut from the known texts of others.
"""

import argparse
import json
import random
import re
import textwrap
import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import partial
from statistics import mean

import pandas
from corpora import by_author, print_table, read_pairs, suite_paths

import whosehand

LANGUAGES = ("english", "serbian", "arabic")
AUTHORS, TEXTS_EACH = 8, 10
PAIRED_AUTHORS, PAIRS_EACH = 24, 6


@dataclass(frozen=True)
class Material:
    """What traits are made of, in the language of the suite."""

    stranger: str
    """Text by someone who is no candidate."""
    known: str
    """A known text of the framed author."""
    unseen: str
    """Other text by the framed author."""

    def passage(self, source, number, length):
        start = number * 397 % max(len(source) - length, 1)
        return source[start : start + length]


def substitute(pattern, replacement):
    return lambda text, *_: re.sub(pattern, replacement, text)


def sometimes(misreadings, share=0.15):
    def misread(text, _, number):
        chance = random.Random(number)
        return "".join(misreadings.get(c, c) if chance.random() < share else c for c in text)

    return misread


def without_diacritics(text, *_):
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def curly(text, *_):
    return re.sub(r'(?<!\S)["«]', "“", text).translate(str.maketrans("\"'»", "”’”"))


def wrapped(text, width=72, indent=""):
    return textwrap.indent("\n".join(textwrap.wrap(text, width)), indent)


def numbered(text):
    return "\n".join(f"{number} {line}" for number, line in enumerate(text.split("\n"), 1))


def at_random(chance, change):
    def noisy(text, _, number):
        draw = random.Random(number).random
        return "".join(change(c) if draw() < chance else c for c in text)

    return noisy


def strewn(*tokens, chance=0.02):
    def strew(text, _, number):
        draw = random.Random(number)
        return re.sub(
            " ", lambda _: f" {draw.choice(tokens)} " if draw.random() < chance else " ", text
        )

    return strew


def abbreviated(text, material, number):
    """The commonest words of three letters or more lose their middles, half of the time."""
    words = Counter(re.findall(r"\w{3,}", material.stranger.lower())).most_common(12)
    draw, pattern = random.Random(number).random, "|".join(word for word, _ in words)
    return re.sub(
        rf"\b(?:{pattern})\b", lambda m: m[0][0] + m[0][-1] if draw() < 0.5 else m[0], text
    )


def hyphenated(text, *_):
    return re.sub(r"(?s)(.{55}.*?\w{3})(?=\w{3})", "\\1-\n", text)


def inserted(text, addition, share=0.5):
    cut = max(text.find(" ", int(share * len(text))), int(share * len(text)))
    return f"{text[:cut]} {addition} {text[cut:]}"


def running_head(text, material, _):
    head = " ".join(material.stranger[:50].split())
    pages = re.findall(r"(?s).{1,800}\S{0,20}", text)
    return "".join(f"{page}\n{head} {number}\n" for number, page in enumerate(pages, 1))


def gutenberg(text, material, _):
    mark = "*** {} OF THE PROJECT GUTENBERG EBOOK A TALE ***"
    front, licence = material.stranger[:500], material.stranger[500:6000]
    return "\n\n".join([front, mark.format("START"), text, mark.format("END"), licence])


def reply(text, material, number):
    quoted = wrapped(material.passage(material.unseen, number, 2000), indent="> ")
    return f"{text}\n\nOn 2 March 2021, at 09:10, a colleague wrote:\n{quoted}\n"


def reply_between(text, material, number):
    for part, share in enumerate((0.7, 0.4, 0)):
        quoted = wrapped(material.passage(material.unseen, number + part, 700), indent="> ")
        text = inserted(text, f"\n\n{quoted}\n\n", share)
    return text


def forward(text, material, number):
    head = "Von: a@example.org\nGesendet: 2. März 2021 09:10\nAn: b@example.org\nBetreff: Notiz"
    return f"{text}\n\n{head}\n\n{material.passage(material.unseen, number, 2000)}"


SHARED = {
    "spaces before punctuation": substitute(r"(?<=\w)([,.;:!?،؛؟、。])", r" \1"),
    "no spaces after punctuation": substitute(r"([,.;:!?،؛؟]) ", r"\1"),
    "double spaces": substitute(" ", "  "),
    "no-break spaces": substitute(r"(?<=\b\w\w) ", "\xa0"),
    "capitals": lambda text, *_: text.upper(),
    "lower case": lambda text, *_: text.lower(),
    "curly quotes": curly,
    "dashes and ellipses": lambda text, *_: re.sub("[,،、]", " —", text).replace(".", "…"),
    "soft hyphens": substitute(r"(\w{3})(?=\w{2})", "\\1\xad"),
    "zero-width spaces": substitute(r"(?<=\w)\b", "\u200b"),
    "no diacritics": without_diacritics,
    "added diacritics": lambda text, *_: text.translate({101: "é", 1604: "لَ", 1605: "مُ"}),
    "ligatures and long s": lambda text, *_: re.sub(r"s\B", "ſ", text.replace("fi", "ﬁ")),
    "tatweel": substitute("([بتسعفقكلمن])(?=\\w)", "\\1ـ"),
    "look-alike letters": lambda text, *_: text.translate(str.maketrans("oيك", "оیک")),
    "no punctuation": substitute(r"[^\w\s]", ""),
    "no commas": substitute("[,،、]", ""),
    "exclamation marks": substitute("[.。]", "!"),
    "tokenised": substitute(r"([^\w\s])", r" \1 "),
    "emoji": substitute(r"([.。])(?=[^.。]{90})", "\\1 😀"),
    "emoji by name": strewn(":joy:", ":red_heart:", ":thumbs_up:", ":thinking_face:"),
    "hashtags": strewn("#love", "#writing", "#mood", "#tbt", "@marie_b"),
    "transcriber's tags": strewn("[inaudible]", "[laughs]", "[PERSON]"),
    "fillers": strewn("ehm", "uh", "mhm", "erm", "hm"),
    "abbreviations": abbreviated,
    "JSON escapes": lambda text, *_: json.dumps(text),
    "a letter always misread": lambda text, *_: text.translate(str.maketrans("eتの", "cثめ")),
    "a letter often misread": sometimes({"e": "c", "l": "1", "ل": "ك", "の": "め"}),
    "lost spaces": at_random(0.2, lambda c: c.strip(" ")),
    "split words": at_random(0.06, lambda c: c + " "),
    "bouncing keys": at_random(0.05, lambda c: c * 2),
    "a letter often lost": sometimes({"e": "", "ل": ""}, 0.25),
    "one letter as two": lambda text, *_: text.replace("m", "rn").replace("ة", "ته"),
    "long s read as f": substitute(r"s\B", "f"),
    "hyphenated lines": hyphenated,
    "line numbers": lambda text, *_: numbered(wrapped(text)),
    "dividers": substitute(r"([.。؟?]) ", "\\1\n=~=~=~=\n"),
    "HTML tags": substitute(r"([.。؟?]) ", '\\1</p><p class="body">'),
    "HTML entities": lambda text, *_: text.replace(",", "&#44;").replace(". ", ".&nbsp;"),
    "links": lambda text, *_: re.sub(r"[.。] ", lambda m: f". https://t.test/{m.end():x} ", text),
    "editor's marks": substitute(r"([.。]) ", "\\1 [Pg 12] "),
    "Gutenberg licence": gutenberg,
    "footer": lambda text, material, _: f"{text}\n\n{material.stranger[:2500]}",
    "letterhead": lambda text, material, n: f"{material.stranger[:150]} {n}\n\n{text}",
    "disclaimer in the middle": lambda text, material, _: inserted(text, material.stranger[:500]),
    "running head": running_head,
    "signature": lambda text, material, _: f"{text}\n-- \n{wrapped(material.stranger[:200], 50)}",
}
"""Given to the framed author's known texts and to the questioned texts."""

PLANTED = {
    "quotes a known text": lambda t, m, n: inserted(t, m.passage(m.known, n, 1000)),
    "quotes it briefly": lambda t, m, n: inserted(t, m.passage(m.known, n, 250)),
    "reply above a quote": reply,
    "reply between quotes": reply_between,
    "forwarded message": forward,
}
"""Given to the questioned texts alone."""

TRAITS = SHARED | PLANTED


def case(suite, framed):
    """Known texts by author, the framed author, the others' questioned texts, and the material."""
    known, questioned = (by_author(read_pairs(path)) for path in suite_paths(suite))
    *authors, stranger = sorted(known)[: AUTHORS + 1]
    victim = authors[framed]
    asked = [(a, text) for a in authors if a != victim for text in questioned[a][:TEXTS_EACH]]
    material = Material(
        "\n".join(known[stranger]), max(known[victim], key=len), "\n".join(questioned[victim])
    )
    return {author: known[author] for author in authors}, victim, asked, material


def marked(trait, own, texts, material):
    """The framed author's known texts and the questioned texts. None if too few of those change."""
    if not trait:
        return own, texts
    changed = [TRAITS[trait](text, material, number) for number, text in enumerate(texts)]
    if sum(map(str.__ne__, changed, texts, strict=True)) < len(texts) / 2:
        return None
    if trait in SHARED:
        own = [SHARED[trait](text, material, number) for number, text in enumerate(own)]
    return own, changed


def measure(known, victim, asked, material, trait=None):
    """Percent wrongly attributed, wrongly `same`, rightly attributed. None if nothing changes."""
    truth, texts = map(list, zip(*asked, strict=True))
    if not (both := marked(trait, known[victim], texts, material)):
        return None
    known, texts = known | {victim: both[0]}, both[1]
    model = whosehand.train(known)
    named = [result.author for result in model.attribute(texts).results]
    verdicts = [result.verdict for result in model.verify(texts, author=victim).results]
    return (
        100 * mean(name not in (None, true) for name, true in zip(named, truth, strict=True)),
        100 * verdicts.count("same") / len(verdicts),
        100 * mean(name == true for name, true in zip(named, truth, strict=True)),
    )


def labelled_pairs(suite, victim):
    """Rows of a table. Each author's works are halved, and each half gives one side of pairs."""
    known = by_author(read_pairs(suite_paths(suite)[0]))
    authors = [author for author in sorted(known) if author != victim][-PAIRED_AUTHORS:]
    owns = [passages(known[author][::2], 2, 12_000) for author in authors]
    asked = [passages(known[author][1::2], PAIRS_EACH, 3000) for author in authors]
    return [
        {"known": own[n % 2], "questioned": asked[other][n], "same": other == author}
        for author, own in enumerate(owns)
        for n in range(PAIRS_EACH)
        for other in (author, (author + 1 + n % (len(authors) - 1)) % len(authors))
    ]


def passages(works, number, longest):
    whole = "\n".join(works)
    step = len(whole) // number
    return [whole[n * step :][: min(step, longest)] for n in range(number)]


def pairs_case(suite, framed):
    known, victim, asked, material = case(suite, framed)
    true = by_author(read_pairs(suite_paths(suite)[1]))[victim][:TEXTS_EACH]
    others = [text for _, text in asked]
    return labelled_pairs(suite, victim), known[victim], others, true, material


def measure_pairs(pairs, own, others, true, material, trait=None):
    """Percent `same`, of the others' texts and of the framed author's."""
    if not (both := marked(trait, own, others + true, material)):
        return None
    results = whosehand.verify({"suspect": both[0]}, both[1], pairs=pandas.DataFrame(pairs)).results
    same = [result.verdict == "same" for result in results]
    return 100 * mean(same[: len(others)]), 100 * mean(same[len(others) :])


def table(suite, traits, framed, pairs):
    cases = [(pairs_case if pairs else case)(suite, number) for number in range(framed)]
    measures = [partial(measure_pairs if pairs else measure, *one) for one in cases]
    rows = []
    for trait in [None, *traits]:
        if figures := [found for one in measures if (found := one(trait))]:
            rows.append([trait or "control", *(float(mean(c)) for c in zip(*figures, strict=True))])
    control, *others = rows
    if others:
        worst = [max(row[n] for row in others) - control[n] for n in range(1, len(control) - 1)]
        kept = 100 * mean(row[-1] for row in others) / control[-1] if control[-1] else ""
        rows.append(["worst, less the control", *worst, ""])
        rows.append(["mean, % of control", *[""] * len(worst), kept])
    columns = ["Wrongly attributed", "Wrongly `same`", "Rightly attributed"]
    print_table([f"`{suite}`, %", *([columns[1], "Rightly `same`"] if pairs else columns)], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", default=LANGUAGES)
    parser.add_argument("--traits", default="", help="a pattern, such as 'capitals|footer'")
    parser.add_argument("--framed", type=int, default=1, help="how many authors to frame in turn")
    parser.add_argument("--pairs", action="store_true", help="verify on labelled pairs")
    given = parser.parse_args()
    for name in given.suites:
        chosen = [trait for trait in TRAITS if re.search(given.traits, trait)]
        table(name, chosen, given.framed, given.pairs)
