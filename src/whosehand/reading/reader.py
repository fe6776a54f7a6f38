"""The one way in: any corpus argument to a Corpus."""

import hashlib
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from whosehand.corpus import Corpus, Source
from whosehand.errors import InputError
from whosehand.reading.arguments import (
    CorpusLike,
    are_paths,
    is_frame,
    items_of,
    looks_like_path,
)
from whosehand.reading.collector import Collector
from whosehand.reading.layouts import read_paths
from whosehand.reading.messages.chats import add_chat
from whosehand.reading.messages.whatsapp import whatsapp_messages
from whosehand.reading.places import Disk
from whosehand.reading.request import Request, Role
from whosehand.reading.tables import read_frame
from whosehand.reading.text import codec_name, normalised
from whosehand.wording import listed

IN_MEMORY = "texts in memory"


def read_corpus(
    source: CorpusLike,
    *,
    role: Role,
    encoding: str | None = None,
    author_column: str | None = None,
    text_column: str | None = None,
    id_column: str | None = None,
    work_column: str | None = None,
    label_pattern: str | None = None,
    confine_to: Path | None = None,
) -> Corpus:
    """Read paths, raw texts, `{author: [texts]}` or a data frame.

    A lone string is always a path. A list holds paths if any item is a `Path`, exists or looks
    like a file name, and otherwise holds texts. The strings of a mapping are always texts.

    Every "known" text needs an author, and any bad file raises. For "questioned" texts, which
    get no author, and for "any", a bad file becomes a finding unless nothing else can be read.

    With `confine_to`, nothing outside that folder is opened, and names are relative to it.
    """
    if isinstance(source, Corpus):
        return source
    columns = (author_column, text_column, id_column, work_column)
    request = Request(role, codec_name(encoding), *columns, label_pattern)
    collector = Collector(request, Disk(confine_to))
    if is_frame(source):
        return _with_digest(collector, read_frame(source, collector), "the data frame")
    if isinstance(source, Mapping):
        return _with_digest(collector, list(_read_mapping(source, collector)), "the mapping")
    items = items_of(source)
    paths = [os.fspath(item) for item in items]
    if not are_paths(source, items):
        return _with_digest(collector, _read_texts(paths, collector), "the list")
    read_paths(paths, collector)
    return collector.corpus(listed([collector.disk.file(p).name or "the folder" for p in paths]))


def _with_digest(collector: Collector, values: list[str], name: str) -> Corpus:
    digest = hashlib.sha256()
    for value in values:
        data = value.encode("utf-8", "surrogatepass")
        digest.update(len(data).to_bytes(8) + data)
    if values:
        collector.add_source(Source(IN_MEMORY, digest.hexdigest()))
    return collector.corpus(name)


def _read_texts(texts: list[str], collector: Collector) -> list[str]:
    if texts and collector.request.role == "known":
        raise InputError(
            f"{texts[0][:40]!r} is not a path, and as a known text it would have no author. "
            "Check the path, or give known texts as {author: [texts]}."
        )
    for number, text in enumerate(texts, 1):
        if said := whatsapp_messages(text):
            with collector.attempt(f"text {number}"):
                add_chat(f"text {number}", said, None, None, collector)
        else:
            collector.add(f"text {number}", text)
    return texts


def _read_mapping(mapping: Mapping[Any, Any], collector: Collector) -> Iterator[str]:
    """Read each author's texts and files, and yield the strings that were given."""
    values = {key: items_of(value) for key, value in mapping.items()}
    strings = [item for items in values.values() for item in items if isinstance(item, str)]
    if strings and all(map(looks_like_path, strings)):
        raise InputError(
            f"The strings of a mapping are texts, but {strings[0]!r} looks like a path. "
            "To have files read, wrap each path in pathlib.Path."
        )
    for key, items in values.items():
        author = "" if key is None else normalised(str(key)).strip()
        if collector.request.role == "known" and not (author and items):
            problem = "has no texts" if author else "is not a name"
            collector.fail(f"The author {key!r}", problem, "Give each author a name and a text.")
        for number, item in enumerate(items, 1):
            if isinstance(item, str):
                collector.add(f"{author}/{number}", item, author)
                yield from (author, item)
            else:
                read_paths([os.fspath(item)], collector, author)
