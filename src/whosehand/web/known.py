"""The known texts: how they are labelled, corrected and checked."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import whosehand
from whosehand.corpus import Corpus, Document, Finding
from whosehand.errors import InputError
from whosehand.reading import Role, normalised, read_corpus
from whosehand.results.corpora import CheckResult
from whosehand.web.problems import Problem
from whosehand.web.shelves import Shelf, free_name
from whosehand.wording import counted, listed


@dataclass(frozen=True)
class Argument:
    """Texts as the command would read them from `word`."""

    corpus: Corpus
    word: str
    notes: list[str]
    table: bytes | None = None
    """The file named `word`, where the user's own files would not give these labels."""


class KnownShelf(Shelf):
    """The command takes one KNOWN, so several entries are read as one folder that holds them."""

    def __init__(self, case_folder: Path) -> None:
        super().__init__("known", "known", case_folder)
        self.labels: dict[str, str] = {}
        self.left_out: set[str] = set()
        self.refusal = ""
        """Why the command would not take these files as known texts."""
        self.checked: CheckResult | None = None
        self.checked_as: object = None
        """The version and the cleaning that were last checked."""
        self._corpora: set[str] = set()
        """The entries that hold several authors, whose names must not become an author's."""
        self._tabled: tuple[object, Argument] | None = None

    def key(self, document: str) -> str:
        """A text's name, which stays the same when other entries come and go."""
        return document.removeprefix(f"{self.name}/") if self._is_gathered else document

    def author_of(self, document: Document) -> str | None:
        return self.labels.get(self.key(document.id), document.author) or None

    def kept(self) -> list[Document]:
        documents = self.corpus.documents if self.corpus else ()
        kept = (d for d in documents if self.key(d.id) not in self.left_out)
        return [replace(d, author=self.author_of(d)) for d in kept]

    def unreadable(self) -> list[Finding]:
        findings = self.corpus.findings if self.corpus else ()
        errors = (finding for finding in findings if finding.severity == "error")
        return [error for error in errors if self.key(error.documents[0]) not in self.left_out]

    def relabel(self, documents: Collection[Document], author: str) -> None:
        author = " ".join(normalised(author).split())
        # Reading would merge spellings that differ in case, so the page does the same.
        chosen = {document.id for document in documents}
        others = {
            d.author.casefold(): d.author for d in self.kept() if d.author and d.id not in chosen
        }
        author = others.get(author.casefold(), author)
        self.labels |= {self.key(document): author for document in chosen}
        self.version += 1

    def leave_out(self, keys: Collection[str], is_left_out: bool = True) -> None:
        self.left_out = self.left_out.union(keys) if is_left_out else self.left_out - set(keys)
        self.version += 1

    def remove(self, names: Collection[str]) -> None:
        super().remove(names)
        self._corpora &= self.entries.keys()
        if not self.entries:
            self._forget_all_but(set())

    def check(self, cleaning: Mapping[str, Any]) -> None:
        if self.checked_as != (self.version, cleaning):
            self.checked = self.checked_as = None
            if self.corpus and (kept := self.kept()):
                remarks = tuple(f for f in self.corpus.findings if self._still_holds(f))
                self.checked = whosehand.check(Corpus(tuple(kept), remarks), **cleaning)
            self.checked_as = (self.version, cleaning)

    def argument(self, role: Role, reading: Mapping[str, Any]) -> Argument:
        """The texts to analyse. Those that have no author pass only in the role "any"."""
        corpus, kept = self.require_corpus(), self.kept()
        if self.unreadable():
            raise Problem(self.name, "First decide what to do about the unreadable files below.")
        if not kept:
            raise Problem(self.name, "Every text is left out. Tick those to use.")
        if role == "known" and (bare := sum(document.author is None for document in kept)):
            message = f"Name the author of {counted(bare, 'text')} below, or go on without."
            raise Problem(self.name, message)
        is_one_path = self._is_gathered or len(self.entries) == 1
        if self.refusal or not is_one_path or tuple(kept) != corpus.documents:
            if self._tabled is None or self._tabled[0] != (self.version, role):
                self._tabled = (self.version, role), self._as_table(kept, role, reading)
            return self._tabled[1]
        corpus = corpus if role == "known" else self._read_in(role, reading)
        if not self._is_gathered:
            return Argument(corpus, self.arguments()[0], self.notes())
        note = f"Put {listed(list(self.entries), 4)} in a new folder named {self.name}."
        return Argument(corpus, self.name, [*self.notes(), note])

    @property
    def _is_gathered(self) -> bool:
        return len(self.entries) > 1 and not self._corpora

    @property
    def _root(self) -> Path:
        return self.folder.parent if self._is_gathered else self.folder

    def _read_in(self, role: Role, reading: Mapping[str, Any]) -> Corpus:
        paths = list(map(Path, [self.name] if self._is_gathered else self.entries))
        return read_corpus(paths, role=role, confine_to=self._root, **reading)

    def _read(self, reading: Mapping[str, Any]) -> Corpus:
        try:
            corpus, self.refusal = self._read_in("known", reading), ""
        except InputError as error:
            # Show what can be read, so that the user can mend the rest here. A text that was
            # refused, as for lying in a folder named "disputed", gets no label but theirs.
            corpus, self.refusal = self._read_in("any", reading), str(error)
            documents = (
                replace(d, author=None) if f"{d.id} " in self.refusal else d
                for d in corpus.documents
            )
            corpus = replace(corpus, documents=tuple(documents))
        if len(self.entries) == 1 and len(corpus.by_author()) > 1:
            self._corpora = set(self.entries)
        named = (name for finding in corpus.findings for name in finding.documents)
        self._forget_all_but(set(map(self.key, [*named, *(d.id for d in corpus.documents)])))
        return corpus

    def _forget_all_but(self, keys: set[str]) -> None:
        """A correction must not pass to a later text that happens to have the same name."""
        self.labels = {key: author for key, author in self.labels.items() if key in keys}
        self.left_out &= keys

    def _still_holds(self, finding: Finding) -> bool:
        is_on_labels = finding.code in ("label_from_folder", "labels_from_names")
        is_outdated = is_on_labels and all(self.key(d.id) in self.labels for d in self.kept())
        return finding.severity != "error" and not is_outdated

    def _as_table(self, kept: list[Document], role: Role, reading: Mapping[str, Any]) -> Argument:
        """Write a table of the labels and read it back, exactly as the command will."""
        files = {source.name for source in self.require_corpus().sources}
        of_paths = all(document.id in files for document in kept)
        usual = {"id": "id", "author": "author", "work": "work"}
        usual["text"] = "path" if of_paths else "text"
        columns = [reading.get(f"{field}_column", name) for field, name in usual.items()]
        lines = []
        for d in kept:
            name, work = self.key(d.id), "" if d.work == d.id else d.work
            cells = (name, d.author or "", work, name if of_paths else d.text)
            lines.append(json.dumps(dict(zip(columns, cells, strict=True))) + "\n")
        table, path = "".join(lines).encode(), Path(free_name("labels.jsonl", self.entries))
        (self.folder / path).write_bytes(table)
        try:
            corpus = read_corpus(path, role=role, confine_to=self.folder, **reading)
        finally:
            (self.folder / path).unlink()
        word = path.name
        holds = f"and the paths of your files. Save it beside {listed(list(self.entries), 4)}"
        note = f"{word} holds the labels as corrected on this page, "
        note += f"{holds}." if of_paths else "with their texts. Save it there."
        return Argument(corpus, word, [*self.notes(), note] if of_paths else [note], table)
