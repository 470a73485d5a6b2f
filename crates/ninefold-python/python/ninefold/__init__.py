"""Solve, count, check, explain, rate and generate Sudoku puzzles of any box shape.

    >>> import ninefold
    >>> ninefold.solve("1.4..2..2......1")
    '1342421321343421'

A puzzle is a string in any format, a list of rows or a numpy array, and the result has the same
representation. A single invalid puzzle raises a `PuzzleError`. A list of puzzles, a pandas column
or an array with one more axis returns a `Batch`, which has a status for each row.

Shared keyword arguments:

    box      The box shape, as rows by columns, such as "3x2". Defaults to the shape that the
             input declares or draws, and otherwise to the one closest to a square.
    from_    The input format, if it cannot be detected from the content.
    to       The output format, such as "grid". Defaults to the input format.
    threads  The number of threads for a batch. Defaults to the number of cores.
    timeout  The time limit for each puzzle, in seconds.
"""

from ninefold._analysis import check, explain, hint, rate, techniques
from ninefold._batch import Batch
from ninefold._errors import (
    MultipleSolutions,
    NoSolution,
    PuzzleError,
    Stuck,
    Timeout,
    Unreadable,
    Unsupported,
)
from ninefold._generation import generate
from ninefold._grid import Grid
from ninefold._native import VERSION
from ninefold._reading import read
from ninefold._results import Count, Grade, Hint, Path, Rating, Report, Step, Technique
from ninefold._shape_tag import ShapedList as ShapedList
from ninefold._solving import count, solve
from ninefold._transforms import canonical, convert, minimize, shuffle

__version__ = VERSION

__all__ = [
    "Batch",
    "Count",
    "Grade",
    "Grid",
    "Hint",
    "MultipleSolutions",
    "NoSolution",
    "Path",
    "PuzzleError",
    "Rating",
    "Report",
    "Step",
    "Stuck",
    "Technique",
    "Timeout",
    "Unreadable",
    "Unsupported",
    "canonical",
    "check",
    "convert",
    "count",
    "explain",
    "generate",
    "hint",
    "minimize",
    "rate",
    "read",
    "shuffle",
    "solve",
    "techniques",
]

# Tracebacks and pickles use `__module__`, so private modules can be renamed without breaking them.
for _name in (*__all__, "ShapedList"):
    globals()[_name].__module__ = __name__
