"""Katz on a real Dask cluster of two local processes."""

import contextlib
import os
import signal
import socket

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


def test_an_address_with_no_scheduler_is_named(monkeypatch, lexicon):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as unused, pytest.raises(lexspace.ResourceError, match="dask scheduler"):
        unused.bind(("127.0.0.1", 0))
        lexspace.embed(lexicon, scheduler=f"tcp://127.0.0.1:{unused.getsockname()[1]}")
