"""The bytes of a model file: a JSON header and raw arrays, with a checksum."""

import json
import struct
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from whosehand.arrays import Array
from whosehand.corpus import Source
from whosehand.errors import MISFITS, ModelError
from whosehand.files import MODEL, StrPath, writing

FORMAT_VERSION = 2
MAGIC = b"\x89whosehand\r\n"
_PREAMBLE = struct.Struct("<12sIQ")  # magic, version, length of the header
_CHECKSUM = struct.Struct("<I")
_ALIGNMENT = 64


def is_model_file(path: StrPath) -> bool:
    try:
        if not Path(path).is_file():
            return False
        with Path(path).open("rb") as stream:
            return Path(path).suffix.lower() == ".whm" or stream.read(len(MAGIC)) == MAGIC
    except OSError, ValueError:
        return False


def write(parameters: object, path: StrPath, inputs: Iterable[Source] = ()) -> None:
    """`parameters` are JSON values and NumPy arrays."""
    with writing(path, inputs, MODEL) as stream:
        checksum = 0
        for part in _parts(parameters):
            stream.write(part)
            checksum = zlib.crc32(part, checksum)
        stream.write(_CHECKSUM.pack(checksum))


def read[T](path: StrPath, build: Callable[[Any, int], T]) -> tuple[T, str]:
    """What `build` makes of the file's parameters and format version, and the file's checksum."""
    try:
        data = np.fromfile(path, np.uint8)
    except OSError as error:
        raise ModelError(
            f"Cannot read the model {path}: {error.strerror}. Check the path.", file=path
        ) from None
    if len(data) < _PREAMBLE.size + _CHECKSUM.size or data[: len(MAGIC)].tobytes() != MAGIC:
        raise ModelError(
            f"{path} is not a whosehand model. Make one with 'whosehand train'.", file=path
        )
    _, version, length = _PREAMBLE.unpack_from(data.data)
    if version > FORMAT_VERSION:
        raise ModelError(
            f"{path} has model format {version}, newer than this release reads "
            f"({FORMAT_VERSION}). Upgrade whosehand.",
            file=path,
        )
    try:
        (checksum,) = _CHECKSUM.unpack(data[-_CHECKSUM.size :].data)
        if zlib.crc32(data[: -_CHECKSUM.size].data) != checksum:
            raise ValueError("its checksum does not match")
        end = _PREAMBLE.size + length
        with_arrays = partial(_as_array, data[end + -end % _ALIGNMENT :])
        header = json.loads(data[_PREAMBLE.size : end].tobytes(), object_hook=with_arrays)
        return build(header, version), f"crc32:{checksum:08x}"
    except MISFITS as error:
        raise ModelError(
            f"{path} is damaged ({error}). Copy it again, or train the model again.", file=path
        ) from error


def _parts(parameters: object) -> Iterator[bytes | memoryview]:
    arrays: list[Array] = []
    size = 0

    def placed(value: Array | np.generic) -> object:
        nonlocal size
        if isinstance(value, np.generic):
            return value.item()
        arrays.append(array := np.asarray(value, value.dtype.newbyteorder("<"), order="C"))
        offset, size = size, size + array.nbytes + -array.nbytes % _ALIGNMENT
        return {"array": array.dtype.str, "shape": array.shape, "offset": offset}

    header = json.dumps(parameters, separators=(",", ":"), default=placed).encode("ascii")
    front = _PREAMBLE.pack(MAGIC, FORMAT_VERSION, len(header)) + header
    yield front + bytes(-len(front) % _ALIGNMENT)
    for array in arrays:
        yield array.reshape(-1).view(np.uint8).data
        yield bytes(-array.nbytes % _ALIGNMENT)


def _as_array(data: Array, node: dict[str, Any]) -> object:
    if node.keys() != {"array", "shape", "offset"}:
        return node
    dtype = np.dtype(node["array"])
    if dtype.kind not in "biufSU":
        raise ValueError(f"it has an array of type {dtype}")
    return np.ndarray(node["shape"], dtype, data, node["offset"])
