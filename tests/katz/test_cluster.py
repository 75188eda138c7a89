"""Katz on a real Dask cluster of two local processes."""

import asyncio
import contextlib
import os
import signal
import socket
import time

import numpy as np
import pytest
from graphs import lexicon_of, random_pairs

import lexspace
from lexspace.methods.katz import blocks
from lexspace.runtime import cluster

distributed = pytest.importorskip("distributed", reason="needs the cluster extra")
OPTIONS = {"dim": 16, "anchors": "all", "exact": False}


@pytest.fixture(scope="module")
def client():
    settings = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with distributed.LocalCluster(n_workers=2, **settings) as local, local.get_client() as client:
        yield client


@pytest.fixture(scope="module")
def lexicon():
    return lexicon_of(random_pairs(5000, 3, groups=10))


@pytest.mark.parametrize("options", [OPTIONS, {"dim": 8, "anchors": 100, "exact": True}])
def test_a_cluster_gives_the_vectors_of_one_machine(client, lexicon, options):
    remote = lexspace.embed(lexicon, scheduler=client.scheduler.address, **options)
    assert np.array_equal(remote.matrix, lexspace.embed(lexicon, **options).matrix)


def test_a_worker_killed_midway_changes_nothing(client, lexicon, monkeypatch):
    expected = lexspace.embed(lexicon, **OPTIONS)
    alive = list(client.run(os.getpid).values())

    @contextlib.contextmanager
    def kill_after_the_first_block(label, total):
        yield lambda done: len(alive) == 2 and os.kill(alive.pop(), signal.SIGKILL)

    monkeypatch.setattr(blocks, "track", kill_after_the_first_block)
    remote = lexspace.embed(lexicon, scheduler=client.scheduler.address, **OPTIONS)
    assert len(alive) == 1
    assert np.array_equal(remote.matrix, expected.matrix)


@pytest.mark.parametrize(("part", "message"), [("scheduler", "stopped"), ("worker", "no worker")])
def test_losing_the_scheduler_or_the_last_worker_gives_a_message(monkeypatch, part, message):
    monkeypatch.setattr(cluster, "WORKER_SECONDS", 0.5 if part == "worker" else 60)
    here = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}

    async def run():
        async with distributed.Scheduler(**here) as scheduler:
            worker = await distributed.Worker(scheduler.address, nthreads=1, **here)
            results = cluster.map_tasks(time.sleep, [0.1] * 200, scheduler=scheduler.address)
            await asyncio.to_thread(next, results)
            await worker.close()
            if part == "scheduler":
                await scheduler.close()
            await asyncio.to_thread(list, results)

    with pytest.raises(lexspace.ResourceError, match=message):
        asyncio.run(run())


def test_an_error_in_a_task_is_raised_as_it_is(client):
    with pytest.raises(ValueError, match="invalid literal"):
        list(cluster.map_tasks(int, ["x"], scheduler=client.scheduler.address))


def test_an_address_with_no_scheduler_is_named(monkeypatch, lexicon):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as unused, pytest.raises(lexspace.ResourceError, match="dask scheduler"):
        unused.bind(("127.0.0.1", 0))
        lexspace.embed(lexicon, scheduler=f"tcp://127.0.0.1:{unused.getsockname()[1]}")
