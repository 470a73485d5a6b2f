"""Type aliases for the representations of puzzles, and overloads for the commands."""

# A string is also a sequence of strings, so the overloads for one puzzle come first.
# mypy: disable-error-code="overload-overlap"

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from os import PathLike
from typing import Any, Concatenate, ParamSpec, Protocol, TypeAlias, TypeVar, cast, overload

from ninefold._batch import Batch
from ninefold._grid import Grid


class ArrayLike(Protocol):
    """An array, a pandas object or a `Batch`. It may be one puzzle or a batch."""

    def __array__(self) -> Any: ...


Cells: TypeAlias = Sequence[int | None]
CellLists: TypeAlias = Cells | Sequence[Cells]
Puzzle: TypeAlias = str | CellLists | Sequence[Sequence[str]] | ArrayLike
"""One puzzle, in any representation."""

SinglePuzzle: TypeAlias = str | CellLists
"""The types that are classified as one puzzle."""

PuzzleBatch: TypeAlias = Sequence[Puzzle | None] | Iterator[Puzzle | None] | PathLike[str]
"""The types that are classified as a batch."""

Puzzles: TypeAlias = Puzzle | PuzzleBatch

RatingRange: TypeAlias = str | float | tuple[float | None, float | None]
"""An inclusive range of ratings: `"7..8.5"`, `(7, 8.5)`, `(7, None)` or `7.2`."""


P = ParamSpec("P")
T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Command(Protocol[P, T_co]):
    """A function that returns a `T_co` for one puzzle, and a `Batch` of them for a batch."""

    @overload
    def __call__(self, puzzles: SinglePuzzle, /, *args: P.args, **options: P.kwargs) -> T_co: ...
    @overload
    def __call__(self, puzzles: ArrayLike, /, *args: P.args, **options: P.kwargs) -> Any: ...
    @overload
    def __call__(
        self, puzzles: PuzzleBatch, /, *args: P.args, **options: P.kwargs
    ) -> Batch[T_co | None]: ...


class GridCommand(Protocol[P]):
    """A function that returns a grid in the representation of its input."""

    @overload
    def __call__(self, puzzles: Grid, /, *args: P.args, **options: P.kwargs) -> Grid: ...
    @overload
    def __call__(self, puzzles: str, /, *args: P.args, **options: P.kwargs) -> str: ...
    @overload
    def __call__(
        self, puzzles: CellLists | ArrayLike, /, *args: P.args, **options: P.kwargs
    ) -> Any: ...
    @overload
    def __call__(
        self, puzzles: PuzzleBatch, /, *args: P.args, **options: P.kwargs
    ) -> Batch[Any]: ...


def add_overloads(function: Callable[Concatenate[Puzzles, P], T | Batch[T]]) -> Command[P, T]:
    """Cast `function` to a `Command`. This has no effect at run time."""
    return cast("Command[P, T]", function)


def add_grid_overloads(function: Callable[Concatenate[Puzzles, P], Any]) -> GridCommand[P]:
    """Cast `function` to a `GridCommand`."""
    return cast("GridCommand[P]", function)


def format_rating_range(rating: RatingRange | None) -> str | float | None:
    """Convert a pair of bounds to the command line's `MIN..MAX` syntax."""
    if isinstance(rating, tuple | list):
        return "..".join("" if bound is None else str(bound) for bound in rating)
    return rating
