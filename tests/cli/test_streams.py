import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")


def shell(words, folder):
    (folder / "empty.txt").touch()
    line = f'"$0" -m whosehand {words}'
    return subprocess.run(
        ["sh", "-c", line, sys.executable], capture_output=True, text=True, cwd=folder
    )


def test_a_closed_standard_input_is_named(tmp_path):
    run = shell("profile - <&-", tmp_path)
    assert (run.returncode, "which is closed" in run.stderr) == (2, True)


@pytest.mark.parametrize("errors", ["2>&-", "2>/dev/full", "2</dev/null"])
def test_the_result_does_not_depend_on_standard_error(errors, tmp_path):
    run = shell(f"profile empty.txt --format json {errors}", tmp_path)
    assert (run.returncode, run.stdout[:1]) == (0, "{")
