"""The entry point."""

import atexit
import gc
import io
import os
import sys
from typing import NoReturn

from whosehand.cli.asides import print_error
from whosehand.cli.parser import parse
from whosehand.errors import WhosehandError
from whosehand.parallel import may_fork
lazy from whosehand.cli import start_up
lazy from whosehand.cli.execution import execute

BAD_INPUT = 2
INTERRUPTED = 130


def run() -> NoReturn:
    # Tasks use the cores, and an idle pool of BLAS threads would only slow the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(200_000)  # results are many small objects, with no cycles to collect
    # A file that took the number of a closed stream would receive what libraries write to it.
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass
    os.close(spare)
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed, or under pythonw
            setattr(sys, name, io.StringIO())
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    may_fork.set(sys.platform == "linux")
    # Handlers run last first. After this one, Python would only take its objects apart.
    endings: list[int] = []
    atexit.register(lambda: endings and os._exit(endings[0]))
    try:
        status = main(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:
        os._exit(0)
    except OSError as error:
        print_error(f"Cannot write the output: {error.strerror}. Check where it is sent.")
        os._exit(BAD_INPUT)
    except KeyboardInterrupt:
        print_error("Interrupted.")
        os._exit(INTERRUPTED)  # without waiting for the tasks under way
    endings.append(status)
    sys.exit(status)


def main(words: list[str]) -> int:
    try:
        command, arguments = parse(words)
        # Only now, since --help and a mistyped option need no NumPy.
        start_up.share_one_heap()
        start_up.switch_threads_sooner()
        start_up.put_off_numpy_tools()
        return 0 if execute(command, arguments) else BAD_INPUT
    except WhosehandError as error:
        print_error(str(error))
    except MemoryError:
        print_error("There is not enough memory. Try --jobs 1, or fewer texts at once.")
    return BAD_INPUT
