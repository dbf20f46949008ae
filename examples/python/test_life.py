"""The module against the nine-rotations formula: pytest examples/python"""

from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray

import life
import rotations

# Tori on which a cell is its own neighbour, and oblongs, which show swapped sides.
SHAPES = [(1, 1), (1, 3), (2, 2), (7, 1), (25, 75), (75, 25), (64, 64), (130, 257), (0, 4)]


def soup(shape: tuple[int, int]) -> NDArray[np.bool_]:
    return np.random.default_rng(shape).random(shape) < 0.4


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("generations", [1, 2, 50])
def test_step_follows_the_formula_in_place(shape: tuple[int, int], generations: int) -> None:
    alive = soup(shape)
    cells = alive * np.random.default_rng(1).integers(1, 256, shape, np.uint8)
    life.step(cells, generations)
    for _ in range(generations):
        alive = rotations.next_generation(alive)
    assert np.array_equal(cells, alive * 255)


@pytest.mark.parametrize("shape", SHAPES)
def test_next_generation_is_pure_for_any_layout(shape: tuple[int, int]) -> None:
    alive = soup(shape)
    alive.flags.writeable = False
    for view in (alive, alive.T, alive[::-1, ::2]):
        result = life.next_generation(view)
        assert result.dtype == np.bool_
        assert result.shape == view.shape
        assert result.tobytes() == rotations.next_generation(view).tobytes()
    assert np.array_equal(alive, soup(shape))


def test_a_band_of_rows_is_a_torus_of_its_own() -> None:
    cells = np.ones((5, 4), np.uint8)
    life.step(cells[1:4])
    assert cells.tolist() == [[1] * 4, [0] * 4, [0] * 4, [0] * 4, [1] * 4]


@pytest.mark.parametrize(
    ("cells", "error", "cause"),
    [
        ([[1, 1], [1, 1]], TypeError, "not list"),
        (np.ones((4, 4), np.int8), TypeError, "not of int8"),
        (np.ones((4, 4), np.bool_), TypeError, "not of bool"),
        (np.ones((4, 4)), TypeError, "not of float64"),
        (np.ones(4, np.uint8), ValueError, "dimensions, not 1"),
        (np.ones((4, 4, 3), np.uint8), ValueError, "dimensions, not 3"),
        (np.ones((4, 4), np.uint8, order="F"), ValueError, "contiguous"),
        (np.ones((4, 4), np.uint8)[:, :2], ValueError, "contiguous"),
        (np.ones((4, 4), np.uint8)[::-1], ValueError, "contiguous"),
        (np.frombuffer(b"\1" * 4, np.uint8).reshape(2, 2), ValueError, "read-only"),
        (np.ones((0, 2**32), np.uint8), ValueError, "each side"),
    ],
)
def test_step_refuses_a_wrong_array(cells: Any, error: type[Exception], cause: str) -> None:
    with pytest.raises(error, match=cause):
        life.step(cells)
    assert np.all(np.equal(cells, 1))


@pytest.mark.parametrize(
    ("generations", "error"), [(-1, ValueError), (2**64, ValueError), (1.5, TypeError)]
)
def test_step_refuses_a_wrong_count(generations: Any, error: type[Exception]) -> None:
    with pytest.raises(error):
        life.step(np.ones((2, 2), np.uint8), generations)


@pytest.mark.parametrize(
    ("alive", "error"), [(np.ones((2, 2), np.uint8), TypeError), (np.ones(2, np.bool_), ValueError)]
)
def test_next_generation_refuses_a_wrong_array(alive: Any, error: type[Exception]) -> None:
    with pytest.raises(error, match="expected"):
        life.next_generation(alive)
