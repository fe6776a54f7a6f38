"""The migration from model format 1, whose header was a tree of class names and their fields."""

from collections.abc import Callable
from typing import Any

Fields = dict[str, Any]


def migrated(node: Any) -> Any:
    """The parameters of format 2 that give the same scores."""
    if isinstance(node, list):
        return [migrated(item) for item in node]
    if not isinstance(node, dict):
        return node
    if "tuple" in node:
        return migrated(node["tuple"])
    entries = node["fields" if "kind" in node else "dict"]
    fields = {name: migrated(value) for name, value in entries.items()}
    return _CHANGES.get(node.get("kind", ""), dict)(fields)


def _typed(name: str) -> Callable[[Fields], Fields]:
    return lambda fields: {"type": name, **fields}


_CHANGES: dict[str, Callable[[Fields], Fields]] = {
    "AutoScorer": _typed("ridge"),
    "CngScorer": _typed("cng"),
    "VoteScorer": _typed("cng-vote"),
    "DeltaScorer": _typed("delta"),
    "ImpostorScorer": _typed("impostors"),
    "ThresholdVerifier": _typed("threshold"),
    "RatioVerifier": _typed("contrast"),
    "PairVerifier": _typed("pairs"),
}
