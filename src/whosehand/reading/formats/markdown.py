"""Markdown: the text in the lines that it was typed in, without its markup or fenced code."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

from whosehand.reading.formats.prose import tidy
from whosehand.reading.problems import too_deep
from whosehand.reading.text import decode, normalised
lazy from whosehand.reading.formats.html import page_text

_MAX_NESTING = 100
_FRONT_MATTER = r"\A(---|\+\+\+)[ \t]*\n(?=[\w-]+ ?[:=])(?s:.*?)\n(\1|\.\.\.)[ \t]*(\n|\Z)"
_FOOTNOTE = r"(?m)^\[\^[^\]\n]{1,40}\]:.*\n?|\[\^[^\]\n]{1,40}\]"


def read(data: bytes, encoding: str | None) -> tuple[str, str]:
    source, encoding = decode(data, encoding)
    source = re.sub(_FOOTNOTE, "", re.sub(_FRONT_MATTER, "", normalised(source)))
    parser = MarkdownIt("commonmark", {"maxNesting": _MAX_NESTING})
    # In prose an indented line opens a paragraph; it is not code.
    tokens = parser.enable(["table", "strikethrough"]).disable("code").parse(source)
    if any(token.level >= _MAX_NESTING - 1 for token in tokens):
        raise too_deep()
    typed = source.split("\n")
    blocks = []
    last_start = 0
    for token in tokens:
        if token.map and (text := _block_text(token)):
            start = blank = token.map[0]
            while blank > last_start and not typed[blank - 1].strip("> \t"):
                blank -= 1
            blocks.append("\n" * (start - blank) + text)
            last_start = start
    return tidy("\n".join(blocks)), encoding


def _block_text(token: Token) -> str:
    if token.type == "html_block":
        return page_text(token.content).removesuffix("\n")
    return "".join(map(_inline_text, token.children or ()))


def _inline_text(token: Token) -> str:
    if token.type in ("text", "code_inline"):
        return token.content
    is_tag = token.type == "html_inline" and token.content.lower().startswith("<br")
    return "\n" if is_tag or token.type in ("softbreak", "hardbreak") else ""
