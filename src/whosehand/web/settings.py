"""The questions that the page asks, and the settings that each one obeys."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from whosehand.cleaning.steps import STEPS
from whosehand.distances.delta import DELTA_TERMS
from whosehand.errors import WhosehandError, require_choice
from whosehand.exploration.measures import Measure
from whosehand.options import OPTIONS, Option, renamed
from whosehand.options.kinds import COUNT, SWITCH, TEXT, Kind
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
    kind: Kind = TEXT
    choices: Mapping[str, str] | None = None
    hint: str = ""

    @property
    def option(self) -> str:
        return self.name.partition(":")[0]

    @property
    def is_switch(self) -> bool:
        return self.kind is SWITCH


def _contexts(option: Option) -> Iterator[str]:
    for name, question in QUESTIONS.items():
        if question.command not in option.commands.split() or option.task not in (
            "",
            question.task,
        ):
            continue
        for method, path in _METHODS.get(question.task, {"auto": ""}).items():
            own = [f.name for f in fields(named_class(path) if path else Measure)]
            is_obeyed = option.group != "method" or option.name in ("method", *own)
            if is_obeyed and method in (option.methods.split() or [method]):
                yield f"{name}:{method}"


def _settings(option: Option) -> Iterator[Setting]:
    """One control, or one for each list of choices where these depend on the task or method."""
    when = () if option.group in ("reading", "cleaning") else tuple(_contexts(option))
    setting = Setting(option.name, option.label, when, option.kind, hint=option.hint)
    variants: dict[str, list[str]] = {}
    for context in when:
        question, method = context.split(":")
        task = QUESTIONS[question].task
        if option.name == "method":
            variant = f"method:{task}"
        elif option.name == "distance":
            variant = "distance" + (":map" if task == "explore" else ":delta" * (method == "delta"))
        else:
            variant = option.name
        variants.setdefault(variant, []).append(context)
    for name, contexts in (variants or {option.name: []}).items():
        yield replace(setting, name=name, when=tuple(contexts), choices=_choices(name, option))


def _choices(name: str, option: Option) -> dict[str, str] | None:
    if option.name == "method":
        methods = _METHODS[name.removeprefix("method:")]
        return {"" if m == "auto" else m: _METHOD_NAMES.get(m, m) for m in methods}
    values = _DISTANCES.get(name, option.choices)
    return {"": "The method's own"} | {value: value for value in values} if values else None


def _offered(*groups: str) -> list[Setting]:
    chosen = [o for group in groups for o in OPTIONS if o.label and o.group == group]
    return [setting for option in chosen for setting in _settings(option)]


def _as_order(done: str) -> str:
    """From "removed tags" to "Remove tags"."""
    verb, _, rest = done.partition(" ")
    ending = "d" if verb in ("decoded", "removed", "replaced") else "ed"
    return f"{verb.removesuffix(ending).capitalize()} {rest}"


_PROFILE_DISTANCES = ("cng", "cng-union", "euclidean")
_DISTANCES = {
    "distance": _PROFILE_DISTANCES,
    "distance:delta": tuple(DELTA_TERMS),
    "distance:map": (*DELTA_TERMS, *_PROFILE_DISTANCES),
}

_ANALYSIS = tuple(_offered("method", ""))
(AUTHOR,) = (setting for setting in _ANALYSIS if setting.name == "author")
METHOD_SETTINGS = tuple(setting for setting in _ANALYSIS if setting is not AUTHOR)
READING_SETTINGS = tuple(_offered("reading"))
CLEANING_SETTINGS = tuple(
    Setting(f"clean:{name}", _as_order(step.does), kind=SWITCH) for name, step in STEPS.items()
)
(REMOVE,) = (setting for setting in _offered("cleaning") if setting.name == "remove")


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
    return _options(form, _shown(form, _ANALYSIS))


def place_of(error: WhosehandError, form: Form) -> str:
    """The setting that the error concerns, or else the button."""
    settings = (*_shown(form, _ANALYSIS), *READING_SETTINGS, REMOVE)
    return next((setting.name for setting in settings if setting.option == error.option), "ask")


def in_page_words(message: str) -> str:
    """The library's messages name commands and options, where the page has labels."""
    labels = {option.name: f"“{option.label}”" for option in OPTIONS if option.label}
    message = message.replace("`evaluate`", f"“{QUESTIONS['evaluate'].title}”")
    return renamed(message, labels | {"reference": "reference texts"})


def _shown(form: Form, settings: tuple[Setting, ...]) -> tuple[Setting, ...]:
    name = form.get("question", "attribute")
    task = QUESTIONS[name].task if name in QUESTIONS else ""
    context = f"{name}:{form.get(f'method:{task}') or 'auto'}"
    return tuple(s for s in settings if context in s.when or s.name == f"method:{task}")


def _options(form: Form, settings: tuple[Setting, ...]) -> dict[str, Any]:
    options = {}
    for setting in settings:
        if text := form.get(setting.name, "").strip():
            if setting.kind is COUNT:
                text = _ungrouped(text)
            try:
                options[setting.option] = setting.kind.parse(text)
            except ValueError as error:
                raise Problem(setting.name, str(error)) from None
    return options


def _ungrouped(number: str) -> str:
    """From "1,000" or "1 000" to "1000"."""
    first, *groups = number.replace(" ", ",").split(",")
    return "".join([first, *groups]) if all(len(group) == 3 for group in groups) else number
