"""Print the speed of `torus_life.step` beside NumPy's separable formula, and what a call costs."""

import timeit
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

import torus_life


def with_numpy(cells: NDArray[np.uint8], generations: int) -> NDArray[np.uint8]:
    for _ in range(generations):
        across = cells + np.roll(cells, 1, -1) + np.roll(cells, -1, -1)
        total = across + np.roll(across, 1, -2) + np.roll(across, -1, -2)
        cells = ((total == 3) | ((total == 4) & cells.view(np.bool_))).view(np.uint8)
    return cells


def seconds(call: Callable[[], object]) -> float:
    """The best of five timings of one call."""
    timer = timeit.Timer(call)
    count, _ = timer.autorange()
    return min(timer.repeat(5, count)) / count


def compare(shape: tuple[int, ...], generations: int) -> None:
    cells = np.random.default_rng(1).integers(0, 2, shape, np.uint8)
    if not np.array_equal(torus_life.step(cells, generations), with_numpy(cells, generations)):
        raise SystemExit(f"the answers differ for {shape}")
    theirs = seconds(lambda: with_numpy(cells, generations))
    ours = seconds(lambda: torus_life.step(cells, generations))
    print(f"{shape!s:>18} {generations:>11} {theirs * 1e6:>11.1f} {ours * 1e6:>10.2f}", end="")
    print(f" {theirs / ours:>6.1f}")


if __name__ == "__main__":
    print("             shape generations   NumPy, us   step, us  ratio")
    compare((8, 8), 1)
    compare((25, 25), 1)
    compare((1024, 1024), 1)
    compare((1024, 1024), 100)
    compare((100_000, 25, 25), 5)
