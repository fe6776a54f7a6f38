"""stylo's own files: lists of words, and tables of frequencies as R's `write.table` leaves them."""

import csv
import hashlib
import os
import re
from collections.abc import Sequence
from typing import NamedTuple

lazy import numpy as np

from whosehand.corpus import Document, Finding, Source
from whosehand.errors import InputError, OptionError
from whosehand.files import StrPath
from whosehand.options import flag
from whosehand.reading.formats import extract
from whosehand.reading.places import Disk
from whosehand.reading.problems import Unreadable
from whosehand.reading.text import normalised
from whosehand.wording import listed
lazy from whosehand.arrays import Array

_NAME = r'"(?:[^"\\\n]|\\.)*+"'
_NUMBERS = r"(?:[ \t]\d[\d.,e+-]*+)"
_OPENING = re.compile(rf"[ \t]?{_NAME}(?:[ \t]{_NAME})++ *\n{_NAME}{_NUMBERS}{{2,}}+ *\n")
_UNQUOTED = re.compile(rf"[^\n]++\n(?:\S++{_NUMBERS}{{3,}}+ *(?:\n|\Z)){{3}}")


class FrequencyTable(NamedTuple):
    texts: list[str]
    features: list[str]
    frequencies: Array
    """Texts in rows, as shares of 1."""

    @property
    def authors(self) -> list[str | None]:
        """stylo takes whatever precedes the first underscore for the author."""
        return [name.partition("_")[0] or None if "_" in name else None for name in self.texts]


def read_word_list(given: StrPath | Sequence[str], option: str) -> tuple[list[str], Source]:
    """The lines of a file, or the words themselves. A line that begins with # is a comment."""
    if isinstance(given, str | os.PathLike):
        file = Disk().file(name := os.fspath(given))
        try:
            data = file.read()
            text = extract(data, file.suffix, None).text
        except Unreadable as error:
            message = f"{flag(option)} names {name}, which {error.problem}. {error.remedy}"
            raise OptionError(message, option, file=name) from error
    else:
        name, text = f"the {option.replace('_', ' ')}", "\n".join(given)
        data = text.encode("utf-8", "replace")
    lines = [line for line in normalised(text).split("\n") if not line.lstrip().startswith("#")]
    if not any(map(str.isalpha, "".join(lines))):
        message = f"{flag(option)} is given no words by {name}. List some, or leave it out."
        raise OptionError(message, option)
    return lines, Source(name, hashlib.sha256(data).hexdigest())


def split_entries(lines: Sequence[str], option: str) -> list[Finding]:
    joined = [own for line in lines for own in line.split() if re.search(r"\w['’-]\w", own)]
    message = (
        f"An apostrophe or a hyphen ends a word, so {flag(option)} lists each part of "
        f"{listed(joined, 5)} as a word."
    )
    remedy = "Take those entries out if that is not meant."
    return [Finding("split_entries", "warning", message, remedy)] if joined else []


def is_frequency_table(text: str) -> bool:
    """Without quotation marks, three full rows must tell it from prose that opens with figures."""
    if unquoted := _UNQUOTED.match(text):
        header, *rows = (len(line.split()) for line in unquoted[0].splitlines())
        return set(rows) in ({header}, {header + 1})
    return bool(_OPENING.match(text))


def frequency_table_in(document: Document) -> FrequencyTable:
    lines = document.text.replace("\t", " ").strip().split("\n")
    header, *rows = csv.reader(map(str.strip, lines), delimiter=" ", escapechar="\\")
    header = header[len(header) == len(rows[0]) :]  # some tables name the corner
    table = np.empty((len(rows), len(header)))
    for number, row in enumerate(rows):
        try:
            table[number] = np.array([cell.replace(",", ".") for cell in row[1:]], float).reshape(
                len(header)
            )
        except ValueError:
            table[number] = np.nan
    if len(bad := np.flatnonzero(~(np.isfinite(table) & (table >= 0)).all(axis=1))):
        raise InputError(
            f"Line {bad[0] + 2:,} of {document.id} does not hold a name and {len(header):,} "
            "frequencies. Mend it, or have stylo write the table again.",
            file=document.id,
        )
    names = [row[0] for row in rows]
    # stylo's file has a column for each text, but its tables in R have a row for each.
    if _labelled_share(names) > max(_labelled_share(header), 0.5):
        return FrequencyTable(names, header, table / 100)
    return FrequencyTable(header, names, table.T / 100)


def _labelled_share(names: Sequence[str]) -> float:
    return sum("_" in name for name in names) / len(names)
