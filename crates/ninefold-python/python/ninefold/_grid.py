"""A string subclass that renders as SVG."""

from __future__ import annotations

from math import isqrt
from typing import TYPE_CHECKING, TypeVar

from ninefold import _native

if TYPE_CHECKING:
    from ninefold._types import Puzzle

T = TypeVar("T")


class Grid(str):
    """A puzzle as a string, which a notebook renders as SVG.

    The constructor accepts any representation. The text is the one-line format if that is
    lossless, and otherwise JSON.

        >>> Grid([[1, 0, 4, 0], [0, 2, 0, 0], [2, 0, 0, 0], [0, 0, 0, 1]])
        Grid('1.4..2..2......1')
    """

    __slots__ = ()

    def __new__(cls, puzzle: Puzzle, *, box: str | None = None, from_: str | None = None) -> Grid:
        return super().__new__(cls, _native.format_grid(puzzle, (box, from_, None, None, None)))

    @classmethod
    def _from_text(cls, text: str) -> Grid:
        """Wrap `text`, which the native module has already formatted, without parsing it."""
        return super().__new__(cls, text)

    @property
    def box(self) -> str:
        """The box shape, as rows by columns."""
        return _native.describe_grid(self)[0]

    @property
    def rows(self) -> list[list[int]]:
        """The digits, with 0 for a blank."""
        return _split_rows(list(_native.describe_grid(self)[1]))

    @property
    def candidates(self) -> list[list[list[int]]]:
        """The candidates of each cell: as written, or else those that the digits allow."""
        return _split_rows([list(digits) for digits in _native.describe_grid(self)[2]])

    def to(self, format: str) -> str:
        """Return the text in `format`, such as "grid", "pencil" or "sudokuwiki"."""
        text: str = _native.convert_puzzles(self, (None, None, format, None, None), None)
        return text

    def to_svg(self) -> str:
        """Render the grid as SVG."""
        return _native.draw_grid(self)

    _repr_svg_ = to_svg

    def __repr__(self) -> str:
        return f"Grid({super().__repr__()})"


def _split_rows(cells: list[T]) -> list[list[T]]:
    size = isqrt(len(cells))
    return [cells[start : start + size] for start in range(0, len(cells), size)]
