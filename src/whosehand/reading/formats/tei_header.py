"""Whom the header of a TEI file names as its author."""

import re

from whosehand.reading.formats.entities import parse_with_entities
from whosehand.reading.formats.prose import Element, Kind, prose
from whosehand.reading.problems import MAX_MARKUP_BYTES, refuse_above
from whosehand.reading.text import decode

_NOT_THE_NAME = ("idno", "note", "date", "birth", "death", "affiliation", "email", "roleName")
_PARTS = ("{*}forename", "{*}nameLink", "{*}surname", "{*}addName", "{*}genName")
_LIFE_DATES = r"\([^()]*[\d?][^()]*\)|,? \d{3,4} ?[-–] ?(\d{3,4})?\.?$"
_NOBODY = (
    r"(?i)\W*(anon(ym\w{0,3})?|an[oóô]nim\w?|unknown|unbekannt|inconnu|various|n\.? ?[na]"
    r"|аноним|неизвест\w+( автор)?|佚名|不詳)?\W*"
)


def header_author(data: bytes, encoding: str | None) -> str | None:
    """Joint authors make one label, since their text is a sample of neither."""
    refuse_above(MAX_MARKUP_BYTES, len(data))
    text = decode(data, encoding)[0]
    end, root = re.search(r"</(\w+:)?teiHeader\s*>", text), re.search(r"<((\w+:)?TEI[\w.]*)", text)
    if not (end and root):
        return None
    header = parse_with_entities(f"{text[: end.end()]}</{root[1]}>")
    authors = header.iterfind("{*}teiHeader/{*}fileDesc/{*}titleStmt/{*}author")
    names = (_name(author) for author in authors if author.get("role") in (None, "author", "aut"))
    return " & ".join(dict.fromkeys(n for n in names if not re.fullmatch(_NOBODY, n))) or None


def _name(author: Element) -> str:
    """The first form of the name that is given."""
    named = next(author.iterchildren("{*}persName", "{*}name", "{*}orgName"), author)
    for part in named.iter(*_PARTS):
        part.tail = part.tail or " "
    name = " ".join(prose(named, _rule).split())[:200]
    return " ".join(re.sub(_LIFE_DATES, "", name).split()).strip(",;")


def _rule(element: Element, name: str) -> Kind:
    return Kind.SKIP if name in _NOT_THE_NAME else Kind.INLINE
