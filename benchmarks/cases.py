"""Cases cut from the real corpora, with their answers, to tune and to measure confidence on."""

import json
import random
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain, permutations, product

from corpora import SUITES, by_author, data_folder, read_pairs, suite_paths

from whosehand.features.letters import lacks_spaces, words
from whosehand.features.passages import blocks

CORPORA = (*SUITES, "enron")
GENRES = {"news": "ccat50", "blogs": "blogs100", "mail": "enron", "novels": "english"}
AMONG_FEW, EVEN, NEAR = "1 odd among few", "1 or 3 odd, in even lengths", "1 odd who is near"
FOREIGN, CHAPTERS = "text of another genre", "chapters as works"
LOPSIDED = ("a candidate with 1 work", "a candidate with 2 works", "a candidate with 3 works")
_MOST_ASKED = 300
"""Of the candidates' texts, and again of outsiders'."""


@dataclass(frozen=True)
class Case:
    kind: str
    corpora: tuple[str, ...]
    """Those that its texts come from."""
    name: str
    known: dict[str, list[str]]
    asked: list[tuple[str, str]]
    """True authors and texts. An author who is not in `known` is an outsider."""
    focus: tuple[str, ...] = ()
    """The suspect, or the candidates of another genre."""


@cache
def suite(name):
    known, asked = map(read_pairs, suite_paths(name))
    return by_author(known), asked


def spread(items, most=_MOST_ASKED):
    return items if len(items) <= most else [items[len(items) * i // most] for i in range(most)]


def first_words(text, number):
    """Where there are no spaces, about so many words take twice as many characters."""
    return text[: 2 * number] if lacks_spaces(text) else " ".join(text.split()[:number])


def _among(kind, corpus, name, known, asked, focus=(), outsiders=_MOST_ASKED):
    inside = spread([pair for pair in asked if pair[0] in known])
    outside = spread([pair for pair in asked if pair[0] not in known], outsiders)
    return Case(kind, (corpus,), name, known, inside + outside, focus)


def whole(corpus):
    yield _among("whole", corpus, "all", *suite(corpus))


def halved(corpus):
    """Every second author removed, in both ways."""
    known, asked = suite(corpus)
    for first in (0, 1):
        kept = {author: known[author] for author in sorted(known)[first::2]}
        yield _among("halved", corpus, str(first), kept, asked)


def one_work(corpus):
    known, asked = suite(corpus)
    kept = {author: known[author][:1] for author in sorted(known)[::2]}
    yield _among("one work", corpus, "0", kept, asked)


def chapters():
    """Each author's longest known work, in eight files that pass for works."""
    for corpus, (draw, number) in product(("english", "arabic", "japanese"), enumerate((4, 6, 10))):
        known, asked = suite(corpus)
        chosen = random.Random(f"{corpus}{draw}").sample(sorted(known), number)
        kept = {author: blocks(max(known[author], key=len), 8) for author in chosen}
        yield _among(CHAPTERS, corpus, str(draw), kept, asked, outsiders=60)


def few(corpus, draws=4):
    known, asked = suite(corpus)
    for number in (2, 3, 5):
        for draw in range(draws):
            chosen = random.Random(f"{corpus}{number}{draw}").sample(sorted(known), number)
            kept = {author: known[author] for author in chosen}
            yield _among(f"{number} candidates", corpus, str(draw), kept, asked, outsiders=60)


def suspects(corpus, draws=5):
    """A suspect with 1, 3 or 10 known texts, beside up to twelve writers with up to ten each."""
    known, asked = suite(corpus)
    for draw in range(draws):
        authors = random.Random(f"{corpus}{draw}").sample(sorted(known), len(known))
        suspect, others = authors[0], authors[1 : min(len(authors) - 3, 13)]
        for number in sorted({min(number, len(known[suspect])) for number in (1, 3, 10)}):
            kept = {suspect: known[suspect][:number]} | {a: known[a][:10] for a in others}
            # The suspect's other known works are as unseen as the questioned ones.
            spare = [(suspect, text[:3000]) for text in known[suspect][number:][-6:]]
            own = spread([pair for pair in asked if pair[0] == suspect], 12) + spare
            strangers = spread([pair for pair in asked if pair[0] not in kept], 40)
            kind = "suspect with " + ("1 text" if number == 1 else "3" if number <= 3 else "more")
            yield Case(kind, (corpus,), str(draw), kept, own + strangers, (suspect,))


def lopsided(known, asked, corpus, draws=10):
    """One of two to five candidates has one, two or three works, and the others up to twelve."""
    for works, draw in product((1, 2, 3), range(draws)):
        chance = random.Random(f"{corpus}{works}{draw}")
        number = min((2, 2, 3, 3, 5)[draw % 5], len(known))
        scant, *others = authors = chance.sample(sorted(known), number)
        own = chance.sample(known[scant], len(known[scant]))
        kept = {scant: own[:works]} | {author: known[author][:12] for author in others}
        texts = [(scant, text[:3000]) for text in own[works:][:8]]
        texts += [pair for a in authors for pair in spread([p for p in asked if p[0] == a], 12)]
        yield Case(LOPSIDED[works - 1], (corpus,), str(draw), kept, texts, (scant,))


def mixes(odd_counts=(0, 1, 2, 3, 8), draws=2, seed=""):
    """Fifteen candidates of one genre and a few of another, whose outsiders are asked about.

    With no odd candidates, the first of the fifteen has two texts of the other genre.
    """
    for (usual, main), (odd, other) in permutations(GENRES.items(), 2):
        (known, asked), (foreign, foreign_asked) = suite(main), suite(other)
        labelled = [(f"{odd} {author}", text) for author, text in foreign_asked]
        for number, draw in product(odd_counts, range(draws)):
            chance = random.Random(f"{usual}{odd}{number}{draw}{seed}")
            kept = {author: known[author][:20] for author in chance.sample(sorted(known), 15)}
            names = chance.sample(sorted(foreign), number or 1)
            strange = {f"{odd} {author}": foreign[author][:20] for author in names}
            texts = spread([pair for pair in labelled if pair[0] not in strange], 100)
            if not number:
                first, strange = next(iter(kept)), {}
                kept[first] = kept[first] + [text[:6000] for text in foreign[names[0]][:2]]
            texts += spread([pair for pair in asked if pair[0] in kept], 100)
            texts += spread([pair for pair in labelled if pair[0] in strange], 40)
            name = f"{odd} among {usual}, {draw}"
            yield Case(f"{number} odd", (main, other), name, kept | strange, texts, tuple(strange))


def even_mixes(length=3000):
    """Mixes whose known texts are cut again, so that the length of a work shows nothing."""
    for case in mixes((1, 3), seed="even"):
        joined = {author: "\n\n".join(texts) for author, texts in case.known.items()}
        known = {author: blocks(text, round(len(text) / length)) for author, text in joined.items()}
        yield replace(case, kind=EVEN, known=known)


def near_mixes(draws=4):
    """The odd candidate is the one of eight whose commonest words are most like the others'."""
    for (usual, main), (odd, other) in permutations(GENRES.items(), 2):
        (known, asked), (foreign, foreign_asked) = suite(main), suite(other)
        for draw in range(draws):
            chance = random.Random(f"{usual}{odd}{draw}near")
            kept = {author: known[author][:20] for author in chance.sample(sorted(known), 15)}
            common = _roots(chain(*kept.values())).most_common(60)
            distances = {
                author: sum((own[word] - root) ** 2 for word, root in common)
                for author in chance.sample(sorted(foreign), 8)
                for own in [_roots(foreign[author])]
            }
            chosen = min(distances, key=distances.get)
            kept["odd"] = foreign[chosen][:20]
            texts = spread([(f"{odd} {a}", text) for a, text in foreign_asked if a != chosen], 80)
            texts += spread([pair for pair in asked if pair[0] in kept], 20)
            yield Case(NEAR, (main, other), str(draw), kept, texts, ("odd",))


def _roots(texts):
    counts = Counter(chain(*map(words, texts)))
    total = counts.total()
    return Counter({word: (count / total) ** 0.5 for word, count in counts.items()})


def odd_among_few():
    """One odd candidate beside two to twelve others, all with up to ten texts."""
    for (usual, main), (odd, other) in permutations(GENRES.items(), 2):
        (known, asked), (foreign, foreign_asked) = suite(main), suite(other)
        # Bloggers and mail writers differ most among themselves, so they need more draws.
        for draw in range(16 if odd in ("blogs", "mail") else 3):
            chance = random.Random(f"{usual}{odd}{draw}x")
            number = (2, 3, 4, 4, 6, 8, 12, 4)[draw % 8]
            kept = {author: known[author][:10] for author in chance.sample(sorted(known), number)}
            chosen = chance.choice(sorted(foreign))
            kept["odd"] = foreign[chosen][:10]
            texts = spread([(f"{odd} {a}", text) for a, text in foreign_asked if a != chosen], 30)
            texts += spread([pair for pair in asked if pair[0] in kept], 20)
            yield Case(AMONG_FEW, (main, other), str(draw), kept, texts, ("odd",))


def foreign_texts():
    """Five to fifteen candidates of one genre, and outsiders' texts of another."""
    for (usual, main), (odd, other) in permutations(GENRES.items(), 2):
        known, foreign_asked = suite(main)[0], suite(other)[1]
        texts = spread([(f"{odd} {author}", text) for author, text in foreign_asked], 60)
        for draw, number in enumerate((5, 8, 10, 15)):
            chance = random.Random(f"{usual}{odd}{draw}foreign")
            kept = {author: known[author][:10] for author in chance.sample(sorted(known), number)}
            own = spread([pair for pair in suite(main)[1] if pair[0] in kept], 40)
            yield Case(FOREIGN, (main, other), str(draw), kept, texts + own)


def odd_suspects(draws=8, seed=""):
    """A suspect of one genre, twelve reference writers of another, and the suspect's peers."""
    for (odd, own), (usual, main) in permutations(GENRES.items(), 2):
        (known, asked), (others, _) = suite(own), suite(main)
        for draw in range(draws):
            chance = random.Random(f"{odd}{usual}{draw}{seed}")
            suspect = chance.choice(sorted(known))
            kept = {suspect: known[suspect][:12]}
            kept |= {f"{usual} {a}": others[a][:12] for a in chance.sample(sorted(others), 12)}
            texts = spread([pair for pair in asked if pair[0] == suspect], 12)
            texts += spread([pair for pair in asked if pair[0] != suspect], 60)
            yield Case("suspect of another genre", (main, own), str(draw), kept, texts, (suspect,))


def novels():
    """Whole novels: two known by every second author, and each author's third questioned."""
    books = {}
    for path in sorted((data_folder() / "english-novels").iterdir()):
        books.setdefault(path.name.split("_")[0], []).append(path.read_text("utf-8-sig"))
    asked = [(author, own[2]) for author, own in books.items()]
    for first in (0, 1):
        known = {author: books[author][:2] for author in sorted(books)[first::2]}
        yield Case("novels", ("english",), str(first), known, asked)


def untuned(draws=8):
    """Fan fiction across fandoms, and ten or thirty bloggers who are not in `blogs100`."""
    for folder in sorted((data_folder() / "pan19").glob("problem*")):
        known = {own.name: _texts(own.iterdir()) for own in sorted(folder.glob("candidate*"))}
        truth = json.loads((folder / "ground-truth.json").read_bytes())["ground_truth"]
        answers = {folder / "unknown" / row["unknown-text"]: row["true-author"] for row in truth}
        asked = list(zip(map(answers.get, sorted(answers)), _texts(answers), strict=True))
        yield _among("untuned", "pan19", folder.name, known, asked)
    known, asked = suite("blogs1000")
    for number, draw in product((10, 30), range(draws)):
        others = sorted(known.keys() - suite("blogs100")[0].keys())
        authors = random.Random(f"{number} {draw}").sample(others, number + 40)
        kept, own = {a: known[a] for a in authors[:number]}, [p for p in asked if p[0] in authors]
        yield _among("untuned", f"{number} other bloggers", str(draw), kept, own)


def federalist():
    """Hamilton's and Madison's papers, of which every third is questioned."""
    folders = (data_folder() / "federalist/known" / name for name in ("Hamilton", "Madison"))
    papers = {folder.name: _texts(folder.iterdir()) for folder in folders}
    known = {name: [t for at, t in enumerate(own) if at % 3] for name, own in papers.items()}
    return known, [(name, text) for name, own in papers.items() for text in own[::3]]


def essays_among_others(numbers=(5, 8, 10, 13, 16, 20)):
    """The Federalist's genre is none of the candidates'."""
    essays = federalist()[1]
    for (genre, corpus), number in product(GENRES.items(), numbers):
        known = suite(corpus)[0]
        chosen = random.Random(f"{genre}{number}").sample(sorted(known), number)
        yield Case("essays", (corpus,), str(number), {a: known[a][:10] for a in chosen}, essays)


def _texts(paths):
    return [path.read_text("utf-8-sig") for path in sorted(paths)]


def all_cases():
    for corpus in CORPORA:
        for cases in (whole, halved, one_work, few, suspects):
            yield from cases(corpus)
    yield from mixes()
    yield from mixes((1,), seed="more")
    yield from even_mixes()
    yield from near_mixes()
    yield from odd_among_few()
    yield from odd_suspects()
    yield from foreign_texts()
    yield from chapters()
    yield from novels()
    for corpus in ("serbian", "japanese", "ccat50", "blogs100", "enron"):
        yield from lopsided(*suite(corpus), corpus)
