"""Pictures and animations of an automaton."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from . import _native
from ._results import Rect

MAX_FRAMES = 100_000


@dataclass(frozen=True)
class Picture:
    """A PNG image, perhaps animated, which a notebook shows by itself."""

    png: bytes = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it to a ``.png`` file. After a failure the old file is whole."""
        if (extension := Path(path).suffix).lower() not in ("", ".png", ".apng"):
            raise ValueError(f"{os.fspath(path)}: a picture is a PNG, so use .png, not {extension}")
        _native.save_bytes(os.fspath(path), self.png)

    def _repr_png_(self) -> bytes:
        return self.png


def draw(automaton: _native.Automaton, count: int, step: int, side: int, fps: int) -> Picture:
    """``count`` frames, ``step`` generations apart, in a window that holds them all."""
    if side < 2 or not 1 <= fps < 1 << 16:
        raise ValueError("side must be at least 2, and fps from 1 to 65535")
    if count > MAX_FRAMES:
        raise ValueError(f"{count} frames are over {MAX_FRAMES}: raise the step")
    window = _window(automaton, count, step)
    return Picture(_native.encode_png(_states(automaton, count, step), count, fps, window, side))


def _states(automaton: _native.Automaton, count: int, step: int) -> Iterator[_native.Automaton]:
    if count > 1:
        automaton = automaton.copy()
        automaton.set_history_budget(0)
    yield automaton
    for _ in range(count - 1):
        automaton.advance(step)
        yield automaton


def _window(automaton: _native.Automaton, count: int, step: int) -> Rect:
    """All of a board or across a tube, and otherwise the live cells of all frames."""
    if whole := automaton.rect_to_draw():
        return Rect(*whole)
    # A board that is too large to draw whole is framed like the plane.
    rows, cols = (None, None) if all(automaton.shape()) else automaton.shape()
    boxes = (state.bounding_box() for state in _states(automaton, count, step))
    rects = [Rect(*box) for box in boxes if box] or [Rect(0, 0, 1, 1)]
    x = 0 if cols else min(it.x for it in rects)
    y = 0 if rows else min(it.y for it in rects)
    cols = cols or max(it.x + it.cols for it in rects) - x
    return Rect(x, y, cols, rows or max(it.y + it.rows for it in rects) - y)
