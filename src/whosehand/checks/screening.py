"""The checks that run in every analysis, because what they find can invalidate its result."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from whosehand.checks.damage import Damage
from whosehand.checks.language import Language
from whosehand.checks.left_out import large_copies, large_quotations, unanswerable
from whosehand.checks.overlap import LARGE_PART, Fingerprints, Indices, merged
from whosehand.checks.scripts import main_script, script_shares
from whosehand.corpus import Corpus, Document, Finding
from whosehand.wording import counted, listed

# Shares of a questioned text's letters that are in scripts of the known texts.
_COMPARABLE, _FAMILIAR = 0.5, 0.7
_OBSTACLES = ("copy", "dialogue", "no_own_words", "other_script", "unlike_known")


@dataclass(frozen=True, eq=False)
class KnownTexts:
    """What a model remembers of its known texts, in order to screen questioned ones."""

    ids: tuple[str, ...]
    authors: tuple[str | None, ...]
    scripts: tuple[str, ...]
    fingerprints: Fingerprints
    language: Language
    scant: tuple[str, ...] = ()
    """The authors who have too little text to be recognised."""
    damage: Damage | None = None

    @classmethod
    def of(cls, corpus: Corpus) -> KnownTexts:
        return replace(cls.without_damage(corpus), damage=Damage.of(corpus.texts_by_author()))

    @classmethod
    def without_damage(cls, corpus: Corpus) -> KnownTexts:
        return cls(
            tuple(document.id for document in corpus.documents),
            tuple(document.author for document in corpus.documents),
            tuple(map(main_script, corpus.texts)),
            Fingerprints.of(corpus.texts),
            Language.of(corpus.texts),
        )

    def works(self, corpus: Corpus) -> Indices:
        """For each text of the corpus that this was made of, the group to hold it out with.

        Groups count from 0 in order of appearance. One that holds copies may span authors.
        """
        works = _first_of_work(corpus)
        sets = (works[texts].tolist() for texts in self.duplicates)
        return merged(works, (pair for copied in sets for pair in pairwise(copied)))

    def findings(self, corpus: Corpus) -> list[Finding]:
        """Empty texts, one text under two authors, and works that `works` merged."""
        found = [self.damage.finding()] if self.damage else []
        if empty := tuple(d.id for d in corpus.documents if is_empty(d)):
            message = f"There is no text in {listed(empty)}."
            remedy = "Restore the text or remove the file."
            found.append(Finding("empty_text", "warning", message, remedy, empty))
        works = _first_of_work(corpus)
        sets = [texts for texts in self.duplicates if len(self.authors_of(texts)) > 1]
        if sets:
            message = f"Much the same text stands under different authors: {self._named(sets)}."
            remedy = "Keep each text under its true author only."
            found.append(Finding("shared_text", "warning", message, remedy, self._ids(sets)))
        sets = [texts for texts in self.duplicates if len(set(works[texts].tolist())) > 1]
        if sets:
            message = (
                f"{counted(len(self._ids(sets)), 'text')} are duplicates or near-duplicates: "
                f"{self._named(sets)}. Each set counts as one work when works are held out."
            )
            remedy = "Keep one text of each set, so that it does not weigh double."
            found.append(Finding("near_duplicates", "note", message, remedy, self._ids(sets)))
        return found

    @cached_property
    def duplicates(self) -> list[list[int]]:
        """The sets of texts that are copies or near-copies of each other."""
        groups = self.fingerprints.groups()
        sets: dict[int, list[int]] = {}
        for text in np.flatnonzero(np.bincount(groups)[groups] > 1).tolist():
            sets.setdefault(int(groups[text]), []).append(text)
        return list(sets.values())

    def authors_of(self, texts: list[int]) -> list[str]:
        return list(dict.fromkeys(filter(None, (self.authors[text] for text in texts))))

    def screen(self, questioned: Corpus) -> list[list[Finding]]:
        """For each questioned text, what would make its result misleading."""
        copies: dict[int, dict[int, float]] = {}
        for text, known, share in self.fingerprints.copies(Fingerprints.of(questioned.texts)):
            copies.setdefault(text, {})[known] = share
        screened = []
        oddities = self.language.oddities(questioned.texts)
        for text, (document, oddity) in enumerate(zip(questioned.documents, oddities, strict=True)):
            found = [*self._copy_findings(document, copies.get(text)), *large_quotations(document)]
            if hopeless := unanswerable(document, self._author_of.get(document.copy_of or "")):
                found.append(hopeless)
            found += self._script_findings(document)
            if oddity and not obstacle(found):
                message = f"{document.id} {oddity}."
                remedy = "Compare running prose in one language, and check the file's encoding."
                found.append(Finding("unlike_known", "warning", message, remedy, (document.id,)))
            screened.append(found)
        return screened

    @cached_property
    def _author_of(self) -> dict[str, str | None]:
        return dict(zip(self.ids, self.authors, strict=True))

    def _ids(self, sets: list[list[int]]) -> tuple[str, ...]:
        return tuple(self.ids[text] for texts in sets for text in texts)

    def _named(self, sets: list[list[int]]) -> str:
        more = f"; and {counted(len(sets) - 2, 'more set')}" if len(sets) > 2 else ""
        return "; ".join(listed(self._ids([texts]), 4) for texts in sets[:2]) + more

    def _copy_findings(
        self, document: Document, shares: dict[int, float] | None
    ) -> Iterator[Finding]:
        if not shares:
            yield from large_copies(document, self._author_of)
            return
        known = sorted(shares, key=lambda text: -shares[text])
        share, ids = shares[known[0]], self._ids([known])
        extent = "is, wholly or largely, among" if share >= LARGE_PART else "shares passages with"
        remedy = "Take the shared text out of the known texts or out of the questioned one."
        yield Finding(
            "among_known",
            "note" if document.copy_of else "warning",
            f"{document.id} {extent} the known texts: see {listed(ids, 3)}, by "
            f"{listed(self.authors_of(known))} ({share:.0%} of the shorter text is shared). "
            "A match may reflect the copied words and not the style.",
            "" if document.copy_of else remedy,
            (document.id, *ids),
        )

    @cached_property
    def _absent(self) -> dict[str, list[str]]:
        """For each script of the known texts, the authors who have no text in it."""
        written = set(zip(self.authors, self.scripts, strict=True))
        return {
            script: [author for author in self._candidates if (author, script) not in written]
            for script in dict.fromkeys(filter(None, self.scripts))
        }

    @cached_property
    def _candidates(self) -> list[str]:
        return self.authors_of([text for text, script in enumerate(self.scripts) if script])

    def _script_findings(self, document: Document) -> Iterator[Finding]:
        shares = script_shares(document.text)
        if not shares or not self._absent:
            return
        familiar = {script: shares[script] for script in self._absent if script in shares}
        if (share := sum(familiar.values())) < _FAMILIAR:
            foreign = max((s for s in shares if s not in familiar), key=shares.__getitem__)
            code, extent = (
                ("other_script", "") if share < _COMPARABLE else ("mixed_scripts", "partly ")
            )
            message = (
                f"{document.id} is {extent}in {foreign} script, "
                f"but the known texts are in {listed(list(self._absent))}."
            )
        elif absent := self._absent[script := max(familiar, key=familiar.__getitem__)]:
            # With few rivals left in its script, the script alone would pick the author.
            rivals = len(self._candidates) - len(absent)
            code = "other_script" if rivals <= len(absent) else "uneven_scripts"
            message = (
                f"{document.id} is in {script} script, in which there is no known text by "
                f"{listed(absent)}. The script alone would count against them."
            )
        else:
            return
        yield Finding(
            code, "warning", message, script_remedy({*shares, *self._absent}), (document.id,)
        )


def obstacle(findings: list[Finding]) -> Finding | None:
    """The finding, among one text's, because of which no verdict may be given."""
    return next((f for f in findings if f.code in _OBSTACLES), None)


def script_cleaning(scripts: set[str]) -> tuple[str, ...]:
    return ("serbian",) if {"Latin", "Cyrillic"} <= scripts else ()


def script_remedy(scripts: set[str]) -> str:
    remedy = "Compare texts in one script."
    if script_cleaning(scripts):
        return f"{remedy} For Serbian, --clean serbian turns Cyrillic into Latin."
    return remedy


def is_empty(document: Document) -> bool:
    return not document.text or document.text.isspace()


def _first_of_work(corpus: Corpus) -> Indices:
    """Two authors may each have a work called "Letters"."""
    first: dict[tuple[str | None, str], int] = {}
    works = ((document.author, document.work) for document in corpus.documents)
    return np.array([first.setdefault(work, text) for text, work in enumerate(works)], np.intp)
