"""Each runs in a process of its own, since a fork is only made where there is no other thread."""

import json
import os
import signal
import subprocess
import sys
from textwrap import dedent

import pytest
from invented import invented_corpus, invented_text

import whosehand
from whosehand import parallel

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="forks are made on Linux only")

OPENING = """
import os, signal, sys, threading, time
from whosehand import parallel
from whosehand.parallel import ahead, map_in_forks, run_stages, workers
parallel._cores, parallel._WORTH_A_FORK, MAIN = lambda: 2, 1, os.getpid()
parallel.may_fork.set(True)
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits it ignored
def is_child():
    return os.getpid() != MAIN
"""


def started(script, *words):
    line = [sys.executable, "-c", OPENING + dedent(script), *map(str, words)]
    return subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def printed(script, *words):
    output, errors = (process := started(script, *words)).communicate(timeout=300)
    assert process.returncode == 0, errors
    return output


def test_results_come_from_children_in_order():
    script = """
    with workers():
        print(list(parallel.run_tasks(int, "12", "Using threads first")))
        print(list(run_stages([is_child] * 3, "Working", 9)))
        print(map_in_forks(lambda text: (text, is_child()), "abc", 9), map_in_forks(len, "", 9))
    """
    assert printed(script).splitlines() == [
        "[1, 2]",
        "[False, True, True]",
        "[('a', False), ('b', True), ('c', False)] []",
    ]


def test_no_fork_is_made_for_fewer_jobs_or_beside_a_thread():
    script = """
    with workers(1):
        print(ahead(is_child, 9)())
    threading.Thread(target=threading.Event().wait, daemon=True).start()
    with workers():
        print(ahead(is_child, 9)())
    """
    assert printed(script).split() == ["False", "False"]


def test_the_library_makes_no_fork(monkeypatch):
    monkeypatch.delattr(os, "fork")
    monkeypatch.setattr(parallel, "_WORTH_A_FORK", 1)
    (answer,) = whosehand.attribute(invented_corpus("ABCD"), [invented_text(0, 9, 3000)]).results
    assert answer.candidates[0].author == "A"


def test_the_work_of_a_child_that_fails_is_done_again():
    script = """
    def killed():
        return os.kill(os.getpid(), signal.SIGKILL) if is_child() else "done"
    def refuse():
        raise BlockingIOError
    with workers():
        print(ahead(killed, 9)())
        try:
            ahead(lambda: int("word"), 9)()
        except ValueError as error:
            print(str(error).split()[-1])
        os.fork = refuse
        print(ahead(is_child, 9)())
    """
    assert printed(script).split() == ["done", "'word'", "False"]


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_a_child_ends_with_its_parent(ending):
    script = """
    with workers():
        ahead(lambda: (print("begun", flush=True), time.sleep(600)), 9)()
    """
    process = started(script)
    assert process.stdout.readline() == "begun\n"
    process.send_signal(ending)
    # The streams close only once the child has let go of them too.
    assert process.communicate(timeout=60)[0] == ""


def test_an_interruption_that_wakes_nobody_is_still_noticed():
    """So it is with a signal that comes just before the wait for the child begins."""
    script = """
    import _thread
    with workers():
        result = ahead(lambda: time.sleep(600), 9)
        threading.Timer(0.3, _thread.interrupt_main).start()
        try:
            result()
        except KeyboardInterrupt:
            print("interrupted")
    """
    assert printed(script) == "interrupted\n"


def test_a_child_does_no_work_for_a_parent_that_has_already_ended():
    script = """
    def outlive_parent():
        while os.getppid() == MAIN:
            time.sleep(0.01)
    os.register_at_fork(after_in_child=outlive_parent)
    with workers():
        ahead(lambda: print("orphaned", flush=True), 9)
    os._exit(0)
    """
    assert printed(script) == ""


def test_the_command_gives_the_same_answers_with_forks(tmp_path):
    known, asked = tmp_path / "known.jsonl", tmp_path / "asked.txt"
    corpus = invented_corpus("ABCD", works=4)
    rows = ({"author": a, "text": f"{text} <b>x</b>" * 2} for a in corpus for text in corpus[a])
    known.write_text("\n".join(map(json.dumps, [*rows, {"author": "A", "text": "Yes."}])))
    asked.write_text(invented_text(1, 9, 30_000), "utf-8")
    script = """
    from whosehand.cli.main import run
    os.register_at_fork(after_in_parent=lambda: print("null"))
    run()
    """
    words = "attribute", known, asked, "--explain", "--format", "json"
    *forks, forked = map(json.loads, printed(script, *words).splitlines())
    (alone,) = map(json.loads, printed(script, *words, "--jobs", 1).splitlines())
    assert len(forks) >= 4 and forked["findings"]
    assert forked | {"run": None} == alone | {"run": None}
