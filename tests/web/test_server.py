import os
import signal
import socket
import subprocess
import sys

import pytest

import whosehand


def test_a_busy_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(whosehand.OptionError, match=f"port {port}.*leave --port out"):
            whosehand.serve(port=port, no_browser=True)
    with pytest.raises(whosehand.OptionError, match="65,535"):
        whosehand.serve(port=70_000, no_browser=True)


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send these signals to a child")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_stopping_deletes_the_uploads(visit, tmp_path, name):
    with subprocess.Popen(
        [sys.executable, "-m", "whosehand", "serve", "--no-browser"],
        env=os.environ | {"TMPDIR": str(tmp_path)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            address = server.stdout.readline().split()[-1]
            assert address.startswith("http://127.0.0.1:")
            visit(address).send("known", {"secret.txt": b"Words."}).raise_for_status()
            assert list(tmp_path.rglob("secret.txt"))
            server.send_signal(getattr(signal, name))
            _, errors = server.communicate(timeout=30)
        finally:
            server.kill()
    assert (server.returncode, errors) == (0, "")
    assert not list(tmp_path.iterdir())
