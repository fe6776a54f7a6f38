"""Web pages: the main text, without navigation, scripts, footers or footnotes."""

import re
from functools import partial

from lxml import etree

from whosehand.reading.formats.prose import Element, Kind, prose, tidy
from whosehand.reading.formats.symbols import shown
from whosehand.reading.formats.trees import refuse_crowded
from whosehand.reading.problems import too_deep
from whosehand.reading.text import decode

_SKIPPED = (
    "head title script style template noscript nav footer aside button select textarea "
    "svg math iframe object audio video canvas dialog rt rp del"
)
_BLOCKS = (
    "p div h1 h2 h3 h4 h5 h6 li ul ol dl dt dd blockquote table tr td th caption section article "
    "main header address figure figcaption center hr form fieldset details summary body"
)
_KINDS = {
    **dict.fromkeys(_SKIPPED.split(), Kind.SKIP),
    **dict.fromkeys(_BLOCKS.split(), Kind.BLOCK),
    "pre": Kind.VERBATIM,
    "br": Kind.BREAK,
}
_APPARATUS = (
    r"(^|\s)(doc-)?(navigation|banner|contentinfo|complementary|search|toc|pagebreak|noteref"
    r"|(foot|end|rear)notes?|cover|(half)?titlepage|imprint|colophon|copyright-page|seriespage"
    r"|credits|other-credits|contributors|landmarks|loi|lot|index)(\s|$)"
)
_APPARATUS_NAMES = (
    r"sd(foot|end)note|(nav|navbar|navigation|footer|sidebar|pagenum)$|pg-boilerplate"
)
_HIDING = r"(?i)display\s*:\s*none|visibility\s*:\s*hidden|mso-(list\s*:\s*ignore|hide\s*:\s*all)"


def read(data: bytes, encoding: str | None) -> tuple[str, str]:
    text, encoding = decode(data, encoding)
    return page_text(text), encoding


def page_text(markup: str) -> str:
    # XHTML may close these at once, which an HTML parser would not notice.
    markup = re.sub(r"<(title|script|style|textarea|iframe)\b[^<>]*/>", "", markup)
    # A browser shows what follows these, and libxml2 would set it aside.
    markup = re.sub(r"(?i)</(html|body)\s*>", "", markup)
    data = markup.lstrip("\ufeff").encode("utf-8")
    refuse_crowded(data)
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    parser.feed(data or b" ")
    root = parser.close()
    if any(error.level == etree.ErrorLevels.FATAL for error in parser.feed_error_log):
        raise too_deep()
    if root is None:
        return ""
    main = root.xpath("//main[not(@hidden)] | //*[@role='main']")
    text = prose(main[0] if len(main) == 1 else root, partial(_rule, _hidden_classes(root)))
    # No-break spaces are how HTML writes an empty paragraph or a run of spaces.
    text = re.sub(r"[ \xa0]{2,}", lambda run: " " * len(run[0]), text)
    return tidy(re.sub(r"(?m)^\xa0$", "", text))


def _hidden_classes(root: Element) -> set[str]:
    """The classes that the page's own style sheets hide outright, on every medium."""
    hidden: set[str] = set()
    for sheet in root.iter("style"):
        rules = re.sub(r"(?s)/\*.*?(\*/|\Z)|<!--", "", sheet.text or "")
        depth, selectors = 0, ""
        for text, brace in re.findall(r"([^{}]*+)([{}]|\Z)", rules):
            if depth == 1 and brace == "}" and re.search(_HIDING, text):
                found = (re.fullmatch(r"\w*\.([\w-]+)", s.strip()) for s in selectors.split(","))
                hidden.update(match[1] for match in found if match)
            selectors = text if brace == "{" else ""
            depth += 1 if brace == "{" else -1
    return hidden


def _rule(hidden_classes: set[str], element: Element, name: str) -> Kind | str:
    if name not in ("html", "body") and element.attrib:
        if _is_hidden(element) or (hidden_classes and element.get("class") in hidden_classes):
            return Kind.SKIP
        font = re.search(r"font-family\s*:([^;]*)", element.get("style", ""))
        if name in ("span", "font") and element.text and not len(element):
            text = shown(element.text, font[1] if font else element.get("face"))
            return text if text != element.text else Kind.INLINE
    if name == "header" and next(element.iterancestors("main", "article", "section"), None) is None:
        return Kind.SKIP
    return _KINDS.get(name, Kind.INLINE)


def _is_hidden(element: Element) -> bool:
    get = element.get
    return bool(
        get("hidden") is not None
        or re.search(_HIDING, get("style", ""))
        or re.search(_APPARATUS, f"{get('role', '')} {get('epub:type', '')}")
        or any(re.match(_APPARATUS_NAMES, get(key, "").lower()) for key in ("id", "class"))
    )
