"""Conway's Game of Life on NumPy arrays, boards and the unbounded plane.

>>> import torus_life
>>> torus_life.step([[0, 0, 0, 0], [1, 1, 1, 0], [0, 0, 0, 0], [0, 0, 0, 0]])[:, 1]
array([1, 1, 1, 0])
>>> torus_life.load("r-pentomino").identify().lifespan
1103
"""

from ._arrays import Measurements, Settlement, measure, settle, step, trajectory
from ._automaton import Automaton, PatternWarning, load, loads
from ._native import VERSION as __version__
from ._picture import Picture
from ._results import Census, Cycle, Identification, Object, Occurrence, Orientation, Rect
from ._search import LongLived, ObjectTotal, SearchTotals, SoupList, search

__all__ = [
    "Automaton",
    "Census",
    "Cycle",
    "Identification",
    "LongLived",
    "Measurements",
    "Object",
    "ObjectTotal",
    "Occurrence",
    "Orientation",
    "PatternWarning",
    "Picture",
    "Rect",
    "SearchTotals",
    "Settlement",
    "SoupList",
    "__version__",
    "load",
    "loads",
    "measure",
    "search",
    "settle",
    "step",
    "trajectory",
]
