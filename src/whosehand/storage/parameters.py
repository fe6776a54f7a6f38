"""A fitted model as plain parameters and arrays, and back.

A file names no class. A field's type hint says what to build, and where a field may hold one of
several things, the parameters have a `type` from the table here.
"""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from whosehand.scorers.methods import named_class

TYPES = {
    "auto": "whosehand.scorers.auto:AutoScorer",
    "combined": "whosehand.scorers.combined:CombinedScorer",
    "ridge": "whosehand.scorers.ridge.scorer:NgramScorer",
    "cng": "whosehand.scorers.cng:CngScorer",
    "cng-vote": "whosehand.scorers.vote:VoteScorer",
    "delta": "whosehand.scorers.delta:DeltaScorer",
    "impostors": "whosehand.scorers.impostors:ImpostorScorer",
    "threshold": "whosehand.decisions.threshold.method:ThresholdVerifier",
    "ratios": "whosehand.decisions.verify:RatioVerifier",
    "validated": "whosehand.decisions.verify:ValidatedSuspects",
    "lines": "whosehand.storage.format1_ratios:LineSuspects",
    "pairs": "whosehand.decisions.pairs:PairVerifier",
}
_SCALARS: dict[type, Any] = {str: str, int: int | float, float: int | float}
_NAMES = {path: name for name, path in TYPES.items()}


def parameters_of(value: Any) -> Any:
    if is_dataclass(value):
        name = _NAMES.get(f"{type(value).__module__}:{type(value).__name__}")
        stored = [entry.name for entry in fields(value) if entry.metadata.get("stored", True)]
        return ({"type": name} if name else {}) | {
            field: parameters_of(getattr(value, field)) for field in stored
        }
    if isinstance(value, Mapping):
        return {key: parameters_of(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [item if isinstance(item, str) else parameters_of(item) for item in value]
    return value


def built(hint: Any, node: Any) -> Any:
    """The value of type `hint` that the parameters `node` stand for."""
    if isinstance(hint, UnionType):
        if node is None:
            return None
        hint = next(option for option in get_args(hint) if option is not NoneType)
    origin, arguments = get_origin(hint), get_args(hint) or (Any,)
    if hint in _SCALARS and not isinstance(node, _SCALARS[hint]):
        raise ValueError(f"it has a {type(node).__name__} for a {hint.__name__}")
    if isinstance(node, list):
        is_uniform = origin is list or arguments[-1] is ...
        if is_uniform and arguments[0] is str and not set(map(type, node)) <= {str}:
            raise ValueError("it has a name that is no text")
        items = [built(arguments[0], v) if isinstance(v, list | dict) else v for v in node]
        return tuple(items) if origin is tuple else items
    if not isinstance(node, dict) or hint is Any:
        return node
    if origin in (dict, Mapping):
        return {key: built(arguments[-1], item) for key, item in node.items()}
    values = dict(node)
    kind = named_class(TYPES[values.pop("type")]) if "type" in values else hint
    value = kind(**{name: built(_hints(kind)[name], item) for name, item in values.items()})
    # A class whose numbers decide how much time or memory it takes can vouch for them.
    if hasattr(value, "is_sound") and not value.is_sound():
        raise ValueError("its values do not fit together")
    return value


@cache
def _hints(kind: type) -> dict[str, Any]:
    return get_type_hints(kind)
