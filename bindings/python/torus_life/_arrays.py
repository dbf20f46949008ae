"""Stepping the caller's arrays."""

import operator
from itertools import pairwise
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native

_BYTE = np.dtype(np.uint8)


def step(
    cells: ArrayLike,
    generations: ArrayLike = 1,
    *,
    rule: str = "B3/S23",
    edges: str = "torus",
    out: NDArray[Any] | None = None,
) -> NDArray[Any]:
    """Advance a board, or many boards at once.

    It releases the GIL and works in the arrays' own memory. Until it returns, no other thread may
    write to ``cells`` or ``generations``, or use ``out``.

    Args:
        cells: Anything of shape ``(..., rows, cols)`` and of bool, integer or float, in any
            layout. Whatever is not 0 is alive.
        generations: One count for all boards, or an array of shape ``(...)`` with one for each.
        rule: Such as ``"B36/S23"``, ``"HighLife"`` or ``"B3/S2-i34q"``. It may end in a grid of
            the boards' size, as ``"Life:T80+5,60"`` does.
        edges: ``"torus"``, ``"dead"``, ``"klein"``, ``"cross"`` or ``"sphere"``.
        out: Where to write the result. It may be ``cells`` itself. After Ctrl-C, some of its
            boards may have been advanced and others not.

    Returns:
        ``out``, or a new array of the same shape and dtype. It holds 0 and 1.
    """
    array = cells if type(cells) is np.ndarray else np.asarray(cells)
    is_plain = type(generations) is int and 0 <= generations < 1 << 64
    counts: Any = generations if is_plain else _counts(generations, array.shape[:-2])
    if out is not None:
        _check_out(out, array)

    if _is_bytes(array):
        if out is None:
            out = np.empty(array.shape, array.dtype)
        elif out is array:
            _native.advance(None, _as_bytes(out), counts, rule, edges)
            return out
        elif not _is_bytes(out) or np.may_share_memory(array, out):
            out[...] = step(array, counts if is_plain else generations, rule=rule, edges=edges)
            return out
        _native.advance(_as_bytes(array), _as_bytes(out), counts, rule, edges)
        return out

    alive = to_bools(array)
    _native.advance(None, alive.view(_BYTE), counts, rule, edges)
    if out is None:
        return alive.astype(array.dtype, copy=False)
    out[...] = alive
    return out


def trajectory(
    cells: ArrayLike, generations: int, *, rule: str = "B3/S23", edges: str = "torus"
) -> NDArray[Any]:
    """Every generation from 0 to ``generations``, along a new first axis.

    The other arguments are those of `step`.
    """
    first = step(cells, 0, rule=rule, edges=edges)
    frames = np.empty((count_of(generations, "generations") + 1, *first.shape), first.dtype)
    frames[0] = first
    for before, after in pairwise(frames):
        step(before, rule=rule, edges=edges, out=after)
    return frames


def count_of(number: SupportsIndex, what: str) -> int:
    """An integer that fits the library's 64 bits without a sign."""
    count = operator.index(number)
    if count < 0:
        raise ValueError(f"{what} cannot be negative, and is {count}")
    if count >> 64:
        raise OverflowError(f"{what} must be less than 2**64")
    return count


def to_bools(array: NDArray[Any]) -> NDArray[np.bool_]:
    """A C-contiguous copy that is true for the live cells."""
    _check_dtype(array, "cells")
    return array.astype(np.bool_, order="C")


def _counts(generations: ArrayLike, boards: tuple[int, ...]) -> int | NDArray[np.uint64]:
    if isinstance(generations, int | np.integer):
        return count_of(generations, "generations")
    counts = np.asarray(generations)
    if counts.dtype.kind not in "iu" and counts.size:
        raise TypeError(f"generations must be integers, not {counts.dtype}")
    count_of(int(counts.min(initial=0)), "generations")
    try:
        return np.broadcast_to(counts, boards).astype(np.uint64, order="C").reshape(-1)
    except ValueError:
        message = f"generations has shape {counts.shape}, but the boards make up {boards}"
        raise ValueError(message) from None


def _check_dtype(array: NDArray[Any], what: str) -> None:
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{what} must be bool, integer or float, not {array.dtype}")


def _check_out(out: object, array: NDArray[Any]) -> None:
    if not isinstance(out, np.ndarray):
        raise TypeError(f"out must be a NumPy array, not {type(out).__name__}")
    _check_dtype(out, "out")
    if out.shape != array.shape:
        raise ValueError(f"out has shape {out.shape}, but the cells have {array.shape}")
    if not out.flags.writeable:
        raise ValueError("out is read-only")


def _is_bytes(array: NDArray[Any]) -> bool:
    """Whether the library can use its memory in place, as one byte for each cell."""
    return array.dtype.char in "B?b" and array.flags.c_contiguous


def _as_bytes(array: NDArray[Any]) -> NDArray[np.uint8]:
    return array if array.dtype is _BYTE else array.view(_BYTE)
