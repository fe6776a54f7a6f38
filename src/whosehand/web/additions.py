"""One thing that the user added: its files, and the texts that were read from them."""

import hashlib
import shutil
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

import whosehand
from whosehand.api.model import Model
from whosehand.corpus import Corpus, Finding
from whosehand.errors import InputError, ModelError, OptionError
from whosehand.reading import Role, read_corpus
from whosehand.reading.labels import names_questioned_set
from whosehand.reading.names import TABLE_SUFFIXES, stem_of, suffix_of
from whosehand.reading.problems import BadFiles
from whosehand.storage.container import is_model_file
from whosehand.web.meanings import Meaning, layout_of, lies_among_questioned
from whosehand.web.texts import Text, inherit, new_key

_WHOLE = (".zip", ".mbox", ".mbx")
_STATED = ("labels_from_table", "labels_from_headers")
"""Notes that the labels are not a matter of layout."""
_GUESSES = ("label_from_folder", "labels_from_names")
"""Findings about labels, which the page puts as questions instead."""


class Addition:
    """It has a folder to itself, so that nothing else in the case affects how it is read."""

    def __init__(self, folder: Path, role: Role) -> None:
        self.key = new_key()
        self.folder = folder
        self.role = role
        self.is_sample = False
        self.options: Mapping[str, Any] = {}
        self.texts: list[Text] = []
        self.findings: list[Finding] = []
        self.model: Model | None = None
        self.layout = layout_of([], [], (), False)
        self.chosen = ""
        """The meaning that the user gave it, if any."""
        self._former: list[Text] = []
        """Its last good texts, whose corrections outlast a wrong option."""
        self._list_files()

    @property
    def name(self) -> str:
        first, *others = self.paths
        return f"{first} and {len(others):,} more" if others else first

    @property
    def meaning_key(self) -> str:
        return self.chosen if self.chosen in self.layout.meanings else self.layout.assumed

    @property
    def meaning(self) -> Meaning:
        return self.layout.meanings[self.meaning_key]

    @property
    def is_readable(self) -> bool:
        return bool(self.model) or not all(text.fault for text in self.texts)

    @property
    def is_table(self) -> bool:
        return len(self.paths) == 1 and _is_table(self.folder / self.paths[0])

    @property
    def missing(self) -> list[str]:
        """The files that its tables list, and that it does not hold."""
        return [t.fault.missing_file for t in self.texts if t.fault and t.fault.missing_file]

    def takes(self, option: str) -> bool:
        """Whether a reading option could bear on these files."""
        if option.endswith("_column"):
            return any(suffix_of(file) in (*TABLE_SUFFIXES, ".zip") for file in self.files)
        return option != "label_pattern" or not self.is_table

    def read(self, options: Mapping[str, Any]) -> None:
        """Read the files. If that is refused or cancelled, nothing changes."""
        texts, findings = self._texts(options)
        inherit(texts, self.texts if self.is_readable else [*self._former, *self.texts], True)
        places = [self._place(text.document.id) for text in texts if not text.fault]
        documents = [text.document for text in texts if not text.fault]
        withheld = set()
        if self.role == "known":
            doubted = self._in_questioned_tables(options)
            for at, (document, place) in enumerate(zip(documents, places, strict=True)):
                is_doubted = doubted and document.text in doubted
                if is_doubted or lies_among_questioned(place or document.id.split("/")):
                    withheld.add(at)
        is_stated = any(f.code in _STATED and f.severity == "note" for f in findings)
        if is_stated or "label_pattern" in options or self.role == "questioned":
            places = [() for _ in places]
        self.layout = layout_of(documents, places, withheld, self.is_table)
        if options.get("label_pattern") != self.options.get("label_pattern"):
            self.chosen = ""
        self._former = texts if documents else self._former
        self.texts, self.findings, self.options = texts, findings, options

    def join(self, table: Addition, others: Sequence[Addition]) -> None:
        """Read again with a table that lists these files, and those of the others."""
        for addition in [table, *others]:
            shutil.copytree(addition.folder, self.folder, dirs_exist_ok=True)
        self._list_files()
        self.chosen = ""
        self.read({**self.options, **table.options})
        inherit(self.texts, [text for other in others for text in other.texts])

    def delete(self) -> None:
        shutil.rmtree(self.folder)

    def _list_files(self) -> None:
        self.paths = sorted(path.name for path in self.folder.iterdir())
        files = sorted(path for path in self.folder.rglob("*") if path.is_file())
        self.size = sum(file.stat().st_size for file in files)
        self.files = {file.relative_to(self.folder).as_posix(): _sha256(file) for file in files}
        self.digest = hashlib.sha256(ascii(self.files).encode()).hexdigest()

    def _texts(self, options: Mapping[str, Any]) -> tuple[list[Text], list[Finding]]:
        try:
            if len(self.paths) == 1 and is_model_file(self.folder / self.name):
                self._open_model()
                return [], []
            # As known texts, one bad or unlabelled file would refuse them all.
            corpus = self._corpus(self.paths, "any" if self.role == "known" else self.role, options)
        except BadFiles as error:
            corpus = Corpus((), error.failures)
        except (InputError, ModelError) as error:
            message = str(error).replace(str(self.folder / self.name), self.name)
            corpus = Corpus((), (Finding("unreadable", "error", message, "", (self.name,)),))
        for option in sorted(corpus.idle_options):
            raise OptionError(f"There is no table in {self.name}. Leave this empty.", option)
        faults = [f for f in corpus.findings if f.severity == "error"]
        texts = [*map(Text.of, corpus.documents), *(Text.failed(f.documents[0], f) for f in faults)]
        others = (f for f in corpus.findings if f.severity != "error")
        return texts, [finding for finding in others if finding.code not in _GUESSES]

    def _open_model(self) -> None:
        if self.role != "known":
            raise InputError(f"{self.name} is a saved model. Add it under “Known texts”.")
        self.model = whosehand.load(self.folder / self.name)

    def _corpus(self, paths: Sequence[str], role: Role, options: Mapping[str, Any]) -> Corpus:
        return read_corpus(list(map(Path, paths)), role=role, confine_to=self.folder, **options)

    def _place(self, document: str) -> Sequence[str]:
        """The folders and the name of the file that a document is, if it is a whole file."""
        parts = document.split("/")
        if document in self.files:
            return parts
        packed = next((at for at, part in enumerate(parts[:-1]) if suffix_of(part) == ".zip"), None)
        if packed is None or "#" in parts[-1]:
            return ()
        name, inside = stem_of(parts[packed]), parts[packed + 1 :]
        # Packing a folder usually gives the zip its name.
        return [*parts[:packed], *([] if inside[0] == name else [name]), *inside]

    def _in_questioned_tables(self, options: Mapping[str, Any]) -> set[str]:
        """The texts of tables such as data/test.csv, whose rows do not say where they are from."""
        texts: set[str] = set()
        for file in self.files:
            if "/" in file and suffix_of(file) in TABLE_SUFFIXES:
                _, *names = file.split("/")
                if any(names_questioned_set(stem_of(name)) for name in names):
                    try:
                        texts.update(self._corpus([file], "any", options).texts)
                    except InputError:
                        continue  # The reading of the whole has reported it.
        return texts


def additions_in(staging: Path, role: Role) -> Iterator[Addition]:
    """Read an upload. Each folder, zip, mailbox, table and model is one addition, as are the rest.

    A table of files stays with the rest, which it may list. One that is merely bad must not, or it
    would change how they are read.
    """

    def moved(paths: list[Path]) -> Addition:
        folder = Path(mkdtemp(dir=staging.parent))
        for path in paths:
            path.rename(folder / path.name)
        addition = Addition(folder, role)
        try:
            addition.read({})
        except BaseException:
            addition.delete()
            raise
        return addition

    paths = sorted(staging.iterdir())
    tables, rest = list(filter(_is_table, paths)), [path for path in paths if not _is_table(path)]
    lists = []
    for path in tables:
        table = moved([path])
        if rest and table.missing and not table.is_readable:
            lists.append((table.folder / path.name).rename(path))
            table.delete()
        else:
            yield table
    if lists:
        yield moved([*rest, *lists])
        return
    whole = [p for p in rest if p.is_dir() or suffix_of(p.name) in _WHOLE or is_model_file(p)]
    for path in whole:
        yield moved([path])
    if loose := sorted(set(rest).difference(whole)):
        yield moved(loose)


def _is_table(path: Path) -> bool:
    return suffix_of(path.name) in TABLE_SUFFIXES and path.is_file()


def _sha256(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
