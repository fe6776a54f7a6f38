"""The library's messages name the command's options, where the page has controls."""

from whosehand.options import OPTIONS, renamed
from whosehand.web.questions import QUESTIONS

_CONTROLS = {option.name: f"“{option.label}”" for option in OPTIONS if option.label}
_CONTROLS["reference"] = "reference texts"


def in_page_words(message: str) -> str:
    message = message.replace("`evaluate`", f"“{QUESTIONS['evaluate'].title}”")
    return renamed(message, _CONTROLS)
