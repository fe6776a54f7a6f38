"""Findings on what is not a writer's own words."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from whosehand.cleaning.chat_logs import is_dialogue
from whosehand.cleaning.omissions import copied_from
from whosehand.corpus import Document, Finding
from whosehand.wording import clipped, counted, listed

_PAGE, _NOTABLE = 2000, 0.15

DIALOGUE_REMEDY = (
    "If it is a chat, make it a table with the columns author and text. "
    r"If it is a play, take the names out with --remove '^[^:\n]+: '."
)
REASONS = {
    "quoted": "quoted or forwarded text",
    "headers": "mail headers",
    "signature": "a signature",
    "licence": "a licence or credit",
    "disclaimer": "a disclaimer",
    "markup": "tags, links or an editor's marks",
    "chat": "a chat among several people",
    "template": "a template",
    "copied": "a passage shared with a known text",
}


def left_out_findings(
    documents: Sequence[Document], role: str, is_done: bool, is_old: bool = False
) -> Iterator[Finding]:
    """`is_done` is false for a method that reads texts whole, as its paper does.

    `is_old` is true for a saved model that has no sieve.
    """
    touched = [document for document in documents if document.left_out and not document.copy_of]
    if not touched:
        return
    ids = tuple(document.id for document in touched)
    where = f"{counted(len(ids), f'{role} text'.strip())} ({listed(ids, 3)})"
    what = _amounts(touched)
    if is_done:
        message = f"In {where}, the default method leaves out {what}."
        yield Finding("left_out", "note", message, "", ids)
    else:
        message = f"Words that are not the writer's own count in {where}: {what}."
        way = "Train the model again with" if is_old else "Use"
        remedy = f"{way} the default method, which leaves them out."
        yield Finding("not_own_words", "warning", message, remedy, ids)


def emptied_findings(documents: Sequence[Document], kept: Sequence[Document]) -> Iterator[Finding]:
    left = {document.author for document in kept}
    if lost := sorted({d.author for d in documents if d.author and d.author not in left}):
        message = f"Not among the candidates, having no known words of their own: {listed(lost)}."
        yield Finding("no_own_words", "warning", message, "Add texts that they wrote themselves.")


def large_copies(document: Document, authors: Mapping[str, str | None]) -> Iterator[Finding]:
    """For a questioned text that has lost much to known texts. `authors` are those texts'."""
    copied = copied_from(document.left_out)
    size, rest = copied.total(), len(document.text)
    if copied and not document.copy_of and size >= min(_PAGE, _NOTABLE * (size + rest)):
        writers = list(dict.fromkeys(filter(None, map(authors.get, copied))))
        by = f", by {listed(writers, 3)}" if writers else ""
        message = (
            f"{document.id} takes {size / (size + rest):.0%} of its text from "
            f"{listed(list(copied), 3)}{by}. Only its other {counted(rest, 'character')} can "
            "show a style."
        )
        yield Finding("among_known", "warning", message, "", (document.id, *copied))


def main_source(document: Document) -> str | None:
    """The known text that gave most to a text which is more copied than not."""
    copied = copied_from(document.left_out)
    is_mostly_copied = copied and copied.total() >= len(document.text)
    return document.copy_of or (copied.most_common(1)[0][0] if is_mostly_copied else None)


def large_quotations(document: Document) -> Iterator[Finding]:
    """For a questioned text that mostly passes on another, which may be the one in question."""
    size = sum(o.end - o.start for o in document.left_out if o.reason == "quoted")
    if 0 < len(document.text) < size:
        message = (
            f"Most of {document.id} is quoted or forwarded. The answer is about the rest alone: "
            f'{counted(len(document.text), "character")}, "{_gist(document.text)}".'
        )
        remedy = "To ask who wrote the earlier message, give that by itself."
        yield Finding("mostly_quoted", "warning", message, remedy, (document.id,))


def unanswerable(document: Document, author: str | None) -> Finding | None:
    """For a questioned text without words of its own. `author` wrote what it copies."""
    if document.copy_of:
        by = f" by {author}" if author else ""
        message = f"{document.id} is a copy of {document.copy_of}, a known text{by}."
        remedy = "Its style cannot show who copied it."
        return Finding("copy", "warning", message, remedy, (document.id, document.copy_of))
    if document.left_out and not document.text:
        message = f"{document.id} has no words of its writer's own: {_amounts([document])}."
        remedy = "To ask about that part, give one person's words alone."
        return Finding("no_own_words", "warning", message, remedy, (document.id,))
    if is_dialogue(document.text):
        message = f"Several people take turns to speak in {document.id}."
        return Finding("dialogue", "warning", message, DIALOGUE_REMEDY, (document.id,))
    return None


def _gist(text: str) -> str:
    return clipped(" ".join(text.split()), 70)


def _amounts(documents: Sequence[Document]) -> str:
    sizes = Counter[str]()
    for document in documents:
        for omission in document.left_out:
            sizes[omission.reason] += omission.end - omission.start
    return ", ".join(
        f"{REASONS[reason]} ({counted(size, 'character')})" for reason, size in sizes.most_common()
    )
