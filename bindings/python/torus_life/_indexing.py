"""What ``automaton[rows, cols]`` selects."""

import operator
from types import EllipsisType
from typing import NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _native

Index = SupportsIndex | slice
Key = Index | EllipsisType | tuple[Index | EllipsisType, Index | EllipsisType]

#: The cells that one selection may span, each of which takes a byte.
MAX_CELLS = 1 << 32


class Selection(NamedTuple):
    ys: range
    xs: range
    #: The shape of the result, which lacks the axes that were given as integers.
    shape: tuple[int, ...]

    def read(self, automaton: _native.Automaton) -> NDArray[np.uint8]:
        """The cells as 0 and 1, with both axes."""
        ys, xs = self.ys, self.xs
        if not ys or not xs:
            return np.zeros((len(ys), len(xs)), np.uint8)
        top, left = min(ys[0], ys[-1]), min(xs[0], xs[-1])
        cells = np.empty((_span(ys), _span(xs)), np.uint8)
        automaton.read_window(left, top, 0, cells)
        cells &= 1
        return cells[:: ys.step, :: xs.step]

    def points(self, chosen: NDArray[np.bool_]) -> NDArray[np.int64]:
        """The x and y of the chosen cells, a row for each."""
        rows, cols = (each.astype(np.int64) for each in np.nonzero(chosen))
        xs, ys = self.xs.start + cols * self.xs.step, self.ys.start + rows * self.ys.step
        return np.stack([xs, ys], axis=1)


def select(automaton: _native.Automaton, key: Key) -> Selection:
    given = key if isinstance(key, tuple) else (key, ...)
    indices = [slice(None) if isinstance(it, EllipsisType) else it for it in given]
    if len(indices) != 2:
        raise IndexError(f"an automaton has two indices, row and column, not {len(indices)}")
    height, width = automaton.shape()
    # Only a side without end needs the box, which on a board would take a scan.
    box = None if height and width else automaton.bounding_box()
    x, y, cols, rows = box or (0, 0, 0, 0)
    ys = _along(indices[0], height, range(y, y + rows))
    xs = _along(indices[1], width, range(x, x + cols))
    if max(_span(ys), 1) * max(_span(xs), 1) > MAX_CELLS:
        raise MemoryError(f"{_span(ys)} rows by {_span(xs)} columns are over 2**32 cells")
    kept = (len(it) for it, index in zip((ys, xs), indices, strict=True) if type(index) is slice)
    return Selection(ys, xs, tuple(kept))


def coordinate(index: SupportsIndex, length: int | None) -> int:
    """Along a side that has an end, a negative index counts from that end."""
    at = operator.index(index)
    if length is not None and not -length <= at < length:
        raise IndexError(f"index {at} is outside a side of {length} cells")
    return at if length is None else at % length


def _along(index: Index, length: int | None, occupied: range) -> range:
    if not isinstance(index, slice):
        at = coordinate(index, length)
        return range(at, at + 1)
    if length is not None:
        return range(length)[index]
    step = 1 if index.step is None else index.step
    start, stop = occupied.start, occupied.stop
    if step < 0:
        start, stop = stop - 1, start - 1
    return range(
        start if index.start is None else index.start,
        stop if index.stop is None else index.stop,
        step,
    )


def _span(coordinates: range) -> int:
    return abs(coordinates[-1] - coordinates[0]) + 1 if coordinates else 0
