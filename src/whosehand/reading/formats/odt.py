"""OpenDocument texts: the body as it reads with all tracked changes accepted."""

from functools import partial

from whosehand.reading.archives import Archive
from whosehand.reading.formats.prose import Element, Kind, prose
from whosehand.reading.formats.styles import Inherited
from whosehand.reading.formats.symbols import shown
from whosehand.reading.formats.trees import parse_xml, read_part
from whosehand.reading.problems import encrypted, only_pictures

_TEXT, _STYLE, _DRAWING, _DRAWING_3D = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("text", "style", "drawing", "dr3d")
)
_MOST_SPACES = 100
_SKIPPED = (
    "note annotation tracked-changes ruby-text number forms placeholder script covered-table-cell "
    "table-of-content bibliography alphabetical-index illustration-index table-index object-index "
    "user-index hidden-paragraph"
)
_KINDS: dict[str, Kind | str] = {
    "p": Kind.PARAGRAPH,
    "h": Kind.PARAGRAPH,
    "line-break": Kind.BREAK,
    "tab": "\t",
    **dict.fromkeys(_SKIPPED.split(), Kind.SKIP),
}


def read(data: bytes, encoding: str | None) -> tuple[str, None]:
    archive = Archive(data)
    manifest = "META-INF/manifest.xml"
    if manifest in archive and b"encryption-data" in read_part(archive, manifest):
        raise encrypted()
    shared = [parse_xml(read_part(archive, "styles.xml"))] if "styles.xml" in archive else []
    return body_text(parse_xml(read_part(archive, "content.xml")), *shared), None


def body_text(root: Element, *shared: Element) -> str:
    """`shared` is the part with the named styles, unless the document is one flat file."""
    styles = [
        *(style for part in shared for style in part.iterfind("{*}styles/{*}style")),
        *root.iterfind("*/{*}style"),
    ]
    displays, fonts = _property(styles, f"{_TEXT}display"), _property(styles, f"{_STYLE}font-name")
    body = root.find("{*}body")
    text = prose(body, partial(_rule, displays, fonts))
    if not text and next(body.iter(f"{_DRAWING}*"), None) is not None:
        raise only_pictures()
    return text


def _property(styles: list[Element], name: str) -> Inherited[str]:
    return Inherited(
        {
            style.get(f"{_STYLE}name"): (
                next((own.get(name) for own in style.iterfind("{*}text-properties")), None),
                style.get(f"{_STYLE}parent-style-name"),
            )
            for style in styles
        }
    )


def _rule(
    displays: Inherited[str], fonts: Inherited[str], element: Element, name: str
) -> Kind | str:
    if name == "s":
        return " " * min(int(element.get(f"{_TEXT}c", 1)), _MOST_SPACES)
    style = element.get(f"{_TEXT}style-name")
    if (
        element.tag.startswith((_DRAWING, _DRAWING_3D))
        or "none" in (displays.of(style), element.get(f"{_TEXT}display"))
        or _is_hidden_field(element)
        or (name == "content-control" and _is_prompt(element))
        or (name == "p" and any(map(_is_hidden_field, element.iterchildren("{*}hidden-paragraph"))))
    ):
        return Kind.SKIP
    if name == "span" and element.text and not len(element):
        text = shown(element.text, (fonts.of(style) or "").rstrip("1"))  # "Symbol1" is a variant
        return text if text != element.text else Kind.INLINE
    return _KINDS.get(name, Kind.INLINE)


def _is_hidden_field(element: Element) -> bool:
    return bool(element.get(f"{_TEXT}is-hidden") == "true")


def _is_prompt(control: Element) -> bool:
    return any(key.endswith("showing-place-holder") and on == "true" for key, on in control.items())
