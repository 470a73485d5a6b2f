"""Solving and counting."""

from __future__ import annotations

from functools import partial
from typing import Any

from ninefold import _native
from ninefold._batch import Batch, wrap_result
from ninefold._native import BatchColumns
from ninefold._results import Count
from ninefold._types import Puzzles, add_grid_overloads, add_overloads


@add_grid_overloads
def solve(
    puzzles: Puzzles,
    *,
    first: bool = False,
    method: str = "fast",
    box: str | None = None,
    from_: str | None = None,
    to: str | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Any:
    """Find the solution, and prove that it is the only one.

        >>> solve([[1, 0, 4, 0], [0, 2, 0, 0], [2, 0, 0, 0], [0, 0, 0, 1]])
        [[1, 3, 4, 2], [4, 2, 1, 3], [2, 1, 3, 4], [3, 4, 2, 1]]
        >>> solve(["1.4..2..2......1", "1...............", "11.............."]).status
        ['unique', 'multiple', 'none']

    Args:
        first: Skip the uniqueness check and return any solution. The status is then "solved".
        method: "fast", "ac3", "ac3-hidden", "backtrack" or "logic".

    Raises:
        PuzzleError: For one puzzle: `Unreadable`, `NoSolution`, `MultipleSolutions`, `Stuck` or
            `Timeout`.
    """
    result = _native.solve_puzzles(puzzles, (box, from_, to, threads, timeout), first, method)
    # A call of `wrap_result` would add a third to the time of an easy search.
    return Batch(result, "solution", None, puzzles) if type(result) is BatchColumns else result


@add_overloads
def count(
    puzzles: Puzzles,
    *,
    limit: int = 1_000_000,
    list: bool = False,
    box: str | None = None,
    from_: str | None = None,
    to: str | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Any:
    """Count the solutions, as a `Count`: an int with the attribute `exact`.

        >>> count("." * 16), count("." * 16, limit=100)
        (288, 100+)

    Args:
        limit: The count at which to stop.
        list: Return a list of at most `limit` solutions instead.

    Raises:
        PuzzleError: For one puzzle: `Unreadable` or `Timeout`.
    """
    options = (box, from_, to, threads, timeout)
    if list:
        result = _native.list_solutions(puzzles, options, limit)
        return wrap_result(result, "solutions", None, puzzles)
    if to is not None:
        raise ValueError("`to` is the format of listed solutions: pass list=True as well")
    result = _native.count_solutions(puzzles, options, limit)
    if type(result) is BatchColumns:
        return Batch(result, "count", partial(Count._up_to, limit), puzzles)
    return Count._up_to(limit, result)
