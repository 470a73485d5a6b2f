"""Generating puzzles."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any, overload

from ninefold import _native
from ninefold._types import RatingRange, format_rating_range

if TYPE_CHECKING:
    from typing import TypedDict

    from typing_extensions import Unpack

    class GenerateOptions(TypedDict, total=False):
        level: str | None
        rating: RatingRange | None
        technique: str | None
        symmetry: str
        givens: int | None
        size: int | None
        box: str | None
        seed: int | None
        start: int
        threads: int | None
        timeout: float | None


@overload
def generate(n: None = None, **options: Unpack[GenerateOptions]) -> str: ...
@overload
def generate(n: int, **options: Unpack[GenerateOptions]) -> list[str]: ...
@overload
def generate(
    n: int | None = None,
    *,
    solutions: bool = ...,
    to: str | None = ...,
    **options: Unpack[GenerateOptions],
) -> Any: ...
def generate(
    n: int | None = None,
    *,
    level: str | None = None,
    rating: RatingRange | None = None,
    technique: str | None = None,
    symmetry: str = "none",
    givens: int | None = None,
    size: int | None = None,
    box: str | None = None,
    seed: int | None = None,
    start: int = 0,
    solutions: bool = False,
    to: str | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Any:
    """Generate a list of `n` puzzles, or one puzzle if `n` is None. Each has a unique solution.

    Puzzle k depends only on the seed, the options and k, as on the command line.

        >>> generate(3, level="hard", seed=1)[2] == generate(level="hard", seed=1, start=2)
        True

    Args:
        level: "easy", "medium", "hard", "expert" or "extreme".
        rating: A range of ratings, such as `"7..8.5"` or `(7, 8.5)`.
        technique: A technique that each puzzle requires, such as "x-wing".
        symmetry: The symmetry of the givens, such as "half-turn".
        givens: The exact number of givens. By default each puzzle is minimal.
        size: The number of rows, as an alternative to `box`: 6 makes a 6x6.
        seed: From 0 to 2**64 - 1. Defaults to a random seed.
        start: The index of the first puzzle in the seed's sequence. Skipping takes no time.
        solutions: Return the pair of the puzzles and their solutions.
        to: A format, or "array" for a numpy array of shape (n, size, size).

    Raises:
        ValueError: If no puzzle can satisfy the arguments.
        Timeout: If `timeout` expires for any puzzle.
    """
    stream_range = (1 if n is None else n, resolve_seed(seed), start)
    options = (box, None, None if to == "array" else to, threads, timeout)
    generate_options = (level, format_rating_range(rating), technique, symmetry, givens, size)
    columns = _native.generate_puzzles(
        stream_range, options, generate_options, to == "array", solutions
    )
    if n is None:
        columns = [column[0] for column in columns]
    return tuple(columns) if solutions else columns[0]


def resolve_seed(seed: int | None) -> int:
    """Return `seed`, or one from `os.urandom`, whose state forked processes do not share."""
    return int.from_bytes(os.urandom(8), "little") if seed is None else seed
