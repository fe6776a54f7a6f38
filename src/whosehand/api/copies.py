"""Writing a corpus as a folder of text files that reads back with the same authors and works."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from whosehand.corpus import Corpus
from whosehand.errors import InputError
from whosehand.files import refuse_inside, writing_folder
from whosehand.progress import track
from whosehand.reading import read_corpus
from whosehand.reading.names import is_hidden, is_paperwork, stem_of

_LABELS = "metadata.jsonl"
_NAME_BYTES = 120
_RESERVED_ON_WINDOWS = r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?"


def refuse_unfit_folder(folder: Path, inputs: Iterable[str]) -> None:
    """Older files would mix with the copies."""
    try:
        is_used = folder.exists() and (
            not folder.is_dir() or not all(is_hidden(entry.name) for entry in folder.iterdir())
        )
    except (OSError, ValueError) as error:
        raise InputError(
            f"Cannot write to {folder}: {error}. Choose another folder.", file=folder
        ) from error
    if is_used:
        raise InputError(
            f"{folder} exists and is not an empty folder. Name a new folder.", file=folder
        )
    refuse_inside(folder, inputs)


def write_copies(corpus: Corpus, folder: Path) -> list[Path]:
    """Write AUTHOR/NAME.txt, or AUTHOR/WORK/NAME.txt for a work of several texts."""
    paths = _paths(corpus)
    copies = list(zip(corpus.documents, paths, strict=True))
    with writing_folder(folder, corpus.sources) as draft:
        for document, path in track(copies, "Writing", len(paths)):
            draft.write_text(path, document.text)
        if not _reads_back(corpus, draft.path):
            # Some labels cannot be the names of folders, and names cannot keep a table's order.
            rows = [{"path": p.as_posix(), "author": d.author, "work": d.work} for d, p in copies]
            table = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
            draft.write_text(_LABELS, table)
    return [folder / path for path in paths]


def _reads_back(corpus: Corpus, folder: Path) -> bool:
    try:
        return _outline(read_corpus(folder, role="any")) == _outline(corpus)
    except InputError:
        return False


def _outline(corpus: Corpus) -> dict[str | None, list[tuple[str, int]]]:
    """Each author's texts in order, with the place of each one's work."""
    outline: dict[str | None, list[tuple[str, int]]] = {}
    works: dict[tuple[str | None, str], int] = {}
    for document in corpus.documents:
        own = outline.setdefault(document.author, [])
        own.append((document.text, works.setdefault((document.author, document.work), len(own))))
    return outline


def _paths(corpus: Corpus) -> list[Path]:
    sizes = Counter((document.author, document.work) for document in corpus.documents)
    chosen: dict[tuple[Path, str, str], Path] = {}
    taken = Counter([_LABELS])

    def child(parent: Path, key: str, name: str, suffix: str = "") -> Path:
        if (parent, key, suffix) not in chosen:
            safe = _safe(name)
            path = parent / (safe + suffix)
            # Some file systems ignore case.
            first = str(path).casefold()
            while taken[str(path).casefold()]:
                taken[first] += 1
                path = parent / f"{safe} ({taken[first]}){suffix}"
            taken[str(path).casefold()] = 1
            chosen[parent, key, suffix] = path
        return chosen[parent, key, suffix]

    paths = []
    for number, document in enumerate(corpus.documents):
        folder = Path()
        if author := document.author:
            folder = child(folder, author, author)
            if sizes[author, document.work] > 1:
                folder = child(folder, document.work, document.work.removeprefix(f"{author}/"))
        # A chat's text is called "FILE: SPEAKER, DAY", and a day may have slashes.
        file, colon, part = document.id.partition(f": {author}, ")
        name = part if colon else stem_of(re.split(r"[/\\]", file)[-1])
        paths.append(child(folder, str(number), name, ".txt"))
    return paths


def _safe(name: str) -> str:
    """A name that every file system takes, and that the reader does not pass over."""
    name = re.sub(r'[\x00-\x1f\x7f-\x9f<>:"/\\|?*]', "_", unicodedata.normalize("NFC", name))
    name = name.encode("utf-8", "replace")[:_NAME_BYTES].decode("utf-8", "ignore").strip(". ")
    is_special = is_hidden(name) or is_paperwork(f"{name}.txt")
    return (
        f"_{name}" if not name or is_special or re.fullmatch(_RESERVED_ON_WINDOWS, name) else name
    )
