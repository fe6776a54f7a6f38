"""Whether `train`, `evaluate` or `grid` is meant for attribution or for verification."""

from collections.abc import Mapping

from whosehand.api.analysis import Analysis, given_options
from whosehand.errors import OptionError
from whosehand.options import flag
from whosehand.scorers.methods import entry_of


def is_verification(
    analysis: Analysis,
    task: str | None,
    verifying: Mapping[str, object],
    attributing: Mapping[str, object],
) -> bool:
    """Without `task`, an option or a method that only verification has decides.

    Args:
        verifying: The options that only verification obeys, and likewise `attributing`.
    """
    if task is None:
        implied = entry_of(analysis.options).tasks[0] == "verify"
        task = "verify" if implied or given_options(verifying) else "attribute"
    for option in given_options(attributing if task == "verify" else verifying):
        raise OptionError(f"--task {task} would ignore {flag(option)}. Leave it out.", option)
    return task == "verify"
