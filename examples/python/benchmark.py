"""Print how many times as fast as the nine-rotations formula the library takes one step."""

import timeit
from collections.abc import Callable

import numpy as np

import life
import rotations


def seconds(call: Callable[[], object]) -> float:
    """The best of five timings of one call."""
    timer = timeit.Timer(call)
    count, _ = timer.autorange()
    return min(timer.repeat(5, count)) / count


def compare(side: int) -> None:
    """Print the table's row for a square soup."""
    alive = np.random.default_rng(1).random((side, side)) < 0.5
    if not np.array_equal(life.next_generation(alive), rotations.next_generation(alive)):
        raise SystemExit(f"the answers differ at {side} x {side}")
    cells = alive.astype(np.uint8)
    formula = seconds(lambda: rotations.next_generation(alive))
    pure = formula / seconds(lambda: life.next_generation(alive))
    in_place = formula / seconds(lambda: life.step(cells))
    print(f"{side:>5} {formula * 1e6:>11.0f} us {pure:>15.1f}x {in_place:>7.1f}x")


if __name__ == "__main__":
    print(" side     numpy.roll  next_generation     step")
    for side in (64, 256, 1024, 4096):
        compare(side)
