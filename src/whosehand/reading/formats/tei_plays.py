"""Where the acts, scenes and speeches of a TEI play lie in its text."""

from collections import Counter
from collections.abc import Iterator

from whosehand.corpus import Division
from whosehand.reading.formats.prose import Element, Kind, Rule, prose
from whosehand.reading.text import normalised

_DIVS = ("{*}div", "{*}div1", "{*}div2", "{*}div3")
_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"

Named = Iterator[tuple[Element, str]]


def divisions(root: Element, rule: Rule, text: str) -> tuple[Division, ...]:
    """`text` is what `rule` gives for the whole of `root`."""
    text, found = normalised(text), []
    bodies = [body for body in root.iter("{*}body") if not _is_inside(body, "{*}body")]
    for unit, parts in (("act", _acts), ("scene", _scenes), ("speaker", _speeches)):
        end = 0
        for element, name in (part for body in bodies for part in parts(body)):
            if any(rule(a, a.tag.rpartition("}")[2]) is Kind.SKIP for a in element.iterancestors()):
                continue
            own = normalised(prose(element, rule))
            if own and (start := text.find(own, end)) >= 0:
                end = start + len(own)
                found.append(Division(unit, normalised(name), start, end))
    return tuple(found)


def _acts(body: Element) -> Named:
    """With what stands beside them, such as a prologue."""
    return _numbered(_outermost(body, "act")) if _holds(body, "act") else iter(())


def _scenes(body: Element) -> Named:
    """An act with no scenes counts as one."""
    for act, name in list(_acts(body)) or [(body, "")]:
        if _holds(act, "scene"):
            for scene, own in _numbered(_outermost(act, "scene")):
                yield scene, f"{name}, {own[0].lower()}{own[1:]}" if name else own
        elif name:
            yield act, name


def _outermost(parent: Element, kind: str) -> Iterator[Element]:
    for division in parent.iterchildren(*_DIVS):
        is_wrapper = _kind(division) != kind and _holds(division, kind)
        yield from _outermost(division, kind) if is_wrapper else [division]


def _numbered(elements: Iterator[Element]) -> Named:
    listed = list(elements)
    totals, seen, taken = Counter(map(_kind, listed)), Counter[str](), Counter[str]()
    for element in listed:
        seen[kind := _kind(element)] += 1
        number = element.get("n") or (seen[kind] if totals[kind] > 1 else "")
        taken[name := f"{kind.capitalize()} {number}".strip()] += 1
        yield element, name if taken[name] == 1 else f"{name} ({taken[name]})"


def _speeches(body: Element) -> Named:
    people = body.getroottree().iter("{*}person", "{*}personGrp", "{*}role")
    names = {one.get(_XML_ID): _name_of(one) for one in people}
    # Two servants may share a name, and only their ids tell them apart.
    uses = Counter(names.values())
    for speech in body.iter("{*}sp"):
        if not _is_inside(speech, "{*}sp"):
            ids = [who.removeprefix("#") for who in speech.get("who", "").split()]
            named = [names[id] if names.get(id) and uses[names[id]] == 1 else id for id in ids]
            speakers = " & ".join(sorted(named)) or _words(speech.find("{*}speaker"))
            yield speech, speakers or "Unnamed"


def _name_of(person: Element) -> str:
    return _words(next(person.iterchildren("{*}persName", "{*}name"), person))


def _words(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split()).strip(".:,")


def _kind(division: Element) -> str:
    return str(division.get("type", "")).strip().lower() or "part"


def _holds(element: Element, kind: str) -> bool:
    return any(_kind(division) == kind for division in element.iterdescendants(*_DIVS))


def _is_inside(element: Element, tag: str) -> bool:
    return next(element.iterancestors(tag), None) is not None
