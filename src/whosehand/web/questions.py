"""The questions that the page asks. Their settings follow from the table of options."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from whosehand.errors import require_choice
from whosehand.options import COMMANDS
from whosehand.reading import Role

Form = Mapping[str, str]
"""What the user typed and chose. A box that is not ticked is absent or empty."""


@dataclass(frozen=True)
class Question:
    command: str
    task: str
    """Whose methods serve it: "attribute", "verify", or "" if there is no choice of method."""
    title: str
    hint: str
    button: str
    options: Mapping[str, Any] = field(default_factory=dict)
    """Those that it always gives."""
    takes_reference: bool = False

    @property
    def roles(self) -> dict[str, Role]:
        """How the command reads each shelf that it uses."""
        first, *others = COMMANDS[self.command].arguments
        roles: dict[str, Role] = {"known": "known" if first.name == "known" else "any"}
        if others:
            roles["questioned"] = "questioned"
        if self.takes_reference:
            roles["reference"] = "any"
        return roles

    @property
    def takes_model(self) -> bool:
        return bool(self.task) and "questioned" in self.roles

    @property
    def checks_claims(self) -> bool:
        return "claimed" in self.options

    @property
    def compares_documents(self) -> bool:
        """Whether one known text will do, with no name for its author."""
        return self.command == "verify" and not self.checks_claims

    @property
    def takes_one_text(self) -> bool:
        return COMMANDS[self.command].arguments[-1].name == "text"


# fmt: off
QUESTIONS = {
    "attribute": Question(
        "attribute", "attribute", "Who wrote it?",
        "One of the known authors, or none of them.", "Attribute", {"explain": True}),
    "verify": Question(
        "verify", "verify", "Did this author write it?",
        "The strength of the evidence for and against one person.", "Verify",
        {"explain": True}, takes_reference=True),
    "claimed": Question(
        "verify", "verify", "Did each write their own?",
        "Texts in step 2, each against the author in its name, folder or table.", "Check each",
        {"claimed": True, "explain": True}, takes_reference=True),
    "rolling": Question(
        "rolling", "attribute", "Who wrote which part?",
        "Where one long text changes hands.", "Run the rolling analysis",
        takes_reference=True),
    "robustness": Question(
        "robustness", "", "Does the answer hold?",
        "The nearest author by many methods and settings.", "Try many settings"),
    "evaluate": Question(
        "evaluate", "attribute", "How often is attribution right?",
        "A test on your known texts alone.", "Evaluate"),
    "evaluate-verify": Question(
        "evaluate", "verify", "How often is verification right?",
        "A test on your known texts alone.", "Evaluate", {"task": "verify"}, takes_reference=True),
    "link": Question(
        "link", "", "Which accounts are one person?",
        "Each name in step 1 is an account, and so is each text without one.", "Link",
        {"explain": True}),
    "explore": Question(
        "explore", "", "How do the texts group?",
        "A tree and a map of the texts in step 1, named or not.", "Explore"),
}
# fmt: on


def question_of(form: Form) -> Question:
    name = form.get("question", "attribute")
    require_choice("The question", name, QUESTIONS)
    return QUESTIONS[name]
