import os
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import scipy.linalg  # noqa: F401  (so that its BLAS is loaded before any is looked for)
from invented import invented_corpus, invented_text
from threadpoolctl import threadpool_info

import whosehand
from whosehand import OptionError, parallel, progress
from whosehand.api.analysis import analysing
from whosehand.blas import single_threaded_blas

KNOWN = invented_corpus("ABCD", works=4)
ASKED = [invented_text(writer, 9, 30_000) for writer in range(4)]


def analyses(**where):
    return [
        whosehand.attribute(KNOWN, ASKED, explain=True, **where).results,
        whosehand.attribute(KNOWN, ASKED, method="cng", **where).results,
        whosehand.grid(KNOWN, n=[2, 3, 4], L=[5, 50], **where).cells,
        whosehand.evaluate(KNOWN, method="delta", **where).confusion,
    ]


@pytest.fixture(scope="module")
def local():
    return analyses(jobs=1)


@pytest.fixture
def cluster():
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as running:
        yield running


def test_any_number_of_jobs_gives_the_same_results(local):
    assert analyses(jobs=3) == local


def test_a_cluster_gives_the_local_results(local, cluster):
    assert analyses(scheduler=cluster.scheduler_address) == local
    assert cluster.scheduler.n_tasks > 20


def test_arrays_stay_aligned_on_their_way_through_a_cluster(cluster):
    with parallel.workers(scheduler=cluster.scheduler_address):
        back = list(parallel.run_tasks(np.eye, range(1, 400, 10), "Sending"))
    assert all(table.flags.aligned for table in back)


def test_results_survive_the_death_of_a_worker(local, cluster):
    victim = cluster.workers[0]
    killed = []

    def kill_part_way(label, done, total):
        if label == "Comparing pieces" and done == 2 and not killed:
            killed.append(victim.pid)
            os.kill(victim.pid, 9)

    with progress.watching(kill_part_way):
        assert analyses(scheduler=cluster.scheduler_address) == local
    assert killed


def test_an_unreachable_scheduler_is_named(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("whosehand.cluster._CONNECT_SECONDS", 0.5)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        with pytest.raises(OptionError, match=f"No Dask scheduler answers at {address}"):
            whosehand.attribute(KNOWN, ASKED, scheduler=address)


def sums(depth):
    return sum(parallel.run_tasks(sums, [depth - 1] * 7, "Adding")) if depth else 1


@pytest.mark.parametrize("jobs", [1, 2, 5])
def test_tasks_within_tasks_never_wait_for_ever(jobs):
    with parallel.workers(jobs):
        assert list(parallel.run_tasks(sums, [3, 1, 2], "Adding")) == [343, 7, 49]


def test_tasks_within_a_task_use_a_thread_that_has_fallen_idle():
    both = threading.Barrier(2, timeout=60)

    def meetings(number):
        return sorted(parallel.run_tasks(lambda _: both.wait(), range(number), "Meeting"))

    with parallel.workers(2):
        assert list(parallel.run_tasks(meetings, [2, 0], "Working")) == [[0, 1], []]


def test_the_first_error_within_a_task_reaches_the_caller():
    def numbers(words):
        return list(parallel.run_tasks(int, words, "Reading"))

    with parallel.workers(3), pytest.raises(ValueError, match="first"):
        list(parallel.run_tasks(numbers, [["1", "2"], ["3", "first", "second"]], "Working"))


def test_a_watcher_cancels_the_tasks_still_queued():
    started = []

    def cancel(label, done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), parallel.workers(2), progress.watching(cancel):
        list(parallel.run_tasks(started.append, range(1000), "Working"))
    assert len(started) < 10


def test_blas_has_one_thread_throughout_an_analysis():
    with analysing("explore", {}):
        assert min(found["num_threads"] for found in threadpool_info()) == 1


def test_blas_is_limited_and_freed_whichever_thread_comes_first_or_leaves_last():
    def threads():
        return {found["num_threads"] for found in threadpool_info() if found["user_api"] == "blas"}

    usual, limit = threads(), single_threaded_blas
    with ThreadPoolExecutor(1) as other:
        other.submit(limit.__enter__).result()
        with limit:
            other.submit(limit.__exit__).result()
            assert threads() == {1}
        assert threads() == usual
        with limit:
            assert threads() == {1}
    assert threads() == usual
