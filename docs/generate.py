"""Rewrite the tables of reference/commands.md from the table of options. `make docs` runs this."""

import re
from pathlib import Path

from whosehand.cli.parser import usage
from whosehand.options import COMMANDS, OPTIONS

DOCS = Path(__file__).parent
REFERENCE = DOCS / "reference/commands.md"


def commands():
    yield from ("| Command | Question | More |", "|---|---|---|")
    for name, command in COMMANDS.items():
        page = f"{command.page}.md"
        title = (DOCS / page).read_text("utf-8").partition("\n")[0].lstrip("# ")
        yield f"| `{usage(name)}` | {command.purpose} | [{title}](../{page}) |"


def options():
    yield from ("| Option | Meaning | Commands |", "|---|---|---|")
    for option in OPTIONS:
        words = " ".join([option.flag, *[option.metavar] * option.kind.words])
        meaning = (
            option.meaning[0].upper()
            + option.meaning[1:]
            + " (may be repeated)" * option.kind.repeats
        )
        takers = [name for name in COMMANDS if name in option.commands.split()]
        others = [name for name in COMMANDS if name not in takers]
        scope = ", ".join(takers) if len(takers) < len(others) else "all but " + ", ".join(others)
        yield f"| `{words}` | {meaning} | {scope} |"


def generated():
    text = REFERENCE.read_text("utf-8")
    for table in (commands, options):
        head, *rows = table()
        old = re.search(rf"^{re.escape(head[:10])}.*\n(\|.*\n)*", text, re.M)[0]
        text = text.replace(old, "\n".join([head, *rows, ""]))
    return text


if __name__ == "__main__":
    REFERENCE.write_text(generated(), "utf-8")
