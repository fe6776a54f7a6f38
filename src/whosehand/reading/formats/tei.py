"""TEI: the body, as its author wrote it. Other XML gives all of its text."""

import re
from functools import partial

from whosehand.reading.formats import Extracted, html, odt
from whosehand.reading.formats.entities import parse_with_entities
from whosehand.reading.formats.prose import Element, Kind, prose
from whosehand.reading.formats.tei_plays import divisions
from whosehand.reading.problems import Unreadable
from whosehand.reading.text import decode

_SKIPPED = (
    "teiHeader front back facsimile standOff note fw del figure gap rt metamark listApp wit "
    "witDetail speaker stage castList set"
)
_SKIPPED_IN_PLAYS = "head trailer label argument bibl byline docTitle docAuthor"
_BLOCKS = "p l lg ab head item div sp cell row opener closer salute signed dateline u trailer"
_KINDS = dict.fromkeys(_SKIPPED.split(), Kind.SKIP) | dict.fromkeys(_BLOCKS.split(), Kind.BLOCK)
_KINDS_IN_PLAYS = _KINDS | dict.fromkeys(_SKIPPED_IN_PLAYS.split(), Kind.SKIP)
_AS_WRITTEN = ("sic", "orig", "abbr", "lem")
_TOKENS = ("{*}w", "{*}pc", "{*}c")
_CLOSING_MARK = r"[,.;:!?)\]…]+(\s|$)"
_NEARLY_ALL = 0.9


def read(data: bytes, encoding: str | None) -> Extracted:
    text, encoding = decode(data, encoding)
    root = parse_with_entities(text)
    name = _name(root)
    if name == "html":
        return Extracted(html.page_text(text), encoding)
    if "opendocument" in root.tag:
        return Extracted(odt.body_text(root), encoding)
    if name == "teiCorpus":
        raise Unreadable("is a teiCorpus of several texts", "Save each TEI text as its own file.")
    if not name.upper().startswith("TEI"):
        return Extracted(prose(root, _other_rule), encoding)
    _keep_one_reading(root)
    _space_as_written(root)
    spoken = _spoken_share(root)
    if spoken > _NEARLY_ALL:
        _drop_prefatory_prose(root)
    rule = partial(_rule, _KINDS_IN_PLAYS if spoken > 0.5 else _KINDS)
    text = prose(root, rule)
    return Extracted(text, encoding, divisions(root, rule, text) if spoken else ())


def _name(element: Element) -> str:
    return str(element.tag.rpartition("}")[2])


def _rule(kinds: dict[str, Kind], element: Element, name: str) -> Kind:
    if name in ("lb", "pb", "cb") and element.get("break") == "no":
        return Kind.JOIN
    return Kind.BLOCK if name == "lb" else kinds.get(name, Kind.INLINE)


def _keep_one_reading(root: Element) -> None:
    """Of alternatives keep the one that was written, and none of the white space between them."""
    for group in list(root.iter("{*}choice", "{*}app", "{*}subst", "{*}rdgGrp")):
        _strip_between(group)
        if _name(group) not in ("choice", "app"):
            continue
        options = list(group) if _name(group) == "choice" else _readings(group)
        options.sort(key=lambda option: _name(option) not in _AS_WRITTEN)
        # An entry that points at its place repeats the words that stand there.
        for option in options if group.get("from") else options[1:]:
            option.clear(keep_tail=True)


def _readings(group: Element) -> list[Element]:
    children = group.iterchildren("{*}lem", "{*}rdg", "{*}rdgGrp")
    return [r for c in children for r in (_readings(c) if _name(c) == "rdgGrp" else [c])]


def _strip_between(element: Element) -> None:
    element.text = element.text if (element.text or "").strip() else None
    for child in element:
        child.tail = child.tail if (child.tail or "").strip() else None


def _space_as_written(root: Element) -> None:
    """Where markup is laid out a tag to a line, not every line end stands for a space."""
    tokens = list(root.iter(*_TOKENS))
    has_joins = any(token.get("join") for token in tokens)
    is_packed = has_joins and not any(token.tail or _name(token) == "c" for token in tokens)
    for token in tokens:
        join = token.get("join")
        if len(token):
            _strip_between(token)
        if is_packed and _name(token.getparent()) != "w":
            token.tail = " "
        follows_line_end = "\n" in _text_before(token)[-200:]
        is_closing = (
            not has_joins and follows_line_end and re.match(_CLOSING_MARK, token.text or "")
        )
        if join in ("left", "both") or is_closing:
            token.addprevious(token.makeelement("lb", {"break": "no"}))
        if join in ("right", "both"):
            token.append(token.makeelement("lb", {"break": "no"}))
    for element in root.iter():
        if element.tail and re.match(rf"[ \t]*+\n\s*+{_CLOSING_MARK}", element.tail):
            element.tail = element.tail.lstrip()
    for direction in root.iter("{*}stage", "{*}speaker"):
        if (direction.tail or "")[:1].isalnum():
            direction.tail = f" {direction.tail}"


def _spoken_share(root: Element) -> float:
    """How much of the body's verse and prose stands in speeches."""
    if next(root.iter("{*}sp"), None) is None:
        return 0
    whole = prose(root, partial(_rule, _KINDS_IN_PLAYS))
    unspoken = prose(root, partial(_rule, _KINDS_IN_PLAYS | {"sp": Kind.SKIP}))
    return 1 - len(unspoken) / max(len(whole), 1)


def _drop_prefatory_prose(root: Element) -> None:
    """In a play, a division with neither speech nor verse is a notice or a summary."""
    for body in root.iter("{*}body"):
        for division in body.iterchildren("{*}div", "{*}div1"):
            if next(division.iter("{*}sp", "{*}l"), None) is None:
                division.clear(keep_tail=True)


def _text_before(element: Element) -> str:
    parent, before = element.getparent(), element.getprevious()
    return (before.tail if before is not None else parent is not None and parent.text) or ""


def _other_rule(element: Element, name: str) -> Kind:
    """With no schema to go by, an element is inline if text stands next to it."""
    return Kind.INLINE if f"{_text_before(element)}{element.tail or ''}".strip() else Kind.BLOCK
