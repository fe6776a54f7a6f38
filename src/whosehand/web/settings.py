"""The page's controls, made from the table of options, and the options that a form gives."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, fields
from typing import Any

from whosehand.cleaning.steps import STEPS
from whosehand.distances.delta import DELTA_TERMS
from whosehand.errors import WhosehandError, require_choice
from whosehand.exploration.measures import Measure
from whosehand.options import OPTIONS, Option
from whosehand.options.kinds import COUNT, SWITCH, WORDS
from whosehand.scorers.methods import METHODS, methods_for, named_class
from whosehand.web.problems import Problem
from whosehand.web.questions import QUESTIONS, Form, Question, question_of

METHOD_NAMES = {
    "auto": "The default (recommended)",
    "cng": "Common n-grams (CNG)",
    "cng-vote": "CNG, by a vote of many settings",
    "delta": "Delta",
    "threshold": "N-gram profiles with a threshold",
    "impostors": "Impostors",
}
_PROFILE_DISTANCES = ("cng", "cng-union", "euclidean")
_DISTANCES = {"delta": tuple(DELTA_TERMS), "explore": (*DELTA_TERMS, *_PROFILE_DISTANCES)}
NAMING_AUTHORS = ("author", "rival")
"""The options that are chosen from the known authors."""


@dataclass(frozen=True)
class Setting:
    name: str
    """In the form: the option's name, and after a colon the task or method that it is for."""
    option: Option
    when: tuple[str, ...] = ()
    """Each "QUESTION:METHOD" that obeys it. Empty stands for all."""
    choices: Mapping[str, str] | None = None

    @property
    def label(self) -> str:
        return self.option.label

    @property
    def is_switch(self) -> bool:
        return self.option.kind is SWITCH

    @property
    def is_word_list(self) -> bool:
        return self.option.kind is WORDS

    @property
    def names_author(self) -> bool:
        return self.option.name in NAMING_AUTHORS

    @property
    def is_trained(self) -> bool:
        return is_trained(self.option)


def is_trained(option: Option) -> bool:
    """Whether a model has this option fixed."""
    return option.group not in ("", "output", "plays") or option.name in ("calibrate", "reference")


def contexts(holds: Callable[[Question], bool]) -> Iterator[tuple[str, Question, str]]:
    """Each "QUESTION:METHOD" of the questions of which something holds, with both its parts."""
    for name, question in QUESTIONS.items():
        if holds(question):
            for method in methods_for(question.task) if question.task else ["auto"]:
                yield f"{name}:{method}", question, method


def _obeys(question: Question, method: str, option: Option) -> bool:
    if question.command not in option.commands.split() or option.name in question.options:
        return False
    if option.name == "author" and question.checks_claims:
        return False
    is_for_other_task = question.task and option.task not in ("", question.task)
    if is_for_other_task or method not in (option.methods.split() or [method]):
        return False
    if option.group != "method" or option.name == "method":
        return True
    settings = named_class(METHODS[method].path) if question.task else Measure
    return option.name in (field.name for field in fields(settings))


def _settings(option: Option) -> Iterator[Setting]:
    """Each method has controls of its own, since what suits one would spoil another."""
    variants: dict[str, list[str]] = {}
    for context, question, method in contexts(lambda _: True):
        if _obeys(question, method, option):
            variant = method if question.task else question.command
            variant = question.task if option.name == "method" else variant
            variants.setdefault(variant if option.group == "method" else "", []).append(context)
    for variant, when in variants.items():
        name = f"{option.name}:{variant}" if variant else option.name
        yield Setting(name, option, tuple(when), _choices(option, variant))


def _choices(option: Option, variant: str) -> dict[str, str] | None:
    if option.name == "method":
        return {"" if m == "auto" else m: METHOD_NAMES.get(m, m) for m in methods_for(variant)}
    is_distance = option.name == "distance"
    values = _DISTANCES.get(variant, _PROFILE_DISTANCES) if is_distance else option.choices
    unset = "The method's own" if option.group == "method" else "Default"
    return {"": unset} | {value: value for value in values} if values else None


def _offered(group: str) -> list[Option]:
    return [option for option in OPTIONS if option.label and option.group == group]


def _step(name: str) -> Setting:
    """Its label turns "removed tags" into "Remove tags"."""
    verb, _, rest = STEPS[name].does.partition(" ")
    ending = "d" if verb in ("decoded", "removed", "replaced") else "ed"
    label = f"{verb.removesuffix(ending).capitalize()} {rest}"
    return Setting(f"clean:{name}", Option("clean", "", SWITCH, "", "", label, group="cleaning"))


ANALYSIS = tuple(
    s for group in ("method", "", "plays") for option in _offered(group) for s in _settings(option)
)
READING = tuple(Setting(option.name, option) for option in _offered("reading"))
CLEANING = tuple(Setting(option.name, option) for option in _offered("cleaning"))
CLEANING_STEPS = {name: _step(name) for name in STEPS}


def reading_options(form: Form) -> dict[str, Any]:
    return _options(form, READING)


def cleaning_options(form: Form) -> dict[str, Any]:
    steps = ",".join(step for step in STEPS if form.get(f"clean:{step}"))
    return ({"clean": steps} if steps else {}) | _options(form, CLEANING)


def analysis_options(form: Form, has_model: bool = False) -> dict[str, Any]:
    """The options of the chosen question and method. Others stay in the form, unseen and unused."""
    cleaning = {} if has_model else cleaning_options(form)
    return {**_options(form, _shown(form, has_model)), **cleaning, **question_of(form).options}


def place_of(error: WhosehandError, form: Form, has_model: bool) -> str | None:
    """The setting that the error concerns, if the page shows one."""
    if error.option == "reference":
        return "reference"
    settings = (*_shown(form, has_model), *CLEANING)
    return next((setting.name for setting in settings if setting.option.name == error.option), None)


def _shown(form: Form, has_model: bool) -> list[Setting]:
    name = form.get("question", "attribute")
    method = f"method:{QUESTIONS[name].task}" if name in QUESTIONS and not has_model else ""
    context = f"{name}:{form.get(method) or 'auto'}"
    shown = (s for s in ANALYSIS if context in s.when or s.name == method)
    return [setting for setting in shown if not (has_model and setting.is_trained)]


def _options(form: Form, settings: Iterable[Setting]) -> dict[str, Any]:
    """Each value is checked here, so that a bad one is not blamed on the texts."""
    options = {}
    for setting in settings:
        option = setting.option
        if text := form.get(setting.name, "").strip():
            try:
                value = option.kind.parse(_ungrouped(text) if option.kind is COUNT else text)
                if setting.is_word_list:  # never a path, which would name a file of the server's
                    value = text.splitlines()
                if setting.choices:
                    require_choice(option.flag, value, list(filter(None, setting.choices)))
                if option.kind.check:
                    option.kind.check(option.flag, value)
            except ValueError as error:
                raise Problem(setting.name, str(error)) from None
            options[option.name] = value
    return options


def _ungrouped(number: str) -> str:
    """From "1,000" or "1 000" to "1000"."""
    first, *groups = number.replace(" ", ",").split(",")
    return "".join([first, *groups]) if all(len(group) == 3 for group in groups) else number
