"""The migration from model format 1, whose header was a tree of class names and their fields."""

from collections.abc import Callable
from typing import Any

import numpy as np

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


def _model(fields: Fields) -> Fields:
    fields["suspects"] = fields.pop("contrast")
    return fields


def _attributor(fields: Fields) -> Fields:
    """Its constants were not in the file. They are those of the release that wrote it."""
    if (old := fields.pop("confidence")) is None:
        return fields
    names = "length", "inverse_temperature", "slope", "intercept", "accuracy"
    columns = (old[name] for name in ("lengths", "sharpness", "slopes", "intercepts", "accuracy"))
    levels = [dict(zip(names, row, strict=True), lead=0) for row in zip(*columns, strict=True)]
    halved, scant, authors = old["halved_share"], old["scant_share"], len(fields["authors"])
    for level in levels:  # scant authors were already allowed for
        level["accuracy"] = (level["accuracy"] - scant / authors) / max(1 - scant, 1e-9)
    calibration = {
        "levels": levels,
        "strengths": np.ones(authors),
        "discounts": np.zeros(authors),
        "misleading": 0.01 + 0.08 * halved,
        "unrecognised": 0,
        "outsider_prior": 0.18,
    }
    return {**fields, "calibration": calibration, "scant_share": scant}


def _delta(fields: Fields) -> Fields:
    """Its Eder's Delta was Burrows's, the ith z-score of L scaled by (L - i + 1) / L."""
    if fields["distance"] == "eder":
        size = len(fields["keys"])
        deviations = fields["deviations"] / np.linspace(1, 1 / size, size)
        fields = {**fields, "distance": "burrows", "deviations": deviations}
    return {"type": "delta", **fields}


def _ratio_verifier(fields: Fields) -> Fields:
    attributor = {"authors": [], "scorer": fields["scorer"]}
    return {"type": "ratios", "attributor": attributor, "suspects": fields["contrast"]}


def _ridge(fields: Fields) -> Fields:
    """One regression on the text as it stands, with no language model."""
    authors = sum(len(panel["authors"]) for panel in fields["panels"])
    alone = {"lengths": np.ones(1), "weights": np.eye(1, 2), "centres": np.zeros((1, 2, authors))}
    return {"type": "ridge", **fields, "most_scored": 200_000, "mixture": alone}


def _pair_verifier(fields: Fields) -> Fields:
    """One bare cosine, of the text as it stands."""
    scorer = {"likenesses": [{**fields["scorer"], "rivals": []}]}
    return {"type": "pairs", **fields, "scorer": scorer, "profiles": [fields["profiles"]]}


_VIEWS = {"characters": 12, "words": 24, "masked": 12, "punctuation": 12}
_CHANGES: dict[str, Callable[[Fields], Fields]] = {
    "AutoScorer": _ridge,
    "Reading": lambda fields: {"views": _VIEWS, **fields},
    "CngScorer": _typed("cng"),
    "VoteScorer": _typed("cng-vote"),
    "DeltaScorer": _delta,
    "ImpostorScorer": _typed("impostors"),
    "ThresholdVerifier": _typed("threshold"),
    "Model": _model,
    "Attributor": _attributor,
    "RatioVerifier": _ratio_verifier,
    "Contrast": _typed("lines"),
    "PairVerifier": _pair_verifier,
}
