"""The datasets of PAN's shared tasks. Their truth is read apart from their texts."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from whosehand.corpus import Corpus, Document, Source
from whosehand.errors import InputError, OptionError
from whosehand.files import StrPath
from whosehand.reading.places import Disk, File
from whosehand.reading.problems import Unreadable, parsing
from whosehand.reading.text import codec_name, decode, normalised
from whosehand.wording import listed

Family = Literal["attribution", "folders", "pairs"]
"""Attribution in 2018-19; verification by folders in 2013-15, and by pairs in 2020-23."""
YEARS = {"attribution": range(2018, 2020), "folders": range(2013, 2016), "pairs": range(2020, 2024)}

_ANSWERS = dict.fromkeys(("y", "yes", "true", "1", "same"), True)
_ANSWERS |= dict.fromkeys(("n", "no", "false", "0", "different"), False)


class VerificationProblem(NamedTuple):
    id: str
    known: list[str]
    questioned: str


class AttributionProblem(NamedTuple):
    id: str
    known: Corpus
    questioned: Corpus


def is_same(label: object, where: str) -> bool:
    answer = _ANSWERS.get(str(label).strip().lower())
    if answer is None:
        raise InputError(f"{where} has the label {label!r}. Write Y or N, or true or false.")
    return answer


@dataclass
class Dataset:
    path: Path
    """The folder, or for pairs their file."""
    family: Family
    encoding: str | None = None
    sources: list[Source] = field(default_factory=list)
    """The files that have been read."""

    @classmethod
    def find(cls, source: StrPath, encoding: str | None = None) -> Dataset:
        path = Path(source)
        if not path.exists():
            raise InputError(f"{path} does not exist. Check the path.", file=path)
        if family := _family(path):
            pairs = family == "pairs" and path.is_dir()
            return cls(path / "pairs.jsonl" if pairs else path, family, codec_name(encoding))
        if inner := [child.name for child in _children(path) if _family(child) and child.is_dir()]:
            raise InputError(
                f"{path} holds datasets: {listed(inner)}. Name one of them.", file=path
            )
        raise InputError(
            f"{path} is not a PAN dataset. Name a folder that holds collection-info.json, or "
            "pairs.jsonl, or a folder for each problem with known01.txt and unknown.txt in it.",
            file=path,
        )

    def year(self, given: int | None = None) -> int:
        """Whose rules apply: by the dataset's name, or else by its layout."""
        years = YEARS[self.family]
        if given is not None and given not in years:
            raise OptionError(
                f"{self.path} is laid out as in {years[0]} to {years[-1]}. Give such a year.",
                "year",
            )
        if given is not None:
            return given
        for name in reversed(self.path.resolve().parts[-3:]):
            stated = re.match(r"(?i)pan[_-]?(?:20)?(\d\d)(?!\d)", name)
            if stated and 2000 + int(stated[1]) in years:
                return 2000 + int(stated[1])
        if self.family == "folders" and not (self.path / "contents.json").exists():
            problems = [child.name for child in _children(self.path) if child.is_dir()]
            if all(re.fullmatch(r"(EN|GR|SP)\d\d", name) for name in problems):
                return 2013
        return years[-1]

    def attribution_problems(self) -> list[str]:
        if (self.path / "problem-info.json").is_file():
            return [self.path.resolve().name]
        with _reading(self.path / "collection-info.json", "a list of problems") as path:
            return [_plain(entry["problem-name"]) for entry in json.loads(self._text(path))]

    def attribution_problem(self, name: str) -> AttributionProblem:
        folder = self._folder(name)
        with _reading(folder / "problem-info.json", "a list of candidates") as path:
            info = json.loads(self._text(path))
            authors = [_plain(entry["author-name"]) for entry in info["candidate-authors"]]
            unknown = _plain(info["unknown-folder"])
        known = [d for author in authors for d in self._documents(folder / author, author)]
        return AttributionProblem(
            name, Corpus(tuple(known)), Corpus(tuple(self._documents(folder / unknown, None)))
        )

    def true_authors(self, name: str) -> dict[str, str] | None:
        if not (truth := self._folder(name) / "ground-truth.json").is_file():
            return None
        with _reading(truth, "a list of true authors"):
            entries = json.loads(self._text(truth))["ground_truth"]
            return {entry["unknown-text"]: entry["true-author"] for entry in entries}

    def verification_problems(self) -> Iterator[VerificationProblem]:
        """One at a time, since the later datasets run to gigabytes."""
        if self.family == "pairs":
            for number, record in self._records(self.path):
                pair = record.get("pair")
                texts = [t for t in pair if isinstance(t, str)] if isinstance(pair, list) else []
                if len(texts) != 2 or "id" not in record:
                    raise InputError(
                        f'Line {number} of {self.path} is no pair. Write {{"id": "1", "pair": '
                        '["one text", "another"]}.',
                        file=self.path,
                    )
                first, second = map(normalised, texts)
                yield VerificationProblem(record["id"], [first], second)
            return
        for folder in _children(self.path):
            known, unknown = _named(folder, "known"), _named(folder, "unknown")
            if known and len(unknown) == 1:
                texts = [self._text(path) for path in known]
                yield VerificationProblem(folder.name, texts, self._text(unknown[0]))
            elif known or unknown:
                raise InputError(
                    f"{folder} needs one unknown.txt, and known01.txt or more.", file=folder
                )

    def true_answers(self) -> dict[str, bool] | None:
        """For each verification problem, whether its texts have one author."""
        if self.family == "pairs":
            names = (f"{self.path.stem}-truth.jsonl", "truth.jsonl", self.path.name)
            path = next(filter(Path.is_file, map(self.path.with_name, names)))
            labels = [(r.get("id"), r["same"]) for _, r in self._records(path) if "same" in r]
        elif (path := self.path / "truth.txt").is_file():
            lines = filter(None, map(str.strip, self._text(path).split("\n")))
            labels = [(words[0], words[-1]) for words in (line.rsplit(None, 1) for line in lines)]
        else:
            return None
        return {str(name): is_same(label, f"{name} in {path}") for name, label in labels} or None

    def _folder(self, problem: str) -> Path:
        return self.path if (self.path / "problem-info.json").is_file() else self.path / problem

    def _documents(self, folder: Path, author: str | None) -> list[Document]:
        if not (paths := _named(folder, "")):
            raise InputError(
                f"There are no .txt files in {folder}. Get a whole copy of the dataset.",
                file=folder,
            )
        names = [f"{author}/{path.name}" if author else path.name for path in paths]
        return [Document(n, self._text(p), author, n) for n, p in zip(names, paths, strict=True)]

    def _text(self, path: Path) -> str:
        with _reading(path, "text"):
            return normalised(decode(self._recorded(path).read(), self.encoding)[0])

    def _records(self, path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
        with _reading(path, "JSON Lines"), self._recorded(path).open() as lines:
            for number, line in enumerate(lines, 1):
                if line.strip():
                    yield number, dict(json.loads(decode(line, self.encoding)[0].lstrip("\ufeff")))

    def _recorded(self, path: Path) -> File:
        file = Disk().file(str(path))
        self.sources.append(file.source())
        return file


@contextmanager
def _reading(path: Path, kind: str) -> Iterator[Path]:
    try:
        with parsing(kind):
            yield path
    except Unreadable as error:
        raise error.naming(str(path)) from error


def _family(path: Path) -> Family | None:
    if (path / "collection-info.json").is_file() or (path / "problem-info.json").is_file():
        return "attribution"
    if (path / "pairs.jsonl").is_file() or (path.is_file() and path.suffix.lower() == ".jsonl"):
        return "pairs"
    return "folders" if any(_named(child, "unknown") for child in _children(path)) else None


def _children(folder: Path) -> list[Path]:
    with _reading(folder, "a folder"):
        paths = sorted(folder.iterdir()) if folder.is_dir() else []
    return [path for path in paths if not path.name.startswith(".")]


def _named(folder: Path, start: str) -> list[Path]:
    names = ((path, path.name.lower()) for path in _children(folder))
    return [path for path, name in names if name.startswith(start) and name.endswith(".txt")]


def _plain(name: str) -> str:
    """A dataset names folders and answer files, and must not reach outside its own."""
    if not name.strip(".") or set(name) & set("/\\:\0"):
        raise Unreadable(f"names the folder {name!r}", "Use a plain name, without a path.")
    return name
