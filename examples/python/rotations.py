"""The nine-rotations formula: Life in NumPy alone, to check and time the library against."""

import numpy as np
from numpy.typing import NDArray


def next_generation(alive: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Add up the nine rotations of the torus. A cell lives on a total of 3, and survives on 4."""
    cells = alive.view(np.uint8)
    total = sum(np.roll(cells, (dy, dx), (0, 1)) for dy in (-1, 0, 1) for dx in (-1, 0, 1))
    return np.asarray((total == 3) | (alive & (total == 4)))
