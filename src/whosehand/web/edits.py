"""The changes to a case that the page can ask for. Keys are looked up, and nothing is opened."""

from collections.abc import Callable
from dataclasses import replace

from whosehand.errors import OptionError
from whosehand.web import settings
from whosehand.web.additions import Addition
from whosehand.web.cases import Case
from whosehand.web.listings import KINDS, Listing
from whosehand.web.problems import Problem
from whosehand.web.questions import Form
from whosehand.web.rows import Row
from whosehand.web.shelves import Shelf
from whosehand.wording import counted


def _addition(shelf: Shelf, key: str | None) -> Addition:
    for addition in [*shelf.additions, *shelf.waiting]:
        if addition.key == key:
            return addition
    raise Problem(shelf.name, "That is no longer here.", is_note=True)


def _listing(given: Form) -> Listing:
    kind, is_in_words = given.get("kind", ""), bool(given.get("in_words"))
    return Listing(given.get("find", ""), kind if kind in KINDS else "", is_in_words)


def _rows(shelf: Shelf, given: Form) -> tuple[list[Row], str]:
    """The texts that an edit is for, and what to call them: one, an author's, or those found."""
    if "text" in given:
        rows = [row for row in shelf.rows if row.text.key == given["text"]]
    elif "author" in given:
        author = shelf.heir(given["author"])
        rows = [row for row in shelf.used if row.author == author]
    else:
        rows = _listing(given).rows(shelf.rows)
    if not rows:
        raise Problem(shelf.name, "There are no such texts here.", is_note=True)
    noun = "bad file" if all(row.text.fault for row in rows) else "text"
    return rows, rows[0].name if len(rows) == 1 else counted(len(rows), noun)


def _label(case: Case, shelf: Shelf, given: Form) -> None:
    rows, called = _rows(shelf, given)
    author = shelf.spelling(given.get("value", ""), rows)
    if not author and "text" not in given:
        raise Problem(shelf.name, "Type a name for the author.")
    done = f"Gave {called} to {author}." if author else f"Took the author from {called}."
    changed = [row for row in rows if not row.text.fault and (row.author or "") != author]
    if (old := rows[0].author) and "author" in given:
        is_merge = author in shelf.authors and author != old
        done = f"Merged {old} into {author}." if is_merge else f"Renamed {old} to {author}."
        shelf.rename(changed, done, author)
    else:
        shelf.correct(changed, done, author=author, former_names=())


def _remove_texts(case: Case, shelf: Shelf, given: Form) -> None:
    rows, called = _rows(shelf, given)
    shelf.correct(rows, f"Removed {called}.", is_removed=True)


def _restore(case: Case, shelf: Shelf, given: Form) -> None:
    rows, called = _rows(shelf, given)
    shelf.correct(rows, f"Put back {called}.", is_removed=False, twin="")


def _remove(case: Case, shelf: Shelf, given: Form) -> None:
    everything = [*shelf.additions, *shelf.waiting]
    shelf.remove([_addition(shelf, given["addition"])] if "addition" in given else everything)
    if not shelf.additions:
        case.listings.clear()


def _mean(case: Case, shelf: Shelf, given: Form) -> None:
    additions = [_addition(shelf, given["addition"])] if "addition" in given else shelf.doubtful
    shelf.choose(additions, given.get("value", ""))


def _admit(case: Case, shelf: Shelf, given: Form) -> None:
    if (addition := _addition(shelf, given.get("addition"))) in shelf.waiting:
        shelf.admit(addition, is_replacing=given.get("value") == "replace")


def _reread(case: Case, shelf: Shelf, given: Form) -> None:
    addition = _addition(shelf, given.get("addition"))
    try:
        shelf.reread(addition, settings.reading_options(given))
    except OptionError as error:
        raise Problem(f"{error.option}-{addition.key}", str(error)) from error


def _join(case: Case, shelf: Shelf, given: Form) -> None:
    table = _addition(shelf, given.get("addition"))
    holders = [_addition(shelf, key) for key in given.get("value", "").split()]
    if holders in shelf.listed_by(table):
        shelf.join(table, holders)


def _find(case: Case, shelf: Shelf, given: Form) -> None:
    case.listings[f"{shelf.name}-{given.get('list')}"] = _listing(given)


def _turn(case: Case, shelf: Shelf, given: Form) -> None:
    name, start = f"{shelf.name}-{given.get('list')}", given.get("start", "")
    if start.isdecimal():
        case.listings[name] = replace(case.listings[name], start=int(start[:9]))


EDITS: dict[str, Callable[[Case, Shelf, Form], None]] = {
    "sample": lambda case, *_: case.load_sample(),
    "check": lambda case, *_: case.check(),
    "undo": lambda _, shelf, __: shelf.undo(),
    "label": _label,
    "remove-texts": _remove_texts,
    "restore": _restore,
    "remove": _remove,
    "mean": _mean,
    "admit": _admit,
    "reread": _reread,
    "join": _join,
    "find": _find,
    "turn": _turn,
}
