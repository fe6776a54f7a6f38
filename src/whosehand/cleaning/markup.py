"""What the web leaves in a text: tags, entities and addresses."""

import re
lazy from html import unescape
lazy from html.entities import html5

URL_MASK = "https://..."

_BLOCKS = (
    "address|article|aside|blockquote|dd|div|dl|dt|figcaption|figure|footer|h[1-6]|header|hr|li|"
    "main|nav|ol|p|pre|section|table|title|tr|ul"
)
_INLINE = (
    "a|abbr|acronym|audio|b|bdi|bdo|big|body|button|caption|center|cite|code|col|colgroup|del|dfn|"
    "em|embed|font|form|head|html|i|iframe|img|input|ins|kbd|label|link|mark|meta|nobr|noscript|"
    "object|option|param|picture|q|rb|rp|rt|ruby|s|samp|script|select|small|source|span|strike|"
    "strong|style|sub|sup|tbody|tfoot|thead|time|tt|u|var|video|wbr|[a-z][a-z0-9]?:[a-z]+"
)
# Attributes must hold an "=", so that "a <b and c> d" is left alone.
_REST = r"(?:\s[^<>=]*+=[^<>]*+|\s*+/?)>"
TAG = rf"(?i)</?(?:{_BLOCKS}|{_INLINE}|br|t[dh]){_REST}"
BREAKING_TAG = rf"(?i)</?(?:{_BLOCKS}|br|t[dh])\b"
# An address stops at CJK characters, since no space follows it there.
URL = r"(?i)(?<![a-z0-9])(?:(?:https?|ftp)://|www\.)[^\s<>\"“”«»\u3000-\u9fff\uff00-\uffef]+"
URL_ENDINGS = ".,;:!?'’…،؛؟"
_HIDDEN = r"(?i)<!--|<(script|style)\b[^<>]*+>"


def without_tags(text: str) -> str:
    """Drop tags, comments, scripts and styles. A paragraph tag becomes an empty line.

    Not an HTML parser, which would take an author's "<grin>" or "x < y" for markup.
    """
    if "<" not in text:
        return text
    bare = re.sub(rf"(?i)(?:</?(?:{_BLOCKS}){_REST}\s*)+", "\n\n", _without_hidden(text))
    bare = re.sub(rf"(?i)</?br{_REST}[ \t]*\n?", "\n", bare)
    bare = re.sub(rf"(?i)</?t[dh]{_REST}", " ", bare)
    bare = re.sub(rf"(?i)</?(?:{_INLINE}){_REST}|<(?:!doctype|\?xml)[^<>]*+>", "", bare)
    # Any other element, such as one of TEI's, is known by its closing tag.
    closed = set(re.findall(r"</([A-Za-z][\w:.-]*+)>", bare))
    bare = re.sub(
        rf"</?([A-Za-z][\w:.-]*+){_REST}",
        lambda tag: "" if tag[1] in closed or tag[0].endswith("/>") else tag[0],
        bare,
    )
    return text if bare == text else re.sub(r"\n{3,}", "\n\n", bare).strip()


def _without_hidden(text: str) -> str:
    kept, start, unclosed = [], 0, set()
    for opening in re.finditer(_HIDDEN, text):
        end = f"</{opening[1].lower()}\\s*>" if opening[1] else "-->"
        if opening.start() < start or end in unclosed:
            continue
        if closing := re.compile(end, re.IGNORECASE).search(text, opening.end()):
            kept.append(text[start : opening.start()])
            start = closing.end()
        else:
            unclosed.add(end)
    return "".join([*kept, text[start:]])


def with_entities_decoded(text: str) -> str:
    """Decode entities that end in a semicolon, so that "&copy=1" and "R&D" survive."""
    if "&" not in text:
        return text

    def decoded(entity: re.Match[str]) -> str:
        name = entity[1]
        character = unescape(f"&{name}") if name[0] == "#" else html5.get(name, entity[0])
        return character.replace("\r", "").replace("\ufeff", "")

    return re.sub(r"&(?:amp;)*(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|\w{2,32};)", decoded, text)


def with_urls_masked(text: str) -> str:
    """Keep the fact that there was a link, which is style, and drop where it led."""
    return re.sub(URL, _masked, text) if "://" in text or "www." in text.lower() else text


def _masked(match: re.Match[str]) -> str:
    url = match[0]
    if url.startswith(URL_MASK):
        return url
    closers = "".join(right for left, right in ("()", "[]") if left not in url)
    address = url.rstrip(URL_ENDINGS + closers)
    return url if address.lower() == "www" else URL_MASK + url[len(address) :]
