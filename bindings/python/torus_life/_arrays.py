"""Stepping, measuring and settling the caller's arrays."""

import math
import operator
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Any, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native

_BYTE = np.dtype(np.uint8)


class Measurements(NamedTuple):
    """What `measure` counted. Each is an array of int64, of shape ``(samples, ...)``."""

    population: NDArray[np.int64]
    births: NDArray[np.int64]
    """The live cells that were dead one generation before. In the first sample there are none."""
    deaths: NDArray[np.int64]
    """The dead cells that were alive one generation before. In the first sample there are none."""


class Settlement(NamedTuple):
    """What `settle` found. For cells of shape ``(..., rows, cols)``, the numbers have ``(...)``."""

    start: NDArray[np.int64]
    """The first generation that comes back, or -1 if the limit came first."""
    period: NDArray[np.int64]
    """The fewest generations after which it comes back, or 0 if the limit came first."""
    cells: NDArray[Any]
    """Each board at its start, or else at the limit, as `step` would give it."""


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
            layout. Whatever is not 0 is alive. An `Automaton`, or an array with masked cells,
            is a `TypeError`, since its rule and grid or its mask would be lost.
        generations: One count for all boards, or an array of shape ``(...)`` with one for each.
        rule: Such as ``"B36/S23"``, ``"HighLife"`` or ``"B3/S2-i34q"``. It may end in a grid of
            the boards' size, as ``"Life:T80+5,60"`` does.
        edges: ``"torus"``, ``"dead"``, ``"klein"``, ``"cross"`` or ``"sphere"``.
        out: Where to write the result. It may be ``cells`` itself. After Ctrl-C, some of its
            boards may have been advanced and others not.

    Returns:
        ``out``, or a new array of the same shape and dtype. It holds 0 and 1.
    """
    array = cells if type(cells) is np.ndarray else to_array(cells)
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
    cells: ArrayLike,
    generations: int,
    every: int = 1,
    *,
    rule: str = "B3/S23",
    edges: str = "torus",
) -> NDArray[Any]:
    """Generations 0, ``every``, twice that and so on up to ``generations``, along a new first axis.

    The other arguments are those of `step`.
    """
    samples, every = _samples(generations, every)
    first = step(cells, 0, rule=rule, edges=edges)
    frames = np.empty((samples, *first.shape), first.dtype)
    frames[0] = first
    for before, after in pairwise(frames if first.size else ()):
        step(before, every, rule=rule, edges=edges, out=after)
    return frames


def measure(
    cells: ArrayLike,
    generations: int,
    every: int = 1,
    *,
    rule: str = "B3/S23",
    edges: str = "torus",
) -> Measurements:
    """Count the cells of each board in the generations that `trajectory` would give.

    It keeps none of those generations, and leaves ``cells`` as it is. Births and deaths are since
    the generation just before, whatever ``every`` is. The other arguments are those of `step`.
    """
    samples, every = _samples(generations, every)
    array = to_array(cells)
    alive = array if _is_bytes(array) else to_bools(array)
    boards = array.shape[:-2]
    counts = np.empty((3, samples, math.prod(boards)), np.int64)
    _native.measure(_as_bytes(alive), counts.view(np.uint64), every, rule, edges)
    counts = counts.reshape(3, samples, *boards)
    return Measurements(counts[0], counts[1], counts[2])


def settle(
    cells: ArrayLike, limit: int = 1_000_000, *, rule: str = "B3/S23", edges: str = "torus"
) -> Settlement:
    """Find where each board begins to repeat, exactly. It leaves ``cells`` as it is.

    The limit comes first unless the first repeat, ``start + period``, is at most ``limit``, as for
    `Automaton.run_until_stable`. Dying and standing still are repeats with period 1. A board that
    has settled takes no more time. The other arguments are those of `step`.
    """
    limit = count_of(limit, "limit")
    array = to_array(cells)
    alive, boards = to_bools(array), array.shape[:-2]
    # This is the answer for boards with no cells, which the library does not take.
    start = np.full(boards, 0 if limit else -1, np.int64)
    period = np.full(boards, 1 if limit else 0, np.int64)
    cycles = (start.reshape(-1), period.reshape(-1).view(np.uint64))
    _native.settle(alive.view(_BYTE), cycles, limit, rule, edges)
    if array.dtype.itemsize == 1:
        return Settlement(start, period, alive.view(array.dtype))
    return Settlement(start, period, alive.astype(array.dtype))


@contextmanager
def naming(argument: str) -> Iterator[None]:
    """Put the argument's name before the message of an error about its type or value."""
    try:
        yield
    except (TypeError, ValueError, OverflowError) as error:
        error.args = (f"{argument}: {error}",)
        raise


def check_plain(values: object, what: str = "cells") -> None:
    """Refuse what would lose some of its meaning as a bare array, also within a list."""
    from ._automaton import Automaton  # That module imports this one.

    if isinstance(values, Automaton):
        raise TypeError(
            f"{what} must be an array, which cannot hold an Automaton's rule and grid: call the "
            "automaton's own advance or run_until_stable, or pass numpy.asarray(automaton) with "
            "rule= and edges="
        )
    if isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values):
        raise TypeError(
            f"{what} has masked values, and a mask would be ignored: pass {what}.filled(0) to take "
            f"them as 0, or {what}.data for what lies under the mask"
        )
    if isinstance(values, list | tuple) and values and not isinstance(values[0], int | float):
        for value in values:
            if type(value) is not np.ndarray and not isinstance(value, np.generic):
                check_plain(value, what)


def integer_of(number: SupportsIndex, what: str) -> int:
    """`operator.index`, with an error that names the argument."""
    try:
        return operator.index(number)
    except TypeError:
        raise TypeError(f"{what} must be an integer, not {type(number).__name__}") from None


def count_of(number: SupportsIndex, what: str) -> int:
    """An integer that fits the library's 64 bits without a sign."""
    count = integer_of(number, what)
    if count < 0:
        raise ValueError(f"{what} cannot be negative, and is {count}")
    if count >> 64:
        raise OverflowError(f"{what} must be less than 2**64")
    return count


def to_bools(array: NDArray[Any]) -> NDArray[np.bool_]:
    """A C-contiguous copy that is true for the live cells."""
    _check_dtype(array, "cells")
    return array.astype(np.bool_, order="C")


def to_array(values: ArrayLike, what: str = "cells") -> NDArray[Any]:
    if type(values) is np.ndarray:
        return values
    check_plain(values, what)
    with naming(what):
        return np.asarray(values)


def _samples(generations: int, every: int) -> tuple[int, int]:
    """How many samples there are, and ``every`` as a plain integer."""
    if integer_of(every, "every") < 1:
        raise ValueError(f"every must be at least 1, and is {every}")
    every = count_of(every, "every")
    return count_of(generations, "generations") // every + 1, every


def _counts(generations: ArrayLike, boards: tuple[int, ...]) -> int | NDArray[np.uint64]:
    if isinstance(generations, int | np.integer):
        return count_of(generations, "generations")
    counts = to_array(generations, "generations")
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
    if type(out) is not np.ndarray:
        check_plain(out, "out")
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
