"""Mutate sample files, and check that each ends in a result or a clear refusal within the caps.

    python benchmarks/fuzz.py SECONDS FAILURES_FOLDER SAMPLE...

A sample is any file that whosehand reads, or a model. It needs Linux, for the caps.
"""

import io
import os
import random
import re
import resource
import signal
import struct
import sys
import tempfile
import traceback
import warnings
import zipfile
import zlib
from collections import Counter
from pathlib import Path

import whosehand
from whosehand.files import MODEL
from whosehand.reading import read_corpus
from whosehand.reading.problems import OLD_OFFICE

CPU_SECONDS = 8
MEMORY_BYTES = 2_000_000_000
GROWTH_BYTES = 200_000
NUMBERS = [b"0", b"-1", b"1", b"255", b"65536", b"99999999", b"9" * 19, b"1e308", b"0.00001"]
VALUES = [*NUMBERS, b"null", b"[]", b"{}", b'""', b"true", b"NaN"]
QUESTIONED = Path(whosehand.__file__).parent / "sample/questioned/market.txt"


class TooSlow(BaseException):
    """Not an Exception, which the readers would take for damage."""


def mutated(data, chance):
    for _ in range(chance.choice([1, 1, 2, 5])):
        start = chance.randrange(len(data) + 1)
        end = start + chance.choice([1, 1, 2, 4, 8, 30, 200])
        kind = chance.randrange(8)
        if kind > 3:  # whole tags, words, lines and numbers get further into a parser
            pattern = (
                rb"-?\d+"
                if kind == 4
                else rb"<[^<>]*>|\\\w+|[^\s<\\]+|\s"
                if kind < 7
                else rb".*\n"
            )
            found = re.compile(pattern).search(data, start)
            start, end = found.span() if found else (start, end)
        piece, elsewhere = data[start:end], chance.randrange(len(data) + 1)
        choices = [b"", chance.randbytes(len(piece)), data[elsewhere : elsewhere + 40]]
        choices += [piece * 2, piece * (GROWTH_BYTES // (len(piece) + 1))]
        data = data[:start] + chance.choice(NUMBERS if kind == 4 else choices) + data[end:]
    return data


def mutated_zip(data, chance):
    source, packed = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    names = source.namelist()
    weights = [20 if re.search("document|content|sheet|shared|html|opf", n) else 1 for n in names]
    [chosen] = chance.choices(names, weights)
    with zipfile.ZipFile(packed, "w") as target:
        for name in names:
            part = source.read(name)
            target.writestr(name, mutated(part, chance) if name == chosen else part)
    return packed.getvalue()


def mutated_in_place(data, chance):
    """The old Office container is made of sectors, so a change of length would only be refused."""
    data = bytearray(data)
    used = [found.start() for found in re.finditer(rb"[^\0\xff]", data)]
    for _ in range(chance.choice([1, 2, 5, 20])):
        at = min(chance.choice(used) + chance.randrange(4), len(data) - 4)
        value = chance.choice([b"\0", b"\xff" * 2, b"\xff\xff\xff\x7f", chance.randbytes(1)])
        data[at : at + len(value)] = value
    return bytes(data)


def mutated_model(data, chance):
    """With a fresh checksum, or nothing would get past that."""
    (length,) = struct.unpack_from("<Q", data, 16)
    header, arrays = data[24 : 24 + length], bytearray(data[24 + length + -(24 + length) % 64 : -4])
    if chance.random() < 0.7:
        found = chance.choice(
            list(re.finditer(rb'(?<=[:\[,])(-?[\d.]+|"[^"]*"(?!:)|null|true|false)', header))
        )
        header = header[: found.start()] + chance.choice(VALUES) + header[found.end() :]
    else:
        for _ in range(chance.choice([1, 20, 400])):
            arrays[chance.randrange(len(arrays))] = chance.choice([0, 127, 128, 255])
    front = data[:16] + struct.pack("<Q", len(header)) + header
    body = front + bytes(-len(front) % 64) + arrays
    return body + struct.pack("<I", zlib.crc32(body))


def outcome(path, is_model):
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
    try:
        if is_model:
            ask = whosehand.verify if "verify" in path.name else whosehand.attribute
            ask(path, QUESTIONED, jobs=1).summary()
        else:
            read_corpus(path, role="any")
    except whosehand.WhosehandError as error:
        return "out of memory" if "fit in memory" in str(error) else "refused"
    except BaseException as error:  # A panic in Rust is no Exception.
        ours = [f for f in traceback.extract_tb(error.__traceback__) if "whosehand" in f.filename]
        return f"{type(error).__name__} at {Path(ours[-1].filename).name}:{ours[-1].lineno}"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return "read"


def outcome_apart(path, is_model):
    """In a process of its own, since compiled code can end it, or never return to Python."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        resource.setrlimit(resource.RLIMIT_CPU, (2 * CPU_SECONDS, 2 * CPU_SECONDS))
        os.write(writing, outcome(path, is_model).encode())
        os._exit(0)
    os.close(writing)
    with os.fdopen(reading) as answer:
        found = answer.read()
    status = os.waitpid(child, 0)[1]
    return found or f"ended by signal {os.WTERMSIG(status)}"


def too_slow(*_):
    raise TooSlow


def main(seconds, failures, *samples):
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    signal.signal(signal.SIGPROF, too_slow)
    warnings.simplefilter("ignore")
    Path(failures).mkdir(exist_ok=True)
    chance, seen = random.Random(), Counter()
    for sample in samples:  # so that each child finds its libraries loaded
        outcome(Path(sample), MODEL.opens(Path(sample).read_bytes()))
    with tempfile.TemporaryDirectory() as folder:
        while sum(os.times()[:4]) < float(seconds):
            sample = Path(chance.choice(samples))
            data = sample.read_bytes()
            is_model, is_zip = MODEL.opens(data), data.startswith(b"PK") and chance.random() < 0.9
            plain = mutated_in_place if data.startswith(OLD_OFFICE) else mutated
            data = (mutated_model if is_model else mutated_zip if is_zip else plain)(data, chance)
            (path := Path(folder, sample.name)).write_bytes(data)
            seen[found := outcome_apart(path, is_model)] += 1
            if found not in ("read", "refused") and seen[found] == 1:
                Path(failures, f"{found} {sample.name}").write_bytes(data)
    print(dict(seen))


if __name__ == "__main__":
    main(*sys.argv[1:])
