"""Deriving a puzzle from another: shuffling, canonicalization, minimization and conversion."""

from __future__ import annotations

from typing import Any, Literal

from ninefold import _native
from ninefold._batch import wrap_result
from ninefold._generation import resolve_seed
from ninefold._types import Puzzles, add_grid_overloads


@add_grid_overloads
def shuffle(
    puzzles: Puzzles,
    *,
    seed: int | None = None,
    box: str | None = None,
    from_: str | None = None,
    to: str | None = None,
    threads: int | None = None,
) -> Any:
    """Return an equivalent puzzle, by permuting digits, rows and columns.

    The shuffle of row k depends only on the seed and k, so a batch of puzzles and a batch of their
    solutions still match after both are shuffled with one seed.
    """
    result = _native.shuffle_puzzles(puzzles, (box, from_, to, threads, None), resolve_seed(seed))
    return wrap_result(result, "puzzle", None, puzzles)


@add_grid_overloads
def canonical(
    puzzles: Puzzles,
    *,
    box: str | None = None,
    from_: str | None = None,
    to: str | None = None,
    threads: int | None = None,
) -> Any:
    """Return the canonical form, which a 9x9 puzzle shares with all equivalent puzzles.

    Raises:
        Unsupported: For one puzzle, if it has another size, a repeated digit or pencil marks.
    """
    result = _native.canonicalize_puzzles(puzzles, (box, from_, to, threads, None))
    return wrap_result(result, "puzzle", None, puzzles)


@add_grid_overloads
def minimize(
    puzzles: Puzzles,
    *,
    box: str | None = None,
    from_: str | None = None,
    to: str | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Any:
    """Remove redundant givens."""
    result = _native.minimize_puzzles(puzzles, (box, from_, to, threads, timeout))
    return wrap_result(result, "puzzle", None, puzzles)


@add_grid_overloads
def convert(
    puzzles: Puzzles,
    to: str = "line",
    *,
    keep: Literal["givens", "digits"] | None = None,
    box: str | None = None,
    from_: str | None = None,
    threads: int | None = None,
) -> Any:
    """Write a puzzle as text in the format `to`.

        >>> convert([[1, 0, 4, 0], [0, 2, 0, 0], [2, 0, 0, 0], [0, 0, 0, 1]])
        '1.4..2..2......1'

    Args:
        keep: Drop the candidates, and with "givens" the placed digits too.

    Raises:
        Unsupported: For one puzzle, if the conversion would lose information.
    """
    result = _native.convert_puzzles(puzzles, (box, from_, to, threads, None), keep)
    return wrap_result(result, "puzzle", None, puzzles)
