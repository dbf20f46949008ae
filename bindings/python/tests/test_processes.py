"""Signals, threads, other processes and Dask."""

import multiprocessing
import os
import signal
import threading

import dask.array as da
import numpy as np
import pytest
from distributed import Client, LocalCluster, WorkerPlugin

import torus_life
import torus_life.dask

SOUP = np.random.default_rng(5).random((90, 70)) < 0.4
FOR_EVER = 10**15


@pytest.mark.parametrize(
    "endless",
    [
        lambda: torus_life.step(SOUP, FOR_EVER),
        lambda: torus_life.step(SOUP.reshape(10, 9, 70), [FOR_EVER] * 10),
        lambda: torus_life.step(np.ones((2, 1, 1)), FOR_EVER),
        lambda: torus_life.measure(SOUP, FOR_EVER, FOR_EVER),
        lambda: torus_life.settle(SOUP, FOR_EVER, rule="B2/S"),
        lambda: torus_life.settle([SOUP] * 512, FOR_EVER, rule="B2/S"),
        lambda: torus_life.Automaton(SOUP, rule="B2/S").advance(FOR_EVER),
        lambda: torus_life.Automaton(SOUP, rule="B2/S").run_until_stable(FOR_EVER),
        lambda: torus_life.search(FOR_EVER, "test"),
    ],
)
def test_a_long_call_lets_another_thread_send_ctrl_c(endless):
    # A shell starts a background job with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        endless()


def advanced(automaton):
    automaton.advance(9)
    return automaton


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_automata_cross_to_other_processes(method):
    automaton = torus_life.Automaton(SOUP)
    with multiprocessing.get_context(method).Pool(1) as pool:
        result = pool.apply(advanced, (automaton,))
    np.testing.assert_array_equal(result, torus_life.step(SOUP, 9))


@pytest.mark.parametrize("edges", ["torus", "dead"])
@pytest.mark.parametrize("chunks", [(1, 44, 23), (2, 90, 70), (1, 7, 70)])
def test_any_chunks_give_the_whole_arrays_result(edges, chunks):
    boards = np.stack([SOUP, ~SOUP]).astype(np.float32)
    lazy = torus_life.dask.step(da.from_array(boards, chunks), 21, edges=edges, per_round=8)
    wanted = torus_life.step(boards, 21, edges=edges)
    np.testing.assert_array_equal(lazy.compute(scheduler="sync"), wanted, strict=True)


@pytest.mark.parametrize("options", [{}, {"edges": "klein"}, {"rule": "HighLife:P10,9"}])
def test_a_chunk_of_whole_boards_is_one_task(options):
    boards = SOUP.reshape(70, 9, 10)
    chunked = da.from_array(boards, (20, -1, -1))
    lazy = torus_life.dask.step(chunked, 500, **options)
    assert len(lazy.dask) - len(chunked.dask) == 4
    wanted = torus_life.step(boards, 500, **options)
    np.testing.assert_array_equal(lazy.compute(scheduler="sync"), wanted, strict=True)


def test_dask_refuses_what_step_does():
    for cells in [torus_life.Automaton(SOUP), np.ma.array(SOUP, mask=SOUP)]:
        with pytest.raises(TypeError):
            torus_life.dask.step(cells)
    with pytest.raises(ValueError, match="torus, dead"):
        torus_life.dask.step(da.from_array(SOUP), edges="round")
    with pytest.raises(ValueError, match="several chunks"):
        torus_life.dask.step(da.from_array(SOUP, 50), edges="klein")


class KilledMidway(WorkerPlugin):
    """The first worker to finish three tasks dies, with the results that it holds."""

    def __init__(self, marker):
        self.marker, self.finished = marker, 0

    def transition(self, key, start, finish, **_):
        self.finished += (start, finish) == ("executing", "memory")
        if self.finished == 3:
            try:
                self.marker.mkdir()
            except FileExistsError:
                return
            os.kill(os.getpid(), signal.SIGKILL)


def test_a_cluster_survives_the_death_of_a_worker(tmp_path):
    array = torus_life.dask.step(da.from_array(SOUP, (30, 35)), 25, per_round=10)
    totals = torus_life.dask.search(40, "test", first=3, per_task=6)
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(host="127.0.0.1", **options) as cluster, Client(cluster) as client:
        client.register_plugin(KilledMidway(tmp_path / "array"), name="killer")
        np.testing.assert_array_equal(array.compute(), torus_life.step(SOUP, 25))
        client.wait_for_workers(2)
        client.register_plugin(KilledMidway(tmp_path / "search"), name="killer")
        assert totals.compute() == torus_life.search(40, "test", first=3)
    assert sorted(marker.name for marker in tmp_path.iterdir()) == ["array", "search"]
