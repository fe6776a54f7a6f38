"""Habits that a juror can read, with their rates and examples."""

from typing import NamedTuple

from whosehand.present.blocks import Block, Partial
from whosehand.present.table import Cell, Table
from whosehand.present.views.features import trimmed
from whosehand.results.habits import Habits
from whosehand.wording import counted, language_tag

NOT_THE_RATIO = (
    "The habits illustrate the comparison, and the likelihood ratio is not computed from "
    "them. They are the most telling of thousands, so a few will match almost any writer by "
    "chance, and some may come from the subject. Do not count them or multiply them."
)


class Sides(NamedTuple):
    """What the two sides are called, and the titles of the two lists."""

    text: str
    author: str
    supporting: str
    against: str


def habit_tables(habits: Habits, sides: Sides, title: str) -> list[Table]:
    """One table, or none if no habit stands out."""
    rows: list[list[Cell]] = []
    for side, own in (("for", habits.supporting), ("against", habits.against)):
        for h in own:
            shown = map(trimmed, (*h.examples, *h.author_examples)[:1])
            example = "".join(f"{e.before}[{e.match}]{e.after}" for e in shown)
            example = example if h.examples or not example else f"({sides.author}) {example}"
            name = h.habit if h.kind == "pattern" else f"‹{h.habit}›"
            rates = h.rate, h.author_rate, h.reference_rate
            rows.append([side, name, h.uses, *rates, h.users, h.as_near, example])
    whose = [sides.text, sides.author, "others"]
    columns = ["speaks", "habit", "uses", *whose, "use it", "as near", "example"]
    title, formats = f"{title}: habits for and against", dict.fromkeys(whose, ".2f")
    return [Table(columns, rows, title, _key(habits, sides), formats)] if rows else []


def habit_blocks(habits: Habits, sides: Sides) -> list[Block]:
    every = (*habits.supporting, *habits.against)
    if not every:
        return ["No single habit stands out, for or against."]
    examples = [e.before + e.after for habit in every for e in habit.examples]
    values = {"habits": habits, "sides": sides, "key": _key(habits, sides), "trimmed": trimmed}
    return [Partial("habits.html", values | {"language": language_tag(examples)})]


def _key(habits: Habits, sides: Sides) -> str:
    return (
        f"Rates are uses in 1,000 {habits.unit}. The {habits.unit} counted were "
        f"{habits.text_size:,} of {sides.text}, {habits.author_size:,} of {sides.author} and "
        f"{habits.reference_size:,} of {counted(habits.writers, 'other writer')}. 'Use it' is how "
        "many of those others have the habit at all, and 'as near' how many match the rate of "
        f"{sides.text} as closely as {sides.author} does."
    )
