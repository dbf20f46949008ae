import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

import torus_life


def expected(cells, generations=1, edges="torus"):
    """Life by adding up nine shifted copies."""
    alive = np.asarray(cells) != 0
    rows, cols = alive.shape[-2:]
    margins = [(0, 0)] * (alive.ndim - 2) + [(1, 1)] * 2
    for _ in range(generations if alive.size else 0):
        padded = np.pad(alive, margins, "wrap" if edges == "torus" else "constant").astype(int)
        total = sum(padded[..., y : y + rows, x : x + cols] for y in range(3) for x in range(3))
        alive = (total == 3) | (alive & (total == 4))
    return alive


def soup(*shape):
    return (np.random.default_rng(7).random(shape) < 0.4).astype(np.uint8)


DTYPES = st.sampled_from(["?", "u1", "i1", "i2", ">u4", "i8", "f2", "f4", "f8"])
SHAPES = arrays.array_shapes(min_dims=2, max_dims=4, min_side=0, max_side=7)
LAYOUTS = st.sampled_from(
    [
        lambda cells: cells,
        np.asfortranarray,
        lambda cells: cells[..., ::-1, :],
        lambda cells: cells.repeat(2, -1)[..., ::2],
    ]
)


@given(
    arrays.arrays(DTYPES, SHAPES), LAYOUTS, st.integers(0, 4), st.sampled_from(["torus", "dead"])
)
def test_any_array_keeps_its_shape_and_dtype(cells, lay_out, generations, edges):
    cells = lay_out(cells)
    before, wanted = cells.tobytes(), expected(cells, generations, edges).astype(cells.dtype)
    result = torus_life.step(cells, generations, edges=edges)
    assert result.dtype == cells.dtype
    assert np.ascontiguousarray(result).tobytes() == wanted.tobytes()
    assert cells.tobytes() == before

    assert torus_life.step(cells, generations, edges=edges, out=cells) is cells
    np.testing.assert_array_equal(cells, wanted, strict=True)


def test_out_may_overlap_the_cells_or_be_of_another_type():
    boards = soup(5, 9, 11)
    wanted = expected(boards[:4])
    floats = torus_life.step(boards[:4], out=np.empty((4, 9, 11)))
    torus_life.step(boards[:4], out=boards[1:])
    np.testing.assert_array_equal(boards[1:], wanted)
    np.testing.assert_array_equal(floats, wanted)


@pytest.mark.parametrize("shape", [(3, 2, 8, 5), (1100, 25, 25), (3, 130, 140)])
def test_each_board_may_have_a_count_of_its_own(shape):
    boards = soup(*shape)
    counts = np.random.default_rng(1).integers(0, 4, shape[:-2])
    wanted = np.choose(counts[..., None, None], [expected(boards, n) for n in range(4)])
    np.testing.assert_array_equal(torus_life.step(boards, counts), wanted)
    np.testing.assert_array_equal(torus_life.step(boards, 3), expected(boards, 3))


def test_other_rules_and_edges():
    cells = np.zeros((2, 6, 8), bool)
    cells[:, :3, 0] = True
    turned = torus_life.step(cells, edges="klein")
    assert np.argwhere(turned[1]).tolist() == [[1, 0], [1, 1], [4, 7]]
    np.testing.assert_array_equal(torus_life.step(cells, rule="Life:K8,6*"), turned)
    np.testing.assert_array_equal(torus_life.step(cells, rule="MAPAP8A/w"), np.roll(cells, 1, -1))


def test_a_trajectory_has_every_generation():
    boards = soup(2, 6, 7).astype(np.float32)
    frames = torus_life.trajectory(boards, 3, edges="dead")
    assert frames.dtype == np.float32
    np.testing.assert_array_equal(frames, [expected(boards, n, "dead") for n in range(4)])
    np.testing.assert_array_equal(torus_life.trajectory(boards, 3, 2, edges="dead"), frames[::2])


@given(
    arrays.arrays(DTYPES, SHAPES),
    LAYOUTS,
    st.integers(0, 6),
    st.integers(1, 3),
    st.sampled_from(["torus", "dead"]),
)
def test_any_array_is_measured(cells, lay_out, generations, every, edges):
    cells = lay_out(cells)
    before = cells.tobytes()
    now = np.array([expected(cells, n, edges) for n in range(generations + 1)])
    earlier = np.concatenate([now[:1], now[:-1]])
    counts = torus_life.measure(cells, generations, every=every, edges=edges)
    found = (counts.population, counts.births, counts.deaths)
    for ours, wanted in zip(found, (now, now & ~earlier, earlier & ~now), strict=True):
        np.testing.assert_array_equal(ours, wanted[::every].sum((-2, -1), np.int64), strict=True)
    assert cells.tobytes() == before


@given(arrays.arrays(DTYPES, SHAPES), LAYOUTS, st.integers(0, 20))
def test_any_array_is_settled(cells, lay_out, limit):
    cells = lay_out(cells)
    before, settled = cells.tobytes(), torus_life.settle(cells, limit=limit)
    assert settled.start.shape == settled.period.shape == cells.shape[:-2]
    assert settled.cells.dtype == cells.dtype
    for index in np.ndindex(cells.shape[:-2]):
        board, seen = cells[index] != 0, []
        while len(seen) < limit and board.tobytes() not in seen:
            seen.append(board.tobytes())
            board = expected(board)
        start = seen.index(board.tobytes()) if board.tobytes() in seen else -1
        assert settled.start[index] == start
        assert settled.period[index] == (0 if start < 0 else len(seen) - start)
        np.testing.assert_array_equal(settled.cells[index], board)
    assert cells.tobytes() == before


@pytest.mark.parametrize("edges", ["torus", "dead", "klein", "cross", "sphere"])
@pytest.mark.parametrize("rule", ["Life", "B0123478/S34678", "B013/S2", "B3/S2-i34q"])
def test_measure_and_settle_take_any_rule_and_edges(rule, edges):
    boards, options = soup(60, 8, 8), {"rule": rule, "edges": edges}
    frames = torus_life.trajectory(boards, 150, **options)
    population = torus_life.measure(boards, 150, 7, **options).population
    np.testing.assert_array_equal(population, frames[::7].sum((-2, -1)))
    for index, (start, period, cells) in enumerate(
        zip(*torus_life.settle(boards, 150, **options), strict=True)
    ):
        cycle = torus_life.Automaton(boards[index], **options).run_until_stable(150)
        assert (start, period) == ((cycle.start, cycle.period) if cycle else (-1, 0))
        np.testing.assert_array_equal(cells, frames[start, index])


@pytest.mark.parametrize(("shape", "edges"), [((3, 130, 130), "dead"), ((2, 3, 9, 7), "klein")])
def test_boards_that_go_one_by_one_are_measured_in_their_places(shape, edges):
    boards = soup(*shape) != 0
    now = torus_life.trajectory(boards, 10, edges=edges)
    before = np.concatenate([now[:1], now[:-1]])
    expected = [it[::3].sum((-2, -1)) for it in (now, now & ~before, before & ~now)]
    np.testing.assert_array_equal(torus_life.measure(boards, 10, 3, edges=edges), expected)


@pytest.mark.parametrize("name", ["step", "trajectory", "measure", "settle"])
def test_a_rule_grid_or_mask_is_never_ignored(name):
    call, gun, cells = getattr(torus_life, name), torus_life.load("gosper-gun"), soup(4, 5)
    masked = np.ma.array(cells, mask=cells)
    for refused, advice in [(gun, "advance"), (masked, "filled")]:
        for argument in [refused, [refused], [(np.asarray(refused), refused)]]:
            with pytest.raises(TypeError, match=advice):
                call(argument, 3)
    np.testing.assert_equal(call(np.ma.array(cells), 3), call(cells, 3))


@pytest.mark.parametrize("call", [torus_life.trajectory, torus_life.measure])
@pytest.mark.parametrize("every", [0, -1])
def test_every_is_at_least_one(call, every):
    with pytest.raises(ValueError, match="every must be at least 1"):
        call(soup(4, 5), 3, every)


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"cells": [1, 0]}, ValueError, "two dimensions"),
        ({"cells": [["a"]]}, TypeError, "bool, integer or float"),
        ({"generations": -1}, ValueError, "negative"),
        ({"generations": 2**64}, OverflowError, "2..64"),
        ({"generations": 1.5}, TypeError, "integers"),
        ({"generations": [1, 2, 3]}, ValueError, "shape"),
        ({"generations": [1, -2]}, ValueError, "negative"),
        ({"rule": "345/2/4"}, ValueError, "Generations"),
        ({"rule": "Life:T9,9"}, ValueError, "9x9 torus"),
        ({"edges": "round"}, ValueError, "torus, dead"),
        ({"edges": "tube"}, ValueError, "Automaton"),
        ({"out": np.ma.masked_all((2, 4, 5))}, TypeError, "mask"),
        ({"generations": np.ma.masked_all(2, int)}, TypeError, "mask"),
        ({"out": np.zeros((4, 5))}, ValueError, "shape"),
        ({"out": np.broadcast_to(0, (2, 4, 5))}, ValueError, "read-only"),
    ],
)
def test_a_bad_argument_is_named(arguments, error, cause):
    with pytest.raises(error, match=cause):
        torus_life.step(**{"cells": soup(2, 4, 5), **arguments})
