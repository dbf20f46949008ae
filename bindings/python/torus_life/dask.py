"""Work that is too large for one machine, as Dask graphs. It needs the extra ``torus-life[dask]``.

Nothing runs until ``.compute()``, and the results equal those of `torus_life`'s own functions.
"""

import math
import operator
from functools import partial
from typing import Any

import dask.array as da
import numpy as np
from dask.delayed import Delayed, delayed

from . import _arrays, _search
from ._arrays import check_plain, count_of

__all__ = ["search", "step"]


def step(
    cells: da.Array,
    generations: int = 1,
    *,
    rule: str = "B3/S23",
    edges: str = "torus",
    per_round: int = 64,
) -> da.Array:
    """`torus_life.step` for a chunked array.

    If each chunk holds whole boards, it is one task, with any edges. A board that is cut into
    chunks must be a torus or have dead edges. In each round such a chunk borrows a margin from its
    neighbours, advances as many generations as that is deep, and drops it. ``per_round`` is that
    depth, or less if a chunk is smaller.
    """
    check_plain(cells)
    cells = da.asarray(cells)
    if cells.ndim < 2 or per_round < 1:
        raise ValueError("cells need at least two dimensions, and per_round must be at least 1")
    has_whole_boards = cells.numblocks[-2:] == (1, 1)
    if not has_whole_boards and (edges not in ("torus", "dead") or ":" in rule):
        raise ValueError(
            'a board in several chunks takes edges="torus" or "dead", and a rule with no grid'
        )
    left = count_of(generations, "generations")
    advance = partial(_arrays.step, rule=rule, edges=edges)
    # A step of no boards reports a bad argument now, and not later on some worker.
    if not any(map(math.isnan, cells.shape[-2:])):
        advance(np.empty((0, *cells.shape[-2:]), cells.dtype))
    meta: Any = np.empty((0,) * cells.ndim, cells.dtype)
    if has_whole_boards or left == 0 or cells.size == 0:
        cells = cells.map_blocks(partial(advance, generations=left), meta=meta)
        return cells

    axes = (cells.ndim - 2, cells.ndim - 1)
    # Dask merges a chunk that is thinner than the margin, such as a last one, with a neighbour.
    deepest = min(per_round, *(max(cells.chunks[axis]) for axis in axes))
    boundary = dict.fromkeys(axes, "periodic" if edges == "torus" else "none")
    while left:
        depth = min(left, deepest)
        # Dead edges suit every chunk: wrong cells spread inwards one cell a generation, so they
        # stay in the margin. At a real dead edge there is no margin, and they are right.
        block = partial(advance, generations=depth, edges="dead")
        cells = cells.map_overlap(block, dict.fromkeys(axes, depth), boundary, meta=meta)
        left -= depth
    return cells


def search(
    soups: int,
    seed: str,
    *,
    first: int = 0,
    symmetry: str = "C1",
    rule: str = "B3/S23",
    per_task: int = 100_000,
) -> Delayed:
    """`torus_life.search`, spread over tasks of ``per_task`` soups each."""
    if per_task < 1:
        raise ValueError("per_task must be at least 1")
    run = partial(_search.search, seed=seed, symmetry=symmetry, rule=rule)
    # A search of no soups reports a bad argument now, and not later on some worker.
    totals: list[Delayed] = [delayed(run(0, first=first), traverse=False)]
    end = first + count_of(soups, "soups")
    for start in range(first, end, per_task):
        totals.append(delayed(run)(min(per_task, end - start), first=start))
    while len(totals) > 1:
        pairs = zip(totals[::2], totals[1::2], strict=False)
        totals = [delayed(operator.add)(*pair) for pair in pairs] + totals[len(totals) // 2 * 2 :]
    return totals[0]
