"""Whole processes, timed side by side. Peak memory needs a Unix system."""

import os
import subprocess
import sys
import tempfile
import time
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
    return Timing(median(run.seconds for run in runs), max(run.megabytes for run in runs))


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
