"""The model file: a JSON header and raw arrays, with a checksum. See docs/model-format.md."""

from __future__ import annotations

import json
import struct
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any

import numpy as np

from whosehand.arrays import Array
from whosehand.corpus import Source
from whosehand.errors import ModelError
from whosehand.files import MODEL, StrPath, writing
from whosehand.scorers.methods import named_class

FORMAT_VERSION = 1
MAGIC = b"\x89whosehand\r\n"
_PREAMBLE = struct.Struct("<12sIQ")  # magic, version, length of the header
_CHECKSUM = struct.Struct("<I")
_ALIGNMENT = 64

# The only classes that a file can ask for. Their names and fields are part of the format.
KINDS = {
    "Model": "whosehand.api.model:Model",
    "Finding": "whosehand.corpus:Finding",
    "Source": "whosehand.corpus:Source",
    "Recipe": "whosehand.cleaning.recipe:Recipe",
    "KnownTexts": "whosehand.checks.screening:KnownTexts",
    "Language": "whosehand.checks.language:Language",
    "Fingerprints": "whosehand.checks.overlap:Fingerprints",
    "NgramSpec": "whosehand.features.spec:NgramSpec",
    "Counts": "whosehand.features.counting:Counts",
    "ProfileIndex": "whosehand.distances.profiles:ProfileIndex",
    "Attributor": "whosehand.decisions.attribute:Attributor",
    "Confidence": "whosehand.calibration.confidence:Confidence",
    "AutoScorer": "whosehand.scorers.auto:AutoScorer",
    "Panel": "whosehand.scorers.ridge.panel:Panel",
    "Block": "whosehand.scorers.ridge.panel:Block",
    "Columns": "whosehand.features.vocabulary:Columns",
    "Reading": "whosehand.features.views:Reading",
    "Vocabulary": "whosehand.features.vocabulary:Vocabulary",
    "CngScorer": "whosehand.scorers.cng:CngScorer",
    "VoteScorer": "whosehand.scorers.vote:VoteScorer",
    "DeltaScorer": "whosehand.scorers.delta:DeltaScorer",
    "ThresholdVerifier": "whosehand.decisions.threshold.method:ThresholdVerifier",
    "Ranges": "whosehand.decisions.threshold.ranges:Ranges",
    "RatioVerifier": "whosehand.decisions.contrast:RatioVerifier",
    "Contrast": "whosehand.decisions.contrast:Contrast",
    "ImpostorScorer": "whosehand.scorers.impostors:ImpostorScorer",
    "PairVerifier": "whosehand.decisions.pairs:PairVerifier",
    "PairScorer": "whosehand.decisions.pairs:PairScorer",
    "StyleSpace": "whosehand.features.style_space:StyleSpace",
    "Ratios": "whosehand.calibration.ratios:Ratios",
    "Scale": "whosehand.calibration.ratios:Scale",
    "Validation": "whosehand.results.validation:Validation",
    "Metrics": "whosehand.results.validation:Metrics",
    "TrialScores": "whosehand.results.validation:TrialScores",
}


def is_model_file(path: StrPath) -> bool:
    try:
        if not Path(path).is_file():
            return False
        with Path(path).open("rb") as stream:
            return Path(path).suffix.lower() == ".whm" or stream.read(len(MAGIC)) == MAGIC
    except (OSError, ValueError):
        return False


def save(value: object, path: StrPath, inputs: Iterable[Source] = ()) -> None:
    with writing(path, inputs, MODEL) as stream:
        checksum = 0
        for part in _parts(value):
            stream.write(part)
            checksum = zlib.crc32(part, checksum)
        stream.write(_CHECKSUM.pack(checksum))


def load(path: StrPath) -> tuple[Any, str]:
    """What was saved, and the file's checksum."""
    try:
        data = np.fromfile(path, np.uint8)
    except OSError as error:
        raise ModelError(
            f"Cannot read the model {path}: {error.strerror}. Check the path."
        ) from None
    if len(data) < _PREAMBLE.size + _CHECKSUM.size or data[: len(MAGIC)].tobytes() != MAGIC:
        raise ModelError(f"{path} is not a whosehand model. Make one with 'whosehand train'.")
    _, version, length = _PREAMBLE.unpack_from(data.data)
    if version > FORMAT_VERSION:
        raise ModelError(
            f"{path} has model format {version}, newer than this release reads "
            f"({FORMAT_VERSION}). Upgrade whosehand."
        )
    try:
        (checksum,) = _CHECKSUM.unpack(data[-_CHECKSUM.size :].data)
        if zlib.crc32(data[: -_CHECKSUM.size].data) != checksum:
            raise ValueError("its checksum does not match")
        end = _PREAMBLE.size + length
        header = json.loads(data[_PREAMBLE.size : end].tobytes())
        return _decoded(header, data[end + -end % _ALIGNMENT :]), f"crc32:{checksum:08x}"
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise ModelError(
            f"{path} is damaged ({error}). Copy it again, or train the model again."
        ) from error


def _parts(value: object) -> Iterator[bytes | memoryview]:
    arrays: list[tuple[int, Array]] = []
    header = json.dumps(_encoded(value, arrays), separators=(",", ":")).encode("ascii")
    front = _PREAMBLE.pack(MAGIC, FORMAT_VERSION, len(header)) + header
    yield front + bytes(-len(front) % _ALIGNMENT)
    for _, array in arrays:
        yield array.reshape(-1).view(np.uint8).data
        yield bytes(-array.nbytes % _ALIGNMENT)


def _encoded(value: Any, arrays: list[tuple[int, Array]]) -> Any:
    """JSON for a value. Arrays are appended to `arrays`, each with its offset."""
    if isinstance(value, np.ndarray):
        array = np.asarray(value, value.dtype.newbyteorder("<"), order="C")
        end = arrays[-1][0] + arrays[-1][1].nbytes if arrays else 0
        arrays.append((end + -end % _ALIGNMENT, array))
        return {"array": array.dtype.str, "shape": array.shape, "offset": arrays[-1][0]}
    if is_dataclass(value):
        kind = type(value).__name__
        if kind not in KINDS:
            raise TypeError(f"{kind} is missing from storage.KINDS")
        stored = [entry.name for entry in fields(value) if entry.metadata.get("stored", True)]
        return {"kind": kind, "fields": {n: _encoded(getattr(value, n), arrays) for n in stored}}
    if isinstance(value, Mapping):
        return {"dict": {key: _encoded(item, arrays) for key, item in value.items()}}
    if isinstance(value, list | tuple):
        items = [_encoded(item, arrays) for item in value]
        return {"tuple": items} if isinstance(value, tuple) else items
    return value.item() if isinstance(value, np.generic) else value


def _decoded(node: Any, data: Array) -> Any:
    if isinstance(node, list):
        return [_decoded(item, data) for item in node]
    if not isinstance(node, dict):
        return node
    if "array" in node:
        dtype = np.dtype(node["array"])
        if dtype.kind not in "biufSU":
            raise ValueError(f"it has an array of type {dtype}")
        return np.ndarray(node["shape"], dtype, data, node["offset"])
    if "tuple" in node:
        return tuple(_decoded(node["tuple"], data))
    entries = node["fields" if "kind" in node else "dict"]
    values = {key: _decoded(item, data) for key, item in entries.items()}
    return named_class(KINDS[node["kind"]])(**values) if "kind" in node else values
