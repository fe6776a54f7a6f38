"""Which findings a reader is shown."""

from collections import Counter
from collections.abc import Iterable

from whosehand.corpus import Finding

_SEVERITIES = ("error", "warning", "note")


def leading(findings: Iterable[Finding], most_of_a_kind: int) -> list[Finding]:
    """The gravest first, and only a few of each kind."""
    seen: Counter[str] = Counter()
    kept = []
    for finding in sorted(findings, key=lambda finding: _SEVERITIES.index(finding.severity)):
        seen[finding.code] += 1
        if seen[finding.code] <= most_of_a_kind:
            kept.append(finding)
    return kept
