"""Whom each questioned text is labelled with, by its table, its sender, its folder or its name."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import combinations

from whosehand.corpus import Corpus, Finding
from whosehand.errors import OptionError
from whosehand.reading.names import stem_of
from whosehand.reading.spellings import loose_key
from whosehand.wording import counted, listed, shared_folder

_HOW_TO_CLAIM = (
    "Put each text in a folder named after its author, name it author_title, or give a table with "
    "a column of authors, which --author-column can name."
)
_LEAST_LIKENESS = 0.85
_PARTS = re.compile(r"_| [-–] |[(),]|[- ](?=\d)")
_HYPHENATED_PARTS = re.compile(f"{_PARTS.pattern}|-")


def claims_of(asked: Corpus, authors: Sequence[str]) -> list[str]:
    """For each text a known author; or else its own label, or nothing."""
    by_key = _by_key(authors)
    folder, known = shared_folder([document.id for document in asked.documents]), set(authors)
    claims = []
    for document in asked.documents:
        if label := document.claimed:
            matches = [label] if label in known else by_key.get(loose_key(label), [])
        else:
            # Of the folders that all texts lie in, only the innermost can be an author's.
            places = [*re.split(r"[/\\]", stem_of(document.id[len(folder) :])), _innermost(folder)]
            matches = next(filter(None, (_named_in(place, by_key) for place in places)), [])
        claims.append(matches[0] if len(matches) == 1 else label or "")
    return claims


def require_claims(claims: Sequence[str], authors: Sequence[str]) -> None:
    if set(claims).isdisjoint(authors):
        labels = sorted(set(claims) - {""})
        theirs = f" Their labels are {listed(labels, 5)}." if labels else ""
        raise OptionError(
            f"--claimed needs questioned texts that are labelled with known authors, such as "
            f"{listed(authors, 3)}, and none is.{theirs} {_HOW_TO_CLAIM}",
            "claimed",
        )


def unknown_claim(claim: str, authors: Sequence[str]) -> str:
    if claim and (fitting := _by_key(authors).get(loose_key(claim))):
        return (
            f"Its label fits several known authors: {listed(fitting)}. If they are one person, "
            "spell the name in one way in the known texts."
        )
    if claim:
        near = get_close_matches(claim, authors, 1, _LEAST_LIKENESS)
        advice = f"Is it {near[0]}, misspelt?" if near else "Check the spelling."
        return f"It is labelled with someone who has no known texts. {advice}"
    return (
        "It is not labelled with exactly one known author. In a table, fill in its author's cell: "
        "a number after # counts texts from the first, and is not the row's. A file needs a "
        "folder named after its author, or a name such as author_title."
    )


def unused_labels(asked: Corpus, authors: Sequence[str]) -> Iterator[Finding]:
    known, claims = set(authors), claims_of(asked, authors)
    ids = tuple(d.id for d, claim in zip(asked.documents, claims, strict=True) if claim in known)
    if ids and len(authors) > 1:
        message = (
            f"The labels of {counted(len(ids), 'questioned text')} were not used: each text was "
            "compared with every author."
        )
        remedy = "To check each against the author that it is labelled with, add --claimed."
        yield Finding("labels_unused", "warning", message, remedy, ids)


def _by_key(authors: Sequence[str]) -> dict[str, list[str]]:
    by_key: dict[str, list[str]] = {}
    for author in authors:
        for key in _keys(author) - {""}:
            by_key.setdefault(key, []).append(author)
    return by_key


def _keys(name: str) -> set[str]:
    """Course platforms run a name together in a file's, as in "ilićana_123_456_essay"."""
    words = re.split(r"[\s,.-]+", name)
    turns = ("".join(words[at:] + words[:at]) for at in range(len(words)))
    return {loose_key(form) for form in (name, *(() if re.search(r"\d", name) else turns))}


def _innermost(folder: str) -> str:
    return re.split(r"[/\\]", folder[:-1])[-1]


def _named_in(name: str, by_key: dict[str, list[str]]) -> list[str]:
    """A name must fill whole parts, so that "Zed_Reply to Will" is not taken for Will's."""
    parts = (_PARTS if " " in name or "_" in name else _HYPHENATED_PARTS).split(name)[:20]
    spans = {
        span: by_key[key]
        for span in combinations(range(len(parts) + 1), 2)
        if (key := loose_key(" ".join(parts[slice(*span)]))) in by_key
    }
    longest = [
        own
        for (start, end), own in spans.items()
        if sum(first <= start and end <= last for first, last in spans) == 1
    ]
    return sorted({author for own in longest for author in own})
