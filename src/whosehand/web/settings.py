"""The questions that the page asks, and the settings that each one obeys."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, fields
from typing import Any

from whosehand.cleaning.steps import STEPS
from whosehand.distances.delta import DELTA_TERMS
from whosehand.errors import OptionError, require_choice
from whosehand.features.spec import POSITIONS, UNITS
from whosehand.results.base import flag
from whosehand.results.wording import odds_in
from whosehand.scorers.methods import METHODS, methods_for, named_class
from whosehand.web.problems import Problem

Form = Mapping[str, str]
"""What the user typed and chose. A box that is not ticked is absent."""


@dataclass(frozen=True)
class Question:
    command: str
    task: str
    """Whose methods serve it: "attribute", "verify" or "explore"."""
    title: str
    hint: str
    button: str


QUESTIONS = {
    "attribute": Question(
        *("attribute", "attribute", "Who wrote it?"),
        *("One of the known authors, or none of them.", "Attribute"),
    ),
    "verify": Question(
        *("verify", "verify", "Did this author write it?"),
        *("The strength of the evidence for and against one person.", "Verify"),
    ),
    "rolling": Question(
        *("rolling", "attribute", "Who wrote which part?"),
        *("Where one long text changes hands.", "Run the rolling analysis"),
    ),
    "evaluate": Question(
        *("evaluate", "attribute", "How often is attribution right?"),
        *("A test on your known texts alone.", "Evaluate"),
    ),
    "evaluate-verify": Question(
        *("evaluate", "verify", "How often is verification right?"),
        *("A test on your known texts alone.", "Evaluate"),
    ),
    "explore": Question(
        *("explore", "explore", "How do the texts group?"),
        *("A tree and a map of the texts in step 1, named or not.", "Explore"),
    ),
}
_METHODS = {t: {m: METHODS[m].path for m in methods_for(t)} for t in ("attribute", "verify")}
_METHOD_NAMES = {
    "auto": "The default (recommended)",
    "cng": "Common n-grams (CNG)",
    "cng-vote": "CNG, by a vote of many settings",
    "delta": "Delta",
    "threshold": "N-gram profiles with a threshold",
    "impostors": "Impostors",
}


@dataclass(frozen=True)
class Setting:
    name: str
    """In the form. Up to a colon, it is the option's name."""
    label: str
    when: tuple[str, ...] = ()
    """Each "QUESTION:METHOD" that obeys it. Empty stands for all."""
    parse: Callable[[str], Any] = str
    choices: Mapping[str, str] | None = None
    hint: str = ""

    @property
    def option(self) -> str:
        return self.name.partition(":")[0]

    @property
    def is_switch(self) -> bool:
        return self.parse is bool


def _whole(text: str) -> int:
    if not re.fullmatch(r"\d{1,9}|\d{1,3}([, ]\d{3}){1,2}", text):
        raise ValueError(f"Give a whole number, not {text!r}.")
    return int(re.sub("[, ]", "", text))


def _odds(text: str) -> float:
    if (odds := odds_in(text)) is None:
        raise ValueError(f"Give odds such as 0.01 or 1:100, not {text!r}.")
    return odds


def _contexts(questions: str = "", methods: str = "", obeying: str = "") -> tuple[str, ...]:
    def each() -> Iterator[str]:
        for name in questions.split() or QUESTIONS:
            for method, path in _METHODS.get(QUESTIONS[name].task, {"auto": ""}).items():
                own = [f.name for f in fields(named_class(path))] if path else _EXPLORING
                if method in (methods.split() or [method]) and obeying in ("", *own):
                    yield f"{name}:{method}"

    return tuple(each())


def _method(task: str, questions: str) -> Setting:
    names = {"" if m == "auto" else m: _METHOD_NAMES.get(m, m) for m in _METHODS[task]}
    return Setting(f"method:{task}", "Method", _contexts(questions), choices=names)


def _choice(name: str, label: str, when: tuple[str, ...], *values: str) -> Setting:
    return Setting(name, label, when, choices={"": "The method's own"} | {v: v for v in values})


def _as_order(done: str) -> str:
    """From "removed tags" to "Remove tags"."""
    verb, _, rest = done.partition(" ")
    ending = "d" if verb in ("decoded", "removed", "replaced") else "ed"
    return f"{verb.removesuffix(ending).capitalize()} {rest}"


_EXPLORING = ("n", "L", "unit", "position")
_ATTRIBUTING, _VERIFYING = "attribute rolling evaluate", "verify evaluate-verify"
_FLAG = r"(?<!\S)--?[\w-]+"
_PROFILE_DISTANCES = ("cng", "cng-union", "euclidean")

AUTHOR = Setting("author", "The author in question", _contexts(_VERIFYING))
METHOD_SETTINGS = (
    _method("attribute", _ATTRIBUTING),
    _method("verify", _VERIFYING),
    Setting("n", "N-gram length, n", _contexts(obeying="n"), _whole),
    Setting("L", "N-grams kept, L", _contexts(obeying="L"), _whole),
    _choice("unit", "Unit", _contexts(obeying="unit"), *UNITS),
    _choice("position", "Position in words", _contexts(obeying="position"), *POSITIONS),
    _choice("distance", "Distance", _contexts("", "cng cng-vote threshold"), *_PROFILE_DISTANCES),
    _choice("distance:delta", "Distance", _contexts("", "delta"), *DELTA_TERMS),
    _choice("distance:map", "Distance", _contexts("explore"), *DELTA_TERMS, *_PROFILE_DISTANCES),
    Setting("groups", "Number of groups", _contexts("explore"), _whole),
    Setting("window", "Window, in characters", _contexts("rolling"), _whole),
    Setting("step", "Step, in characters", _contexts("rolling"), _whole),
    Setting(
        *("prior_odds", "Prior odds", _contexts("verify", "auto impostors"), _odds),
        hint="Before style is considered, such as 1:100. Even by default.",
    ),
    Setting(
        *("topic_masked", "Hide the subject matter", _contexts(obeying="topic_masked"), bool),
        hint="For when the authors wrote about different things.",
    ),
    Setting(
        *("closed_set", "The author is certainly among these", _contexts(_ATTRIBUTING), bool),
        hint="The answer can then never be “none of these”.",
    ),
    Setting("calibrate", "Give probabilities", _contexts(_ATTRIBUTING, "cng cng-vote delta"), bool),
)
READING_SETTINGS = (
    Setting("label_pattern", "Pattern of file names", hint="Such as {title} - {author}"),
    Setting("encoding", "Encoding", hint="If letters look wrong, such as cp1251."),
    Setting("author_column", "A table's column of authors"),
    Setting("text_column", "A table's column of texts"),
    Setting("id_column", "A table's column of titles"),
    Setting("work_column", "A table's column of works"),
)
CLEANING_SETTINGS = tuple(
    Setting(f"clean:{name}", _as_order(step.does), parse=bool) for name, step in STEPS.items()
)
REMOVE = Setting("remove", "Remove what matches", hint="A regular expression.")


def question_of(form: Form) -> Question:
    name = form.get("question", "attribute")
    require_choice("The question", name, QUESTIONS)
    return QUESTIONS[name]


def reading_options(form: Form) -> dict[str, Any]:
    return _options(form, READING_SETTINGS)


def cleaning_options(form: Form) -> dict[str, Any]:
    steps = ",".join(step for step in STEPS if form.get(f"clean:{step}"))
    return ({"clean": steps} if steps else {}) | _options(form, (REMOVE,))


def analysis_options(form: Form) -> dict[str, Any]:
    """The options of the chosen question and method. Others stay in the form, unseen and unused."""
    return _options(form, _shown(form, (*METHOD_SETTINGS, AUTHOR)))


def place_of(error: OptionError, form: Form) -> str:
    """The setting that the message names first."""
    settings = (*_shown(form, (*METHOD_SETTINGS, AUTHOR)), *READING_SETTINGS, REMOVE)
    names = {flag(setting.option): setting.name for setting in settings}
    flags = re.findall(_FLAG, str(error))
    return next((names[word] for word in flags if word in names), "ask")


def in_page_words(message: str) -> str:
    """The library's messages name commands and options, where the page has labels."""
    typed = (s for s in (*METHOD_SETTINGS, *READING_SETTINGS, REMOVE) if not s.choices)
    words = {flag(s.option): f"“{s.label}”" for s in typed} | {"--reference": "reference texts"}
    message = message.replace("`evaluate`", f"“{QUESTIONS['evaluate'].title}”")
    return re.sub(_FLAG, lambda found: words.get(found[0], found[0]), message)


def _shown(form: Form, settings: tuple[Setting, ...]) -> tuple[Setting, ...]:
    name = form.get("question", "attribute")
    task = QUESTIONS[name].task if name in QUESTIONS else ""
    context = f"{name}:{form.get(f'method:{task}') or 'auto'}"
    return tuple(s for s in settings if context in s.when or s.name == f"method:{task}")


def _options(form: Form, settings: tuple[Setting, ...]) -> dict[str, Any]:
    options = {}
    for setting in settings:
        if text := form.get(setting.name, "").strip():
            try:
                options[setting.option] = setting.parse(text)
            except ValueError as error:
                raise Problem(setting.name, str(error)) from None
    return options
