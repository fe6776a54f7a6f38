"""The library's messages name the command's options, where the page has controls."""

import html
import re
from collections.abc import Sequence

from whosehand.options import OPTIONS
from whosehand.web import settings
from whosehand.web.questions import QUESTIONS

_OPTIONS = {option.flag: option for option in sorted(OPTIONS, key=lambda o: bool(o.label))}
_TITLES = {name: question.title for name, question in QUESTIONS.items()}
_MENTION = re.compile(
    r"(?<![^\s(])(?:(?P<verb>[Gg]ive|[Aa]dd|[Uu]se) )?"
    r"(?:(?P<valued>--clean|--format|--method) (?P<value>\w[\w,-]*\w)|(?P<flag>--?[a-zA-Z][\w-]*))"
    r"(?P<filled>(?<=--reference) with(?= texts))?"
    rf"|['`](?P<command>{'|'.join(_TITLES)})['`]"
)
_MARKUP = re.compile(r"(?s)(<style.*?</style>|<svg.*?</svg>|<pre.*?</pre>|<[^>]*>)")


def in_page_words(message: str) -> str:
    return _MENTION.sub(_control, message)


def report_in_page_words(report: str, texts: Sequence[str]) -> str:
    """Reword all but the command, and whatever could be quoted from the user's `texts`."""

    def control(mention: re.Match[str]) -> str:
        word = mention["valued"] or mention["flag"] or mention[0]
        # "-n" may be an n-gram in a table of features.
        is_theirs = mention.string.strip() == word or any(word in text for text in texts)
        return mention[0] if is_theirs else _control(mention)

    pieces = _MARKUP.split(report)
    for at in range(0, len(pieces), 2):
        words = html.unescape(pieces[at])
        if (reworded := _MENTION.sub(control, words)) != words:
            pieces[at] = html.escape(reworded)
    return "".join(pieces)


def _control(mention: re.Match[str]) -> str:
    if mention["command"]:
        return f"“{_TITLES[mention['command']]}”"
    if (option := _OPTIONS.get(mention["valued"] or mention["flag"])) is None:
        return mention[0]
    verb, value = mention["verb"], mention["value"]
    if option.name == "clean":
        named = filter(None, map(settings.CLEANING_STEPS.get, (value or "").split(",")))
        steps = [f"“{step.label}”" for step in named]
        words = " and ".join(steps) + " under “Cleaning”" if steps else "“Cleaning”"
    elif option.name == "format" and value:
        words = f"“{value.upper()}”"
    elif option.name == "method" and value in settings.METHOD_NAMES:
        words = f"“{settings.METHOD_NAMES[value]}”"
    elif mention["filled"]:
        verb, words = (
            "Fill" if verb and verb.istitle() else verb and "fill",
            "“Reference texts” with",
        )
    elif option.name == "reference":
        words = "“Reference texts”"
    else:
        words = f"“{option.label}”" if option.label else f"the command's option {option.flag}"
        words += f" {value}" if value else ""
        if verb and option.label and verb.lower() != "use":
            action = "set" if option.kind.words else "tick"
            verb = action.title() if verb.istitle() else action
    return f"{verb} {words}" if verb else words
