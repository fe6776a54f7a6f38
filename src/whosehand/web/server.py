"""`serve`: starting and stopping the local web page."""

import signal
import socket
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
lazy import webbrowser

lazy import uvicorn

from whosehand.errors import OptionError, require_whole_number
from whosehand.web.worker import is_analysing
lazy from whosehand.web.app import application
lazy from whosehand.web.runners import Runners

HOST = "127.0.0.1"
_GRACE_SECONDS = 2
# SIGHUP and SIGBREAK come when the terminal's window is closed.
_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


def serve(*, port: int | None = None, no_browser: bool = False) -> None:
    """Open the local web page, and serve it until interrupted. Uploads are then deleted.

    If an analysis is under way, the interruption is passed on as `KeyboardInterrupt`.

    Args:
        port: The port to listen on; by default, a free one.
        no_browser: Print the address without opening it.
    """
    with _stop_signals() as received, running(port) as address:
        print(f"whosehand is at {address}", flush=True)
        print("Press Ctrl-C to stop it and delete the uploaded texts.", flush=True)
        if not no_browser:
            # Some browsers return only when they are closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        # Windows delivers no signal during an endless wait.
        while not received:
            threading.Event().wait(0.1)
    if is_analysing():
        # Python would wait for the analysis at exit. The command does not, once interrupted.
        raise KeyboardInterrupt


@contextmanager
def running(port: int | None = None) -> Iterator[str]:
    """Serve the page from another thread while the block lasts, and give its address."""
    with _listening(port) as listener, TemporaryDirectory(prefix="whosehand-") as folder:
        port = listener.getsockname()[1]
        runners = Runners(Path(folder))
        config = uvicorn.Config(
            application(runners, port),
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            lifespan="off",
            ws="none",
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        config.load()
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        runners.warm_up()
        try:
            yield f"http://{HOST}:{port}/"
        finally:
            server.should_exit = True
            runners.close(_GRACE_SECONDS)
            thread.join()


def _listening(port: int | None) -> socket.socket:
    if port not in (None, 0):
        require_whole_number("--port", port, 65535)
    try:
        listener = socket.create_server((HOST, port or 0))
    except OSError as error:
        cause = (error.strerror or "").partition(" (")[0]
        raise OptionError(
            f"Cannot listen on port {port}: {cause}. Choose another, or leave --port out.", "port"
        ) from error
    # Connections inherit it. Without it, a reply's body waits for its head to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


@contextmanager
def _stop_signals() -> Iterator[list[int]]:
    """Note each signal in place of dying, so that not even a second one spares the uploads."""
    received: list[int] = []
    with ExitStack() as stack:
        for number in (getattr(signal, name) for name in _SIGNALS if hasattr(signal, name)):
            if number != signal.SIGINT and signal.getsignal(number) == signal.SIG_IGN:
                continue  # as under nohup
            with suppress(ValueError):  # only the main thread can handle signals
                before = signal.signal(number, lambda number, _: received.append(number))
                stack.callback(signal.signal, number, before)
        yield received
