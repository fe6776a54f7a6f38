"""Acts, scenes and speakers as texts of their own."""

from dataclasses import replace

from whosehand.corpus import Corpus, Document, Finding
from whosehand.errors import OptionError
from whosehand.wording import listed


def spans_of(document: Document, unit: str) -> dict[str, list[tuple[int, int]]]:
    """Where each act, scene or speaker's words lie, in order of first appearance."""
    spans: dict[str, list[tuple[int, int]]] = {}
    for division in document.divisions:
        if division.unit == unit:
            spans.setdefault(division.name, []).append((division.start, division.end))
    return spans


def divided(corpus: Corpus, unit: str) -> Corpus:
    """Each part keeps its play's author and work, so a play is still held out whole."""
    documents, whole = [], []
    for play in corpus.documents:
        parts = [
            replace(play, id=f"{play.id}#{name}", text="".join(play.text[a:b] for a, b in spans))
            for name, spans in spans_of(play, unit).items()
        ]
        documents += [replace(part, divisions=()) for part in parts] or [play]
        whole += [] if parts else [play.id]
    if len(whole) == len(corpus.documents):
        raise undivided(corpus, unit)
    message = f"Left whole, as marking no {unit}s: {listed(whole)}."
    notes = [Finding("undivided", "note", message, "", tuple(whole))] if whole else []
    return replace(corpus, documents=tuple(documents), findings=(*corpus.findings, *notes))


def undivided(corpus: Corpus, unit: str) -> OptionError:
    marked = sorted({part.unit for play in corpus.documents for part in play.divisions})
    fix = f"Choose {' or '.join(marked)}." if marked else "Give plays in TEI, or leave it out."
    names = listed([document.id for document in corpus.documents], 3)
    return OptionError(
        f"--by {unit} would be ignored: no {unit}s are marked in {names}. {fix}", "by"
    )
