"""The argument parser. It is argparse, which starts in a few milliseconds."""

import argparse
from typing import Any

from whosehand.cli.commands import COMMANDS, GROUPS
from whosehand.cli.options import OPTIONS, POSITIONALS
from whosehand.errors import OptionError
from whosehand.results.base import flag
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
        description=command.purpose,
        argument_default=argparse.SUPPRESS,
        allow_abbrev=False,
    )
    shown = []
    for key in command.arguments.split():
        if key in POSITIONALS:
            action = parser.add_argument(key.split(":")[0], **POSITIONALS[key])
            shown.append(f"{action.metavar}{'...' if action.nargs == '+' else ''}")
        elif (action := _add_option(parser, key)).required:
            shown.append(f"{action.option_strings[0]} {action.metavar}")
    for title in command.groups:
        group = parser.add_argument_group(title)
        for key in GROUPS[title].split():
            _add_option(group, key)
    parser.usage = " ".join(["%(prog)s", *shown, "[options]"])
    return parser


def _add_option(group: argparse._ActionsContainer, key: str) -> argparse.Action:
    name = key.split(":")[0]
    flags = ["-o", flag(name)] if name == "output" else [flag(name)]
    return group.add_argument(*flags, dest=name, **OPTIONS[key])
