"""The material of a verification, for its report."""

from collections.abc import Iterator, Sequence

from whosehand.api.fitted import Fitted
from whosehand.api.material import Material
from whosehand.corpus import Corpus
from whosehand.features.letters import visible_length
from whosehand.results.verification import Holding
from whosehand.wording import counted, joined


def holdings(source: Material | Fitted, authors: Sequence[str], asked: Corpus) -> Iterator[Holding]:
    """A saved model knows only the names of its known texts."""
    case = source.case() if isinstance(source, Material) else source.case
    sizes = (
        dict(zip(case.writers.authors, map(int, case.writers.amounts), strict=True)) if case else {}
    )
    ids: dict[str, list[str]] = {}
    for document, author in zip(source.known.ids, source.known.authors, strict=True):
        ids.setdefault(author or "", []).append(document)
    names = tuple(document.id for document in asked.documents)
    yield Holding("questioned", None, len(names), sum(map(visible_length, asked.texts)), names)
    for author in authors:
        names = tuple(ids.pop(author))
        yield Holding("known", author, len(names), sizes.pop(author, None), names)
    if names := tuple(document for own in ids.values() for document in own):
        size = sum(sizes.pop(author, 0) for author in ids) or None
        yield Holding("reference", counted(len(ids), "other known author"), len(names), size, names)
    if case and sizes:
        named = len(sizes) - case.unlabelled
        writers = [counted(named, "named writer")] if named else []
        writers += ["unnamed writers"] if case.unlabelled else []
        texts = int((case.writers.labels >= len(case.writers.authors) - len(sizes)).sum())
        yield Holding("reference", joined(writers), texts, sum(sizes.values()))
    if case and (paired := [text for pair in case.pairs for text in pair.texts]):
        whose = f"the writers of {counted(len(case.pairs), 'pair')}"
        yield Holding("reference", whose, len(paired), sum(map(visible_length, paired)))
