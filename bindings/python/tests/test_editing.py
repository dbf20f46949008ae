"""Slices and pastes of arrays."""

import os
import signal
import threading
import tracemalloc

import numpy as np
import pytest

from torus_life import Automaton, Orientation, _indexing, load

GLIDER = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]


def soup(*shape):
    return np.random.default_rng(shape).integers(0, 2, shape, np.uint8)


@pytest.mark.parametrize("edges", ["torus", "plane"])
@pytest.mark.parametrize("block_bytes", [1 << 9, _indexing.BLOCK_BYTES])
def test_any_slice_is_numpys_and_one_undo_step(monkeypatch, edges, block_bytes):
    monkeypatch.setattr(_indexing, "BLOCK_BYTES", block_bytes)
    random, cells = np.random.default_rng(1), soup(70, 600)
    automaton = Automaton(cells, edges=edges)
    steps = [1, 1, -1, 2, -3, 11, -13, 129, -200, 10**30]
    for _ in range(60):
        key = tuple(
            slice(*sorted(random.choice(side, 2, False).tolist(), reverse=step < 0), step)
            for side in cells.shape
            for step in [steps[random.integers(len(steps))]]
        )
        np.testing.assert_array_equal(automaton[key], cells[key], strict=True)
        before = cells.copy()
        automaton[key] = cells[key] = random.integers(0, 2, cells[key].shape)
        assert automaton.undo()
        np.testing.assert_array_equal(automaton[0:70, 0:600], before)
        assert automaton.redo()
        np.testing.assert_array_equal(automaton[0:70, 0:600], cells)


@pytest.mark.parametrize("shape", [None, (10**9, 10**9), (None, 10**9)], ids=str)
@pytest.mark.parametrize("step", [1000, -1000, 10**6])
def test_a_slice_does_not_allocate_its_span(shape, step):
    automaton = Automaton(shape=shape, edges="tube" if shape and None in shape else None)
    ends = (5, 5 + 100 * step) if step > 0 else (5 - 100 * step, 5)
    key, cells = (slice(*ends, step),) * 2, soup(100, 100)
    tracemalloc.start()
    automaton[key] = cells
    np.testing.assert_array_equal(automaton[key], cells)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1 << 20
    expected = ends[0] + np.argwhere(cells)[:, ::-1] * step
    assert sorted(automaton.live_cells().tolist()) == sorted(expected.tolist())
    assert (automaton.undo(), automaton.population, automaton.undo()) == (True, 0, False)


@pytest.mark.parametrize("edges", ["torus", "plane"])
def test_large_arrays_keep_the_history(edges):
    cells = soup(2100, 2100)
    automaton = load("glider", edges=edges, shape=cells.shape)
    automaton.advance(4)
    automaton[0:2100, 0:2100] = cells
    automaton.paste(1 - cells)
    assert automaton[0:2100, 0:2100].all()
    assert automaton.undo()
    np.testing.assert_array_equal(automaton[0:2100, 0:2100], cells)
    assert (automaton.undo(), automaton.population, automaton.generation) == (True, 5, 4)
    assert (automaton.undo(), automaton.generation) == (True, 0)


@pytest.mark.parametrize("shape", [None, (30_000, 30_000)], ids=str)
@pytest.mark.parametrize("steps", [(150, 1), (1, 150), (-3000, 7), (-7, 3000)], ids=str)
def test_lines_that_lie_far_apart_keep_the_history(shape, steps):
    automaton = Automaton(shape=shape)
    automaton[1, 1] = 1
    key = tuple(slice(2, 30_000, it) if it > 0 else slice(29_999, 1, it) for it in steps)
    automaton[key] = cells = soup(*automaton[key].shape)
    assert np.array_equal(automaton[key], cells)
    assert automaton.population == cells.sum() + 1
    assert (automaton.undo(), automaton.population) == (True, 1)
    assert (automaton.undo(), automaton.population) == (True, 0)


def test_an_assignment_that_ctrl_c_stops_can_be_undone(monkeypatch):
    monkeypatch.setattr(_indexing, "BLOCK_BYTES", 100)
    plane = load("glider")
    # A shell starts a background job with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        plane[0:60_000, 0:60_000] = 1
    plane.clear()
    assert (plane.undo(), plane.population > 100) == (True, True)
    assert (plane.undo(), plane) == (True, load("glider"))


@pytest.mark.parametrize("orientation", Orientation)
def test_a_pasted_array_keeps_its_margin(orientation):
    cells = np.pad(GLIDER, ((1, 2), (3, 0)))[:, :-1]
    turned = np.asarray(Automaton(cells).turned(orientation))
    plane, torus = Automaton(), Automaton(shape=turned.shape)
    plane[-7, 10] = 1
    plane.paste(cells, 10, -7, orientation)
    assert plane == Automaton(turned, edges="plane").moved(10, -7) | Automaton.from_cells(
        [(10, -7)]
    )
    torus.paste(cells.tolist(), 2, 3, orientation)
    np.testing.assert_array_equal(torus, np.roll(turned, (3, 2), (0, 1)))


def test_a_pattern_can_be_assigned():
    for glider in load("glider"), "bo$2bo$3o!":
        board = Automaton(np.ones((3, 3)))
        board[:, :] = glider
        assert board[:, :].tolist() == GLIDER


def test_what_an_array_would_lose_is_refused():
    masked, board = np.ma.masked_equal(GLIDER, 1), Automaton(shape=(3, 3))
    for call in Automaton, board.paste, board.find, lambda it: board.__setitem__(..., it):
        with pytest.raises(TypeError, match="mask"):
            call(masked)
    with pytest.raises(TypeError, match="rule and grid"):
        Automaton(board)
    assert not board.undo()
