"""Conway's Game of Life on a torus, for NumPy arrays, through the shared library.

The library is the file that LIFE_LIBRARY names, or else the one on the loader's path.
"""

import ctypes
import operator
import os
import sys

import numpy as np
from numpy.typing import NDArray

_NAME = "liblife.0.dylib" if sys.platform == "darwin" else "liblife.so.0"
try:
    _library = ctypes.CDLL(os.environ.get("LIFE_LIBRARY") or _NAME)
except OSError as error:
    raise ImportError(f"{error}: install the library, or set LIFE_LIBRARY to its path") from error

_library.life_steps.argtypes = [ctypes.c_void_p, ctypes.c_uint32, ctypes.c_uint32, ctypes.c_uint64]
_library.life_steps.restype = ctypes.c_int32
_library.life_status_message.argtypes = [ctypes.c_int32]
_library.life_status_message.restype = ctypes.c_char_p
_LIFE_ERROR_MEMORY = 4


def step(cells: NDArray[np.uint8], generations: int = 1) -> None:
    """Advance `cells[y, x]` in place. 0 is dead; live cells come out as 255.

    The array is never copied, so it must be a writable, C-contiguous matrix of uint8. Other
    threads run during the call, and Ctrl-C waits for its end.
    """
    _check_matrix(cells, np.uint8)
    if not cells.flags.c_contiguous:
        raise ValueError("cells must be C-contiguous: see numpy.ascontiguousarray")
    if not cells.flags.writeable:
        raise ValueError("cells is read-only")
    # ctypes would wrap these numbers without a word.
    rows, cols = cells.shape
    if max(rows, cols) >= 2**32:
        raise ValueError(f"each side must be under 2**32, but the shape is {cells.shape}")
    generations = operator.index(generations)
    if not 0 <= generations < 2**64:
        raise ValueError(f"generations must be from 0 to 2**64 - 1, not {generations}")

    status = _library.life_steps(cells.ctypes.data, cols, rows, generations)
    if status:
        kind = MemoryError if status == _LIFE_ERROR_MEMORY else RuntimeError
        raise kind(_library.life_status_message(status).decode())


def next_generation(alive: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Return the generation after a boolean matrix, which may have any layout and is only read."""
    _check_matrix(alive, np.bool_)
    cells = np.array(alive.view(np.uint8), order="C")
    step(cells)
    cells &= 1
    return cells.view(np.bool_)


def _check_matrix(array: object, dtype: type[np.generic]) -> None:
    if not isinstance(array, np.ndarray):
        raise TypeError(f"expected a NumPy array, not {type(array).__name__}")
    if array.dtype != dtype:
        raise TypeError(f"expected an array of {np.dtype(dtype)}, not of {array.dtype}")
    if array.ndim != 2:
        raise ValueError(f"expected 2 dimensions, not {array.ndim}")
