"""Whole processes, timed side by side. Peak memory needs a Unix system."""

import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

HERE = Path(__file__).parent
COMMAND = str(Path(sys.executable).with_name("whosehand"))
_PATIENCE_SECONDS = 8


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float


def timed(*words):
    """The median of up to seven runs, as many as fit in a few seconds."""
    runs = [_once(words)]
    if runs[0].seconds < _PATIENCE_SECONDS / 2:
        runs = [_once(words)]  # the first may have found the disk cache cold
    while len(runs) < 7 and sum(run.seconds for run in runs) + runs[0].seconds < _PATIENCE_SECONDS:
        runs.append(_once(words))
    seconds, peak = median(run.seconds for run in runs), max(run.megabytes for run in runs)
    if words[0] == COMMAND and sys.platform == "linux" and seconds < 4 * _PATIENCE_SECONDS:
        peak = max(peak, _peak_with_forks(words))
    return Timing(seconds, peak)


def _peak_with_forks(words):
    """The system reports only the largest process. Adding them up is slow, so it is not timed."""
    silent = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process, peak = subprocess.Popen(list(map(str, words)), **silent), 0
    while process.poll() is None:
        forks = _proc(f"{process.pid}/task/{process.pid}/children").split()
        maps = "".join(_proc(f"{pid}/smaps_rollup") for pid in [process.pid, *forks])
        peak = max(peak, sum(map(int, re.findall(r"\nPss: +(\d+)", maps))))
        time.sleep(0.01)
    return peak / 1024


def _proc(name):
    with suppress(OSError):  # the process has just ended
        return Path("/proc", name).read_text()
    return ""


def _once(words):
    # An installed package has its bytecode, so no run should pay for compiling.
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    with tempfile.TemporaryFile() as errors:
        began = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, words)), stdout=subprocess.DEVNULL, stderr=errors, env=environment
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            errors.seek(0)
            sys.exit(f"{words} failed:\n{errors.read().decode(errors='replace')}")
    return Timing(seconds, usage.ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10)))
