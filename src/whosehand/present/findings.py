"""Which findings a reader is shown."""

from collections import Counter
from collections.abc import Iterable

from whosehand.corpus import Finding

_SEVERITIES = ("error", "warning", "note")
_OF_THE_QUESTION = ("attachment", "mostly_quoted")
"""These say that the answer may be about the wrong words. A report opens with one warning only."""


def leading(findings: Iterable[Finding], most_of_a_kind: int) -> list[Finding]:
    """The gravest first, and only a few of each kind."""
    seen: Counter[str] = Counter()
    kept = []
    for finding in sorted(findings, key=_rank):
        seen[finding.code] += 1
        if seen[finding.code] <= most_of_a_kind:
            kept.append(finding)
    return kept


def _rank(finding: Finding) -> tuple[int, bool]:
    return _SEVERITIES.index(finding.severity), finding.code not in _OF_THE_QUESTION
