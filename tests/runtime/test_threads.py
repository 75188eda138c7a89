"""BLAS gets its threads back, however a call ends."""

import os
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import numpy  # noqa: F401
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from lexspace.runtime import threads
from lexspace.runtime.threads import limit_threads, map_threads, single_threaded_blas


def blas_threads(*_):
    return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}


@pytest.fixture(autouse=True)
def three_threads(monkeypatch):
    monkeypatch.setattr(threads, "thread_count", lambda: 2)
    with threadpool_limits(3, "blas"):
        yield


@pytest.mark.parametrize("limit", [single_threaded_blas, lambda: limit_threads(1)])
def test_calls_that_overlap_keep_the_limit_until_the_last_ends(limit):
    entered, first_left = Event(), Event()

    def second():
        with limit():
            entered.set()
            first_left.wait()
            return blas_threads()

    with ThreadPoolExecutor(1) as pool:
        with limit():
            inside = pool.submit(second)
            entered.wait()
        first_left.set()
    assert (inside.result(), blas_threads()) == ({1}, {3})


def test_an_inner_limit_gives_way_to_the_outer_one():
    with limit_threads(2):
        with single_threaded_blas():
            assert blas_threads() == {1}
        assert blas_threads() == {2}


def test_a_generator_that_is_never_finished_holds_no_limit():
    results = map_threads(blas_threads, range(2))
    assert [next(results), next(results)] == [{1}, {1}]
    assert blas_threads() == {3}


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
def test_a_child_forked_during_a_call_has_no_limit():
    with single_threaded_blas():
        if not (child := os.fork()):
            os._exit(max(blas_threads()))
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 3
