"""Print the time of `step` beside a NumPy formula, and of `measure` and `settle` beside `step`."""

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


def compare_with_step(boards: int, rows: int, cols: int) -> None:
    # Soups differ greatly in lifespan, so a small batch is timed as the mean of many calls.
    calls = max(1, 100 // boards)
    batches = np.random.default_rng(1).random((calls, boards, rows, cols)) < 0.4
    fates = [torus_life.settle(cells) for cells in batches]
    needed = [round(np.mean(fate.start + fate.period)) for fate in fates]
    jobs = list(zip(batches, needed, strict=True))

    def mean_seconds(call: Callable[[NDArray[np.bool_], int], object]) -> float:
        return seconds(lambda: [call(*job) for job in jobs]) / calls

    times = [
        mean_seconds(lambda cells, _: torus_life.measure(cells, 1000, every=10)),
        mean_seconds(lambda cells, _: torus_life.step(cells, 1000)),
        mean_seconds(lambda cells, _: torus_life.settle(cells)),
        mean_seconds(torus_life.step),
    ]
    print(f"{f'{boards} of {cols}x{rows}':>18}", *(f"{time * 1e6:>11.1f}" for time in times))


if __name__ == "__main__":
    print("             shape generations   NumPy, us   step, us  ratio")
    compare((8, 8), 1)
    compare((25, 25), 1)
    compare((1024, 1024), 1)
    compare((1024, 1024), 100)
    compare((100_000, 25, 25), 5)
    print("\n            boards measure, us    step, us  settle, us    step, us")
    compare_with_step(1, 25, 75)
    compare_with_step(1, 256, 256)
    compare_with_step(10, 25, 25)
    compare_with_step(10_000, 8, 8)
    compare_with_step(10_000, 25, 25)
    compare_with_step(1000, 64, 64)
