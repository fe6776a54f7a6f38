"""The author that each questioned text is said to have, for the question that checks them."""

from dataclasses import replace
from functools import cache

from whosehand.api.claims import claims_of
from whosehand.corpus import Corpus, Document
from whosehand.web.cases import Case


def with_claims(case: Case) -> list[Document]:
    """The questioned texts, each labelled as typed, or with its author's new name if renamed."""
    known, heir = case.known, cache(case.known.heir)
    documents = [
        replace(row.document(), claimed=row.author or row.text.document.claimed)
        for row in case.questioned.used
    ]
    corpus, names = Corpus(tuple(documents)), set(known.names)
    now, ever = (claims_of(corpus, among) for among in (known.names, known.names_ever))
    return [
        replace(document, claimed=heir(old))
        if claim not in names and heir(old) in names
        else document
        for document, claim, old in zip(documents, now, ever, strict=True)
    ]


def claims_by_text(case: Case) -> dict[str, str]:
    """As the analysis will find them, by each text's key."""
    claims = claims_of(Corpus(tuple(with_claims(case))), case.known.names)
    return {row.text.key: claim for row, claim in zip(case.questioned.used, claims, strict=True)}
