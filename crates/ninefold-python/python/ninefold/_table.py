"""Converts the rows of a `Batch` to columns that Parquet can store without loss.

Arrow needs one type for each column and for each nested field, and cannot store shape tags.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain
from typing import Any

from ninefold._grid import Grid
from ninefold._results import Count, Record
from ninefold._shape_tag import has_shape_tag


def build_columns(rows: Iterable[Any], row_count: int, name: str) -> dict[str, list[Any]]:
    """Transpose `rows`, with None for a failed row. Rows without fields form the column `name`."""
    columns: dict[str, list[Any]] = defaultdict(lambda: [None] * row_count)
    for row_index, row in enumerate(rows):
        for field, value in () if row is None else _get_fields(row, name).items():
            columns[field][row_index] = value
    if name in columns and name in ("puzzle", "solution", "solutions"):
        columns[name] = _unify_grid_column(columns[name], has_lists=name == "solutions")
    return columns


def _get_fields(row: object, name: str) -> dict[str, Any]:
    if isinstance(row, Count):
        return {"count": int(row), "exact": row.exact}
    if not isinstance(row, Record):
        return {name: row}
    fields = row.to_dict()
    if "steps" in fields:
        fields["steps"] = list(map(_flatten_step, fields["steps"]))
    return fields


def _flatten_step(step: dict[str, Any]) -> dict[str, Any]:
    """Apply `_flatten_reason` to each implication of `step`, without mutating `step`."""
    pattern = step["pattern"]
    if "branches" not in pattern:
        return step
    branches = [
        {**branch, "implications": list(map(_flatten_reason, branch["implications"]))}
        for branch in pattern["branches"]
    ]
    return {**step, "pattern": {**pattern, "branches": branches}}


def _flatten_reason(implication: dict[str, Any]) -> dict[str, Any]:
    """Make `reason` a string: `"reason": {"house": X}` becomes `"reason": "house", "house": X`."""
    reason = implication["reason"]
    if isinstance(reason, str):
        return implication
    [(kind, value)] = reason.items()
    return {**implication, "reason": kind, kind: _flatten_step(value) if kind == "step" else value}


def _unify_grid_column(column: list[Any], has_lists: bool) -> list[Any]:
    """Convert all grids to text, unless they have the same type and no shape tag.

    Args:
        has_lists: Whether each row is a list of grids instead of one grid.
    """
    rows = [row for row in column if row is not None]
    grids = list(chain.from_iterable(rows)) if has_lists else rows
    if all(isinstance(grid, str) for grid in grids):
        return column
    is_uniform = len(set(map(_get_nested_type, grids))) == 1 and not any(map(has_shape_tag, grids))
    convert = _to_arrow_list if is_uniform else _to_text
    return [
        None if row is None else list(map(convert, row)) if has_lists else convert(row)
        for row in column
    ]


def _get_nested_type(grid: Any) -> object:
    if isinstance(grid, list):
        return (list, _get_nested_type(grid[0]))
    return (grid.dtype, grid.ndim) if hasattr(grid, "dtype") else type(grid)


def _to_arrow_list(grid: Any) -> Any:
    """Arrow accepts nested lists and one-dimensional arrays, but no two-dimensional array."""
    return grid.tolist() if getattr(grid, "ndim", 1) == 2 else grid


def _to_text(grid: Any) -> str:
    return grid if isinstance(grid, str) else str(Grid(grid))
