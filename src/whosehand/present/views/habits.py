"""Habits that a juror can read, with their rates and examples."""

from typing import NamedTuple

from whosehand.present.blocks import Block, Partial
from whosehand.present.table import Cell, Table
from whosehand.present.views.features import trimmed
from whosehand.results.habits import Habit, Habits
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


def habit_table(habits: Habits, sides: Sides, title: str) -> Table:
    rows: list[list[Cell]] = []
    for side, own in (("for", habits.supporting), ("against", habits.against)):
        for h in own:
            shown = map(trimmed, (*h.examples, *h.author_examples)[:1])
            example = "".join(f"{e.before}[{e.match}]{e.after}" for e in shown)
            example = example if h.examples or not example else f"({sides.author}) {example}"
            name = h.habit if h.kind == "pattern" else f"‹{h.habit}›"
            rows.append([side, name, h.uses, *_rates(h), h.users, h.as_near, example])
    rates = [sides.text, sides.author, "others"]
    columns = ["speaks", "habit", "uses", *rates, "use it", "as near", "example"]
    return Table(columns, rows, title, _key(habits, sides), dict.fromkeys(rates, ".2f"))


def habit_blocks(habits: Habits, sides: Sides) -> list[Block]:
    every = (*habits.supporting, *habits.against)
    if not every:
        return ["No single habit stands out, for or against."]
    examples = [e.before + e.after for habit in every for e in habit.examples]
    values = {"habits": habits, "sides": sides, "key": _key(habits, sides), "trimmed": trimmed}
    return [Partial("habits.html", values | {"language": language_tag(examples)})]


def _rates(habit: Habit) -> tuple[float, float, float]:
    return habit.rate, habit.author_rate, habit.reference_rate


def _key(habits: Habits, sides: Sides) -> str:
    return (
        f"Rates are for each 1,000 {habits.unit}, counted in {habits.text_size:,} of {sides.text}, "
        f"{habits.author_size:,} of {sides.author} and {habits.reference_size:,} of "
        f"{counted(habits.writers, 'other writer')}. Of those writers, 'use it' counts all who "
        f"ever do, and 'as near' those whose rate is as near to that of {sides.text} as the rate "
        f"of {sides.author} is."
    )
