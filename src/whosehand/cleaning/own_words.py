"""Documents to their writers' own words. See docs/reference/cleaning.md."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace

import numpy as np

from whosehand.arrays import Array
from whosehand.cleaning.chat_logs import is_dialogue
from whosehand.cleaning.sharing import (
    TEMPLATE,
    Repeats,
    among,
    copied_runs,
    passage_prints,
    runs,
)
from whosehand.cleaning.sifting import Sifting
from whosehand.cleaning.stretches import SHINGLE, STRIDE, Sample, Stretches, merged
from whosehand.corpus import Corpus

_LONGEST_TEMPLATE = 25_000
"""Letters. Project Gutenberg's licence has 15,000; what is longer is another edition."""


@dataclass(frozen=True, eq=False)
class Sieve:
    """What the known texts teach about others' words: hashes, and none of the words."""

    ids: tuple[str, ...]
    passages: Array
    shingles: Array
    """Those of templates, sorted."""
    sentences: Array
    """The short sentences, lines and edges that are templates, sorted."""

    @classmethod
    def learn(cls, known: Corpus) -> tuple[Sieve, Corpus]:
        """The sieve, and the known texts without what is marked, habitual or shared among them."""
        texts = Sifting(known.documents)
        sample, ids = texts.sample, tuple(document.id for document in known.documents)
        authors = _numbered(document.author for document in known.documents)
        works = _numbered((document.author, document.work) for document in known.documents)
        shingles = Repeats.of(sample, sample.shingles, authors, works)
        sentences = Repeats.of(sample, sample.sentences, authors, works)

        # Versions of one text must not erase each other: they are held out together instead.
        shared = shingles.passages(sample, shingles.works > 1).letters_by_text(sample)
        is_version = 2 * shared > np.diff(sample.bounds)
        is_edition = is_version & (shared > _LONGEST_TEMPLATE)

        def are_removable(repeats: Repeats) -> Array:
            own = sample.texts_at(repeats.stretches.starts)
            is_kept = is_edition[own] | (is_version[own] & (repeats.works < 3))
            removable: Array = repeats.is_foreign | ~is_kept
            return removable

        habitual = shingles.stretches.chosen(shingles.is_habitual & are_removable(shingles))
        short = sentences.stretches.chosen(sentences.is_habitual & are_removable(sentences))
        fringes = Repeats.of(sample, _fringes(sample, habitual), authors, works)
        habitual = merged(habitual, fringes.stretches.chosen(fringes.is_habitual))
        texts.leave_out(runs(sample, habitual, TEMPLATE), 0)
        texts.leave_out(runs(sample, short, 0), 0)
        edges = Repeats.of(sample, texts.edges, authors, works)
        signs = np.unique(edges.stretches.hashes[edges.is_habitual & are_removable(edges)])
        texts.leave_out_edges(signs)
        copied = shingles.passages(sample, (shingles.works > 1) & are_removable(shingles))
        texts.leave_out(copied, STRIDE, ids)
        sieve = cls(
            ids, passage_prints(sample), np.unique(habitual.hashes), np.union1d(short.hashes, signs)
        )
        return sieve, replace(known, documents=tuple(texts.finished(keep_copies=True)))

    def with_reference(self, reference: Corpus) -> tuple[Sieve, Corpus]:
        """The sieve with the reference's templates too, and the reference without any.

        Passages of known texts stay, so that a reference text that holds one can be set aside.
        """
        learned, reference = Sieve.learn(reference)
        joint = replace(
            self,
            shingles=np.union1d(self.shingles, learned.shingles),
            sentences=np.union1d(self.sentences, learned.sentences),
        )
        texts = Sifting(reference.documents)
        self._leave_out_templates(texts)
        documents = (
            replace(new, left_out=old.left_out + new.left_out)
            for old, new in zip(reference.documents, texts.finished(keep_copies=True), strict=True)
        )
        return joint, replace(reference, documents=tuple(documents))

    def apply(self, questioned: Corpus) -> Corpus:
        """Each text is sifted on its own."""
        texts = Sifting(questioned.documents)
        self._leave_out_templates(texts)
        texts.leave_out(copied_runs(texts.sample, self.passages), SHINGLE + STRIDE, self.ids)
        pairs = zip(questioned.documents, texts.finished(keep_copies=False), strict=True)
        # Scraps of a dialogue would pass for one person's words.
        documents = (old if new.left_out and is_dialogue(old.text) else new for old, new in pairs)
        return replace(questioned, documents=tuple(documents))

    def _leave_out_templates(self, texts: Sifting) -> None:
        sample = texts.sample
        shingles = sample.shingles.chosen(among(sample.shingles.hashes, self.shingles))
        sentences = sample.sentences.chosen(among(sample.sentences.hashes, self.sentences))
        fringes = _fringes(sample, shingles)
        shingles = merged(shingles, fringes.chosen(among(fringes.hashes, self.shingles)))
        texts.leave_out(runs(sample, shingles, TEMPLATE), 0)
        texts.leave_out(runs(sample, sentences, 0), 0)
        texts.leave_out_edges(self.sentences)


def or_whole(sifted: Corpus, whole: Corpus) -> Corpus:
    """Where every text must be answered, one of which nothing is left stays whole."""
    pairs = zip(sifted.documents, whole.documents, strict=True)
    return replace(sifted, documents=tuple(own if own.text else old for own, old in pairs))


def _fringes(sample: Sample, shingles: Stretches) -> Stretches:
    """A template's bounds must be exact: one word of it, left in every text, would tell."""
    found = runs(sample, shingles, SHINGLE + 1)
    return sample.fringes(found.starts, found.ends)


def _numbered(values: Iterable[Hashable]) -> Array:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(value, len(numbers)) for value in values], np.intp)
