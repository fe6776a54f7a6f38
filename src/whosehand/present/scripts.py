"""Users' words of other scripts, set safely within English sentences and labels."""

import re

from markupsafe import Markup, escape

from whosehand.wording import printable

_RTL = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_CJK = "\u3005\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff"
_FOREIGN = re.compile(f"[{_RTL}](?:[{_RTL} _\u200c\u200d-]*[{_RTL}])?|[{_CJK}]+")
_UNTAGGED = re.compile(f"<(bdi|text)\\b(?![^<>]* lang=)(?=[^<>]*>[^<{_CJK}]*[{_CJK}])")


def isolated(sentence: str) -> Markup:
    """Left alone, a right-to-left name draws in the figures after it, and ">99%" reads "%99<"."""
    return Markup(_FOREIGN.sub(r"<bdi>\g<0></bdi>", str(escape(printable(sentence)))))


def tagged(markup: str, language: str) -> str:
    """Unless told that Han characters are Japanese, a viewer may give them Chinese shapes."""
    return _UNTAGGED.sub(rf'<\1 lang="{language}"', markup) if language else markup
