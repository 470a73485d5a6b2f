"""Tags that keep a non-default box shape attached to a list or an array.

The native module attaches the tags to its results, and reads them when `box` is not passed.
"""

from __future__ import annotations

from typing import Any


class ShapedList(list[Any]):
    """One grid as a list, if its box shape is not the default for its size."""

    box: str
    """The box shape, as rows by columns."""


def attach_shape(container: Any, box: str) -> Any:
    """Return a copy of the list `container`, or a view of the array, that is tagged with `box`."""
    if isinstance(container, list):
        shaped_list = ShapedList(container)
        shaped_list.box = box
        return shaped_list
    import numpy as np

    # Unlike a subclass, dtype metadata survives `np.asarray`, and `np.save` warns if it drops it.
    return container.view(np.dtype(container.dtype, metadata={"box": box}))


def has_shape_tag(grid: Any) -> bool:
    """Whether `grid`, a list or an array, is tagged."""
    return isinstance(grid, ShapedList) if isinstance(grid, list) else bool(grid.dtype.metadata)
