"""An automaton's arguments as the native module takes them. Each error names its argument."""

import os
from collections.abc import Iterable
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import check_plain, count_of, integer_of, naming, to_array, to_bools
from ._results import Orientation

Shape = tuple[int | None, int | None]
OpenOptions = tuple[str | None, str | None, tuple[int, int] | None, dict[str, str]]


def text_of(text: object, what: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"{what} must be a string, not {type(text).__name__}")
    return text


def path_of(path: str | os.PathLike[str], what: str) -> str:
    with naming(what):
        return os.fsdecode(path)


def offset_of(number: SupportsIndex, what: str) -> int:
    """An integer that fits the library's 64 bits with a sign."""
    offset = integer_of(number, what)
    if not -(1 << 63) <= offset < 1 << 63:
        raise OverflowError(f"{what} must be from -2**63 to 2**63 - 1")
    return offset


def cells_of(
    cells: ArrayLike, orientation: Orientation = Orientation.IDENTITY
) -> NDArray[np.uint8]:
    """Two dimensions of 0 and 1, turned, and C-contiguous."""
    array = to_array(cells)
    if array.ndim != 2:
        raise ValueError(f"cells must have two dimensions, not {array.ndim}")
    turned = {
        Orientation.IDENTITY: array,
        Orientation.ROTATE_90: array.T[:, ::-1],
        Orientation.ROTATE_180: array[::-1, ::-1],
        Orientation.ROTATE_270: array.T[::-1],
        Orientation.MIRROR_X: array[:, ::-1],
        Orientation.MIRROR_Y: array[::-1],
        Orientation.TRANSPOSE: array.T,
        Orientation.ANTI_TRANSPOSE: array.T[::-1, ::-1],
    }
    return to_bools(turned[orientation]).view(np.uint8)


def points_of(cells: Iterable[Any]) -> NDArray[np.int64]:
    """A C-contiguous row of x and y for each cell."""
    check_plain(cells)
    with naming("cells"):
        points = np.asarray(cells if isinstance(cells, np.ndarray) else list(cells))
    if points.shape in ((0,), (0, 2)):
        return np.empty((0, 2), np.int64)
    if points.ndim != 2 or points.shape[1] != 2:
        raise ValueError(f"cells must be pairs of x and y, not of shape {points.shape}")
    if points.dtype.kind not in "iu":
        raise TypeError(f"cells must be integers of at most 64 bits, not {points.dtype}")
    offset_of(points.max(), "cells")
    return np.require(points, np.int64, ["C", "A"])


def open_options(
    rule: str | None, edges: str | None, shape: Shape | None, reading: dict[str, str]
) -> OpenOptions:
    rule = None if rule is None else text_of(rule, "rule")
    edges = None if edges is None else text_of(edges, "edges")
    if shape is None:
        return rule, edges, None, reading
    with naming("shape"):
        rows, cols = (0 if side is None else count_of(side, "a side") for side in shape)
    return rule, edges, (rows, cols), reading


def read_options(
    input_format: str | None,
    alive: str | int | None,
    origin: str | tuple[int, int] | None,
    size_line: bool | None,
    row_first: bool | None,
    from_golly: bool | None,
) -> dict[str, str]:
    words = {True: "yes", False: "no", None: None}
    options = {
        "input-format": input_format,
        "alive": alive,
        "origin": ",".join(map(str, origin)) if isinstance(origin, tuple) else origin,
        "size-line": words.get(size_line, size_line),
        "row-first": words.get(row_first, row_first),
        "from-golly": words.get(from_golly, from_golly),
    }
    return {name: str(value) for name, value in options.items() if value is not None}
