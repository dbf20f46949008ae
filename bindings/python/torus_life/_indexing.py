"""What ``automaton[rows, cols]`` selects, and reading and writing it."""

import math
import operator
from collections.abc import Iterator
from types import EllipsisType
from typing import NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import naming

Index = SupportsIndex | slice
Key = Index | EllipsisType | tuple[Index | EllipsisType, Index | EllipsisType]

#: The cells that one selection may have, each of which takes a byte.
MAX_CELLS = 1 << 32
#: The scratch memory for a block of a selection. Python answers Ctrl-C between blocks.
BLOCK_BYTES = 1 << 24
#: A cell by its coordinates takes as much history as this many cells of a window, at a bit each.
_BITS_OF_A_POINT = 128
#: A cell that lies far from all others takes about this much in the automaton.
_BYTES_OF_A_TILE = 1 << 10
#: Fewer cells than this do not repay a call of their own.
_MIN_LINE = 256


class Lattice(NamedTuple):
    """The cells where some rows and columns cross. Both ascend, and neither is empty."""

    ys: range
    xs: range

    @property
    def spacing(self) -> int:
        """How many cells of the grid there are for each of these."""
        return math.prod(it.step for it in self if len(it) > 1)

    def blocks(self) -> Iterator[tuple[tuple[slice, slice], "Lattice"]]:
        """Parts that fit `BLOCK_BYTES`, each with its place in an array of the whole."""
        rows, cols = self._block_shape()
        for i in range(0, len(self.ys), rows):
            for j in range(0, len(self.xs), cols):
                down, across = slice(i, i + rows), slice(j, j + cols)
                yield (down, across), Lattice(self.ys[down], self.xs[across])

    def read(self, automaton: _native.Automaton) -> NDArray[np.uint8]:
        """The cells, with anything but 0 for those that are alive."""
        if self.spacing > _BITS_OF_A_POINT:
            return automaton.get_cells(self._points()).reshape(len(self.ys), len(self.xs))
        return self._window(automaton)[:: self.ys.step, :: self.xs.step]

    def write(self, automaton: _native.Automaton, cells: NDArray[np.bool_]) -> None:
        if self.spacing > _BITS_OF_A_POINT:
            points, alive = self._points(), cells.reshape(-1)
            # Births come first, so that nothing has died if there is no room for them.
            automaton.set_cells(points[alive], True)
            automaton.set_cells(points[~alive], False)
            return
        if self.spacing == 1:
            window = np.ascontiguousarray(cells).view(np.uint8)
        else:
            window = self._window(automaton)
            window[:: self.ys.step, :: self.xs.step] = cells
        automaton.write_window(self.xs[0], self.ys[0], window)

    def _block_shape(self) -> tuple[int, int]:
        if self.spacing <= _BITS_OF_A_POINT:
            cells = BLOCK_BYTES // self.spacing
        # Rows or columns that lie far apart may each make a window.
        elif _is_line(self.xs):
            return 1, BLOCK_BYTES // self.xs.step
        elif _is_line(self.ys):
            return BLOCK_BYTES // self.ys.step, 1
        else:
            cells = max(1, BLOCK_BYTES // _BYTES_OF_A_TILE)
        cols = min(len(self.xs), cells)
        return cells // cols, cols

    def _window(self, automaton: _native.Automaton) -> NDArray[np.uint8]:
        window = np.empty([it[-1] - it[0] + 1 for it in self], np.uint8)
        automaton.read_window(self.xs[0], self.ys[0], 0, window)
        return window

    def _points(self) -> NDArray[np.int64]:
        ys, xs = (np.fromiter(it, np.int64) for it in self)
        return np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)


class Selection(NamedTuple):
    """The rows and columns of a key, in its order."""

    ys: range
    xs: range
    #: The shape of the result, which lacks the axes that were given as integers.
    shape: tuple[int, ...]

    def read(self, automaton: _native.Automaton) -> NDArray[np.uint8]:
        """The cells as 0 and 1."""
        cells = np.empty(self.shape, np.uint8)
        for block, part in self._blocks(cells.view(np.bool_)):
            np.not_equal(block.read(automaton), 0, out=part)
        return cells

    def write(self, automaton: _native.Automaton, cells: NDArray[np.bool_]) -> None:
        """Broadcast ``cells`` over the selection, as one undo step."""
        try:
            cells = np.broadcast_to(cells, self.shape)
        except ValueError:
            message = f"cells of shape {cells.shape} do not fit a selection of shape {self.shape}"
            raise ValueError(message) from None
        try:
            automaton.begin_group()
            for block, part in self._blocks(cells):
                block.write(automaton, part)
        finally:
            automaton.end_group()

    def _blocks(self, cells: NDArray[np.bool_]) -> Iterator[tuple[Lattice, NDArray[np.bool_]]]:
        """Each block, with the view of ``cells`` that belongs to it."""
        if cells.size:
            down, across = (slice(None, None, 1 if it.step > 0 else -1) for it in self[:2])
            ascending = cells.reshape(len(self.ys), len(self.xs))[down, across]
            for place, block in Lattice(self.ys[down], self.xs[across]).blocks():
                yield block, ascending[place]


def select(automaton: _native.Automaton, key: Key) -> Selection:
    given = key if isinstance(key, tuple) else (key, ...)
    indices = [slice(None) if isinstance(it, EllipsisType) else it for it in given]
    if len(indices) != 2:
        raise IndexError(f"an automaton has two indices, row and column, not {len(indices)}")
    height, width = automaton.shape()
    # Only a side without end needs the box, which on a board would take a scan.
    box = None if height and width else automaton.bounding_box()
    x, y, cols, rows = box or (0, 0, 0, 0)
    with naming("the row index"):
        ys = _along(indices[0], height, range(y, y + rows))
    with naming("the column index"):
        xs = _along(indices[1], width, range(x, x + cols))
    if max(_count(ys), 1) * max(_count(xs), 1) > MAX_CELLS:
        raise MemoryError(f"{_count(ys)} rows by {_count(xs)} columns are over 2**32 cells")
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


def _is_line(coordinates: range) -> bool:
    """Whether the cells of one row or column are best read and written as a window."""
    return coordinates.step <= _BITS_OF_A_POINT and len(coordinates) >= _MIN_LINE


def _count(coordinates: range) -> int:
    """Its length, which may be too large for `len`."""
    return (coordinates[-1] - coordinates[0]) // coordinates.step + 1 if coordinates else 0
