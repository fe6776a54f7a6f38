"""The argument parser. It is argparse, which starts in a few milliseconds."""

import argparse
from typing import Any

from whosehand.errors import OptionError
from whosehand.options import COMMANDS, Option, options_of
from whosehand.version import __version__


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> Any:
        raise OptionError(f"{message}. See '{self.prog} --help'.")


def parse(words: list[str]) -> tuple[str, dict[str, Any]]:
    """The command, and those of its arguments that were given."""
    if words and words[0] in COMMANDS:
        # Intermixed, so that an option may stand between two questioned files.
        return words[0], vars(command_parser(words[0]).parse_intermixed_args(words[1:]))
    parser = _Parser(
        prog="whosehand",
        description="Who wrote this? Authorship attribution and verification in any language.",
        epilog="Begin with 'whosehand demo'. 'whosehand COMMAND --help' gives a command's options.",
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, command in COMMANDS.items():
        commands.add_parser(name, help=command.purpose)
    parser.parse_args(words or ["--help"])
    raise OptionError("The command must come first. See 'whosehand --help'.")


def command_parser(name: str) -> argparse.ArgumentParser:
    command = COMMANDS[name]
    parser = _Parser(
        prog=f"whosehand {name}",
        usage=f"{usage(name)} [options]",
        description=command.purpose,
        argument_default=argparse.SUPPRESS,
        allow_abbrev=False,
    )
    for dest, metavar, meaning in command.arguments:
        several: dict[str, Any] = {"nargs": "+"} if metavar.endswith("...") else {}
        parser.add_argument(dest, metavar=metavar.rstrip("."), help=meaning, **several)
    groups: dict[str, argparse._ActionsContainer] = {"": parser}
    for option in options_of(name).values():
        if option.group not in groups:
            groups[option.group] = parser.add_argument_group(option.group)
        flags = ["-o", option.flag] if option.name == "output" else [option.flag]
        groups[option.group].add_argument(*flags, dest=option.name, **_for_argparse(option))
    return parser


def usage(name: str) -> str:
    needed = [f"-o {option.metavar}" for option in options_of(name).values() if option.required]
    return " ".join(["whosehand", name, *(a.metavar for a in COMMANDS[name].arguments), *needed])


def _for_argparse(option: Option) -> dict[str, Any]:
    def parse(text: str) -> Any:
        try:
            return kind.parse(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error).rstrip(".")) from None

    kind, meaning = option.kind, option.meaning.replace("%", "%%")
    if not kind.words:
        return {"action": "store_true", "help": meaning}
    return {
        "action": "append" if kind.repeats else "store",
        "nargs": kind.words if kind.words > 1 else None,
        "type": parse,
        "choices": option.choices or None,
        "required": option.required,
        "metavar": option.metavar,
        "help": meaning + " (may be repeated)" * kind.repeats,
    }
