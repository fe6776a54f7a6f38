"""The changes to a case that the page can ask for. Names are looked up, and never opened."""

from collections.abc import Callable

from whosehand.reading import normalised
from whosehand.web.cases import Case
from whosehand.web.problems import Problem
from whosehand.web.settings import Form


def _remove(case: Case, given: Form) -> None:
    if shelf := case.shelves.get(given.get("shelf", "")):
        names = list(shelf.entries)
        shelf.remove([given["name"]] if "name" in given else names)


def _label(case: Case, given: Form) -> None:
    known = case.known
    chosen = [d for d in known.require_corpus().documents if known.key(d.id) == given.get("text")]
    known.relabel(chosen, given.get("value", ""))


def _rename(case: Case, given: Form) -> None:
    known = case.known
    documents = known.require_corpus().documents
    chosen = [d for d in documents if (known.author_of(d) or "") == given.get("author")]
    known.relabel(chosen, given.get("value", ""))


def _label_matching(case: Case, given: Form) -> None:
    known, part = case.known, given.get("part", "").strip()
    if not (part and given.get("value", "").strip()):
        raise Problem("matching", "Give both a part of the names and an author.")
    wanted = normalised(part).casefold()
    chosen = [d for d in known.kept() if wanted in normalised(known.key(d.id)).casefold()]
    if not chosen:
        raise Problem("matching", f"No text has {part!r} in its name.")
    known.relabel(chosen, given["value"])


def _use(case: Case, given: Form) -> None:
    case.known.leave_out([given.get("text", "")], not given.get("value"))


def _leave_out_unlabelled(case: Case, given: Form) -> None:
    known = case.known
    known.leave_out([known.key(d.id) for d in known.kept() if d.author is None])


def _leave_out_unreadable(case: Case, given: Form) -> None:
    known = case.known
    known.leave_out([known.key(finding.documents[0]) for finding in known.unreadable()])


EDITS: dict[str, Callable[[Case, Form], None]] = {
    "sample": lambda case, _: case.load_sample(),
    "clear": lambda case, _: case.clear(),
    "check": lambda case, _: None,
    "remove": _remove,
    "label": _label,
    "rename": _rename,
    "label-matching": _label_matching,
    "use": _use,
    "leave-out-unlabelled": _leave_out_unlabelled,
    "leave-out-unreadable": _leave_out_unreadable,
}
