"""Normalizes other libraries' objects to the types that the native module reads.

Those are strings, lists, tuples, numeric arrays, None for a missing puzzle, and iterators, which
are always batches. numpy is imported only for an array-like object, and pandas never.
"""

from __future__ import annotations

import math
import os
import sys
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any

from ninefold._batch import Batch, is_pandas_instance
from ninefold._reading import read

# The module and the name of each null singleton other than None.
_NULL_SINGLETONS = (("pandas", "NA"), ("pandas", "NaT"), ("numpy.ma", "masked"))


def normalize_argument(value: Any) -> object:
    """Normalize an argument, which may be one puzzle or a batch."""
    if isinstance(value, Batch):
        return iter(value._answers) if isinstance(value._answers, list) else value._answers
    if _is_null(value):
        return None
    if isinstance(value, os.PathLike):
        return normalize_argument(read(value))
    if is_pandas_instance(value, "Series"):
        # Small numbers are the cells of one puzzle. An all-NaN column is numeric too, but a batch.
        holds_cells = value.dtype.kind in "iuf" and value.abs().max() < 1000
        return _normalize_array(value) if holds_cells else iter(value.tolist())
    if is_pandas_instance(value, "DataFrame") and any(
        dtype.kind not in "iuf" for dtype in value.dtypes
    ):
        raise TypeError(f"pass the column of puzzles, not the DataFrame of {list(value.columns)}")
    if hasattr(value, "__array__"):
        return _normalize_array(value)
    if isinstance(value, bytes | bytearray):
        return value.decode(errors="replace")
    if isinstance(value, str):
        raise TypeError(
            "a batch of puzzles needs a batch of answers, not one string: for a file, pass a Path"
        )
    if isinstance(value, Iterable) and not isinstance(value, Mapping | Set):
        return list(value) if isinstance(value, Sequence) else iter(value)
    raise _create_type_error(value)


def normalize_row(value: Any) -> object:
    """Normalize one row of a batch."""
    if _is_null(value):
        return None
    if isinstance(value, int | float):
        # A line of digits that was parsed as a number: the reader diagnoses what was lost.
        return str(value)
    if isinstance(value, bytes | bytearray):
        return value.decode(errors="replace")
    if hasattr(value, "__array__"):
        return _normalize_array(value)
    raise _create_type_error(value)


def _is_null(value: object) -> bool:
    if isinstance(value, float):
        return math.isnan(value)
    return any(
        value is getattr(sys.modules.get(module), name, None) for module, name in _NULL_SINGLETONS
    )


def _normalize_array(value: Any) -> object:
    import numpy as np

    if is_pandas_instance(value, "DataFrame") or is_pandas_instance(value, "Series"):
        has_nulls = value.isna().to_numpy().any()
        value = value.to_numpy(float, na_value=np.nan) if has_nulls else value.to_numpy()
    array = np.asarray(value.filled(0) if isinstance(value, np.ma.MaskedArray) else value)
    if array.ndim == 0 and array.dtype.kind not in "STU":
        if _is_null(array.item()):
            return None
        raise _create_type_error(array.item())
    if array.dtype.kind in "iu":
        return np.require(array, array.dtype.newbyteorder("="), "A")
    if array.dtype.kind == "f":
        return np.require(array, np.float32 if array.itemsize <= 4 else np.float64, "A")
    if array.dtype.kind in "OSTU":
        return (array.astype(str) if array.dtype.kind == "S" else array).tolist()
    raise TypeError(f"an array of {array.dtype} is not a puzzle: cells must be numbers")


def _create_type_error(value: object) -> TypeError:
    return TypeError(f"a puzzle must be a string, a list or an array, not {type(value).__name__}")
