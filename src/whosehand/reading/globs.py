"""Globs with brace alternatives, such as data/*-{1[1-9],20}."""

import os
import re
from pathlib import Path
lazy import glob

from whosehand.reading.names import is_hidden
from whosehand.reading.places import Disk, File, Parts, refuse_sprawl
from whosehand.reading.problems import Unreadable

_BRACES = r"\{([^{}]*,[^{}]*)\}"
_MAX_ALTERNATIVES = 1000


def is_glob(path: str) -> bool:
    return any(mark in path for mark in "*?[") or bool(re.search(_BRACES, path))


def expand(pattern: str, disk: Disk) -> tuple[File, list[Parts]]:
    """The folder before the first wildcard, and the files under it that match."""
    steps = pattern.replace(os.sep, "/").split("/")
    fixed = 0
    while fixed < len(steps) - 1:
        # A real folder may have brackets in its name.
        is_wild = is_glob(steps[fixed]) or "{" in steps[fixed]
        if is_wild and not disk.is_folder(disk.file("/".join(steps[: fixed + 1])).path):
            break
        fixed += 1
    root = disk.file("".join(f"{step}/" for step in steps[:fixed]))
    disk.check(root.path)
    found: set[Parts] = set()
    for alternative in _alternatives("/".join(steps[fixed:])):
        disk.check(root.path / alternative)
        for match in glob.iglob(alternative, root_dir=root.path, recursive=True):  # noqa: PTH207
            parts = Path(match).parts
            if any(is_hidden(part) and part != ".." for part in parts):
                continue
            disk.check((root.path / match).parent)
            if not disk.is_folder(root.path / match):
                found.add(parts)
            elif "**" not in alternative:
                found.update(parts + below for below in disk.walk(root.path / match))
            refuse_sprawl(len(found), len(parts))
    if not found:
        raise Unreadable("matches no files", "Check the pattern.")
    return root, sorted(found)


def _alternatives(pattern: str) -> list[str]:
    done: list[str] = []
    waiting = [pattern]
    while waiting:
        current = waiting.pop()
        if braces := re.search(_BRACES, current):
            before, after = current[: braces.start()], current[braces.end() :]
            waiting += [before + choice + after for choice in braces[1].split(",")]
        else:
            done.append(current)
        if len(done) > _MAX_ALTERNATIVES:
            raise Unreadable(f"has more than {_MAX_ALTERNATIVES:,} alternatives", "Use * instead.")
    return done
