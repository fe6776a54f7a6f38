"""The one list of texts that serves one purpose: known, questioned or reference."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import PurePath, PureWindowsPath
from typing import Any, NamedTuple

from whosehand.reading import Role
from whosehand.reading.spellings import Spellings
from whosehand.web.additions import Addition
from whosehand.web.doubts import doubtful
from whosehand.web.repeats import Repeat, repeats
from whosehand.web.rows import Row, labelled_texts, rows_of
from whosehand.web.texts import Correction, Text, inherit

_UNDOS_KEPT = 50


class Undo(NamedTuple):
    done: str
    before: dict[str, Correction]


class Shelf:
    def __init__(self, name: str, role: Role) -> None:
        self.name = name
        self.role = role
        self.additions: list[Addition] = []
        self.waiting: list[Addition] = []
        """Those that repeat earlier texts. They are in no list until the user has decided."""
        self.undos: list[Undo] = []
        self.version = 0
        """Rises whenever the rows may have changed."""
        self.rows: list[Row] = []
        self.used: list[Row] = []
        self.authors: Counter[str | None] = Counter()
        self.doubtful: list[Addition] = []
        """Those whose meaning the user must choose."""
        self._heirs: dict[str, str] = {}

    @property
    def size(self) -> int:
        return sum(addition.size for addition in [*self.additions, *self.waiting])

    @property
    def is_sample(self) -> bool:
        return any(addition.is_sample for addition in self.additions)

    @property
    def is_one_unnamed_text(self) -> bool:
        return self.authors == Counter([None])

    @property
    def model(self) -> Addition | None:
        return next((addition for addition in self.additions if addition.model), None)

    @property
    def names(self) -> list[str]:
        """The authors, of the texts or of a saved model."""
        saved = (name for one in self.additions if one.model for name in one.model.authors)
        return sorted({*filter(None, self.authors), *saved}, key=lambda n: (n.casefold(), n))

    @property
    def names_ever(self) -> list[str]:
        """With those that authors had before they were renamed."""
        return sorted({*self.names, *self._heirs})

    @property
    def bad(self) -> list[Row]:
        return [row for row in self.rows if row.text.is_bad]

    def add(self, new: Addition) -> bool:
        """Whether it was new. The very same files add nothing."""
        for earlier in [*self.additions, *self.waiting]:
            is_whole = not any(t.correction.is_removed and not t.fault for t in earlier.texts)
            if earlier.digest == new.digest and is_whole:
                new.delete()
                return False
        (self.waiting if self.repeats(new) else self.additions).append(new)
        self._changed()
        return True

    def repeats(self, new: Addition) -> list[Repeat]:
        return repeats(new, self.additions)

    def admit(self, new: Addition, is_replacing: bool) -> None:
        """Let a waiting addition in, in place of what it repeats or beside it."""
        for earlier, pairs, is_namesake in self.repeats(new):
            if not is_replacing:
                for old, text in pairs:
                    if (old.document.text, old.fault) == (text.document.text, text.fault):
                        text.correction = Correction(is_removed=True, twin=old.key)
            elif is_namesake:
                if earlier.options:
                    new.read(earlier.options)
                new.chosen = earlier.chosen
                inherit(new.texts, earlier.texts)
                self._discard(earlier)
            else:
                self._succeed(earlier, pairs, new)
        self.waiting.remove(new)
        self.additions.append(new)
        self.undos.clear()
        self._changed()

    def remove(self, additions: Collection[Addition]) -> None:
        for addition in list(additions):
            self._discard(addition)
        for freed in list(self.waiting):
            if not self.repeats(freed):
                self.waiting.remove(freed)
                self.additions.append(freed)
        self._changed()
        keys = {row.text.key for row in self.rows}
        self.undos = [undo for undo in self.undos if not keys.isdisjoint(undo.before)]

    def choose(self, additions: Iterable[Addition], meaning: str) -> None:
        for addition in additions:
            if meaning in addition.layout.meanings:
                addition.chosen = meaning
        self._changed()

    def reread(self, addition: Addition, options: Mapping[str, Any]) -> None:
        addition.read(options)
        self._changed()

    def listed_by(self, table: Addition) -> list[list[Addition]]:
        """What a table that misses files could be joined to: all that hold some, or each one."""
        stems = {PureWindowsPath(name).stem.casefold() for name in table.missing}
        holders = [
            one
            for one in self.additions
            if not one.is_table and any(PurePath(f).stem.casefold() in stems for f in one.files)
        ]
        files = [file.casefold() for one in holders for file in one.files]
        can_merge = len(holders) > 1 and len(set(files)) == len(files)
        return [*([holders] if can_merge else []), *([one] for one in holders)]

    def join(self, table: Addition, holders: Sequence[Addition]) -> None:
        first, *others = holders
        first.join(table, others)
        self.remove([table, *others])

    def correct(self, rows: Iterable[Row], done: str, **change: Any) -> None:
        """Set fields of each text's `Correction`. `done` tells the user what undoing would undo."""
        before = {}
        for row in rows:
            if (corrected := row.text.correction._replace(**change)) != row.text.correction:
                before[row.text.key], row.text.correction = row.text.correction, corrected
        if before:
            self.undos = [*self.undos, Undo(done, before)][-_UNDOS_KEPT:]
            self._changed()

    def rename(self, rows: Sequence[Row], done: str, author: str) -> None:
        """Give all of one author's texts another name, which what refers to the old follows."""
        names = {name for row in rows for name in (row.author, *row.text.correction.former_names)}
        self.correct(rows, done, author=author, former_names=tuple(sorted(filter(None, names))))

    def undo(self) -> None:
        before = self.undos.pop().before if self.undos else {}
        for row in self.rows:
            row.text.correction = before.get(row.text.key, row.text.correction)
        self._changed()

    def heir(self, author: str) -> str:
        """What an author is called now, after any renaming or merging.

        Giving a text to someone else renames nobody, even if it was the author's last.
        """
        return author if author in self.authors else self._heirs.get(author, author)

    def spelling(self, author: str, but_for: Collection[Row]) -> str:
        """A typed name as the other texts have it, since reading too would merge the two."""
        others = self.authors - Counter(row.author for row in but_for if row.text.is_used)
        spellings = Spellings()
        for other in filter(None, others):
            spellings.of(other)
        return spellings.of(author)

    def _succeed(self, earlier: Addition, pairs: list[tuple[Text, Text]], new: Addition) -> None:
        """The new texts take over from some of an earlier addition's."""
        authors = {text: label.author for text, label in labelled_texts(earlier)}
        by_folder = defaultdict(set)
        for row in self.used:
            if row.text in authors:
                authors[row.text] = row.author
                by_folder[PurePath(row.text.document.id).parent].add(row.author)
        labelled = {text for text, label in labelled_texts(new) if label.author}
        for old, text in pairs:
            beside = by_folder[PurePath(old.document.id).parent]
            # A bad file has no author, but the texts of its folder may all have one.
            author = next(iter(beside)) if old.fault and len(beside) == 1 else authors[old]
            author = old.correction.author if text in labelled else author
            text.correction = Correction(author, former_names=old.correction.former_names)
            old.correction = old.correction._replace(is_removed=True)
        if all(text.correction.is_removed for text in earlier.texts):
            self._discard(earlier)

    def _discard(self, addition: Addition) -> None:
        (self.waiting if addition in self.waiting else self.additions).remove(addition)
        addition.delete()

    def _put_back_only_copies(self) -> None:
        """A text that was left out as a repeat counts again once what it repeated has gone."""
        texts = {text.key: text for addition in self.additions for text in addition.texts}
        heirs: dict[str, str] = {}
        for text in texts.values():
            if (twin := text.correction.twin) and twin not in texts:
                heir = heirs.setdefault(twin, text.key)
                text.correction = text.correction._replace(
                    is_removed=heir != text.key, twin="" if heir == text.key else heir
                )

    def _changed(self) -> None:
        self.version += 1
        self.additions.sort(key=lambda addition: (addition.paths, addition.digest))
        self._put_back_only_copies()
        self.rows = rows_of(self.additions)
        self.used = [row for row in self.rows if row.text.is_used]
        self.authors = Counter(row.author for row in self.used)
        self._heirs = {
            name: row.author
            for row in self.used
            if row.author
            for name in row.text.correction.former_names
        }
        self.doubtful = doubtful(self.additions, self.role)
