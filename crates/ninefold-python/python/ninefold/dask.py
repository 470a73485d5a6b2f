"""Generate, solve and rate on a Dask cluster. Install it with `pip install "ninefold[dask]"`.

Each function returns a lazy Dask data frame, which `to_parquet` or `compute` evaluates. A row
depends only on its puzzle, or on the seed and its index. So the result is independent of the
partitioning and the workers, and Dask can recompute the tasks of a failed worker.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import partial
from os import PathLike
from typing import Any

try:
    import dask.dataframe as dd
    import numpy as np
    import pandas as pd
    from fsspec.core import url_to_fs
except ImportError as error:
    raise ImportError('ninefold.dask needs the extra: pip install "ninefold[dask]"') from error

import ninefold
from ninefold._errors import ERRORS_BY_STATUS
from ninefold._generation import resolve_seed
from ninefold._status import Status

__all__ = ["generate", "rate", "solve", "to_parquet"]

_STRING_DTYPE = pd.StringDtype("pyarrow")

# The columns for each value of `only`. Every partition must have the same schema.
_RATE_FIELDS = {
    None: ["rating", "pearl", "diamond", "level", "techniques"],
    "rating": ["rating", "pearl", "diamond"],
    "level": ["level"],
}

# The statuses that `solve` and `rate` write with a null `error`, and those with a message.
_STATUSES_WITHOUT_ERROR = [Status.UNIQUE.value, Status.SOLVED.value, Status.FILTERED.value]
_STATUSES_WITH_ERROR = [status.value for status in ERRORS_BY_STATUS]

# The default `partition_size` aims at this partition count, within these bounds.
_TARGET_PARTITION_COUNT = 100
_MIN_PARTITION_SIZE, _MAX_PARTITION_SIZE = 100, 500_000


def generate(
    n: int,
    *,
    seed: int | None = None,
    start: int = 0,
    solutions: bool = False,
    partition_size: int | None = None,
    **options: Any,
) -> dd.DataFrame:
    """Return `ninefold.generate(n, ...)` as a lazy frame, indexed by each puzzle's number.

    Its columns are `puzzle` and, if `solutions` is set, `solution`.

    Args:
        partition_size: The number of puzzles in each task. Aim at seconds to minutes of work.
    """
    if operator.index(n) < 0 or start + n >= 2**63:
        raise ValueError(
            f"n must be at least 0, and start + n below 2**63, not {n} and {start + n}"
        )
    if partition_size is None:
        target_size = -(-n // _TARGET_PARTITION_COUNT)
        partition_size = min(max(target_size, _MIN_PARTITION_SIZE), _MAX_PARTITION_SIZE)
    elif partition_size < 1:
        raise ValueError(f"partition_size must be at least 1, not {partition_size}")
    # The seed is drawn here, so that a retried task generates the same puzzles.
    options = {"threads": 1, **options, "seed": resolve_seed(seed), "solutions": solutions}
    generate_partition = partial(_generate_partition, options=options)
    numbers = range(start, start + n)
    offsets = range(0, max(n, 1), partition_size)
    partitions = [numbers[offset : offset + partition_size] for offset in offsets]
    divisions = [*(partition.start for partition in partitions), max(numbers.stop - 1, start)]
    bounds = [(partition.start, len(partition)) for partition in partitions]
    frame: dd.DataFrame = dd.from_map(
        generate_partition,
        bounds,
        meta=generate_partition((start, 0)),
        divisions=divisions,
        label="generate",
    )
    return frame


def _generate_partition(bounds: tuple[int, int], options: dict[str, Any]) -> pd.DataFrame:
    start, n = bounds
    result: Any = ninefold.generate(n, start=start, **options)
    columns = (
        {"puzzle": result[0], "solution": result[1]} if options["solutions"] else {"puzzle": result}
    )
    index = pd.Index(np.arange(start, start + n), name="number")
    return pd.DataFrame(columns, index=index, dtype=_STRING_DTYPE)


def solve(
    frame: dd.DataFrame | dd.Series, column: str = "puzzle", *, prefix: str = "", **options: Any
) -> dd.DataFrame:
    """Apply `ninefold.solve` lazily to `column`, adding `solution`, `status` and `error`.

    Args:
        prefix: Prepended to the names of the new columns, to avoid collisions.
    """
    return _append_columns(
        frame, column, prefix, partial(_solve_partition, **{"threads": 1, **options})
    )


def _solve_partition(puzzles: pd.Series[Any], **options: Any) -> pd.DataFrame:
    batch = ninefold.solve(iter(puzzles.tolist()), **{"to": "line", **options})
    columns = {"solution": batch.answers, "status": batch.status, "error": batch.error}
    return pd.DataFrame(columns, dtype=_STRING_DTYPE)


def rate(
    frame: dd.DataFrame | dd.Series, column: str = "puzzle", *, prefix: str = "", **options: Any
) -> dd.DataFrame:
    """Apply `ninefold.rate` lazily to `column`, adding its fields, `status` and `error`.

    `techniques` is a comma-separated string.

    Args:
        prefix: Prepended to the names of the new columns, to avoid collisions.
    """
    return _append_columns(
        frame, column, prefix, partial(_rate_partition, **{"threads": 1, **options})
    )


def _rate_partition(puzzles: pd.Series[Any], **options: Any) -> pd.DataFrame:
    batch = ninefold.rate(iter(puzzles.tolist()), **options)
    names = [*_RATE_FIELDS[options.get("only")], "status", "error"]
    dtypes = {
        name: "float64" if name in _RATE_FIELDS["rating"] else _STRING_DTYPE for name in names
    }
    table = batch.to_pandas().reindex(columns=names)
    if "techniques" in table:
        table["techniques"] = table["techniques"].map(",".join, na_action="ignore")
    return table.astype(dtypes)


def _append_columns(
    frame: dd.DataFrame | dd.Series,
    column: str,
    prefix: str,
    compute_columns: Callable[[pd.Series[Any]], pd.DataFrame],
) -> dd.DataFrame:
    table = frame.to_frame(column) if isinstance(frame, dd.Series) else frame
    if column not in table.columns:
        raise ValueError(f"no column {column!r}: set `column` to one of {list(table.columns)}")
    if table.dtypes[column].kind in "iuf":
        raise ValueError(f"the column {column!r} holds numbers: read it with dtype=str")
    # Evaluating the empty frame also validates the options before any task is submitted.
    meta = table._meta
    new_columns = compute_columns(meta[column]).add_prefix(prefix).columns
    collisions = [name for name in new_columns if name in table.columns]
    # Only the `status` and `error` of an earlier stage may be overwritten. Such a stage also wrote
    # a result column, and `_extend_partition` verifies the values.
    has_earlier_stage = any(prefix + name in table for name in ("solution", "rating", "level"))
    if collisions and not (
        has_earlier_stage and collisions == [f"{prefix}status", f"{prefix}error"]
    ):
        raise _create_collision_error(collisions)
    extend_partition = partial(
        _extend_partition, column=column, prefix=prefix, compute_columns=compute_columns
    )
    extended: dd.DataFrame = table.map_partitions(extend_partition, meta=extend_partition(meta))
    return extended


def _extend_partition(
    partition: pd.DataFrame,
    column: str,
    prefix: str,
    compute_columns: Callable[[pd.Series[Any]], pd.DataFrame],
) -> pd.DataFrame:
    status_name, error_name = f"{prefix}status", f"{prefix}error"
    if status_name in partition and not _is_stage_output(
        partition[status_name], partition[error_name]
    ):
        raise _create_collision_error([status_name, error_name])
    new_columns = compute_columns(partition[column]).add_prefix(prefix)
    return partition.assign(**{name: new_columns[name].array for name in new_columns.columns})


def _is_stage_output(statuses: pd.Series[Any], errors: pd.Series[Any]) -> bool:
    """Whether every row has a status and an error that `solve` or `rate` could have written."""
    has_error = errors.notna()
    return bool(
        statuses[has_error].isin(_STATUSES_WITH_ERROR).all()
        and statuses[~has_error].isin(_STATUSES_WITHOUT_ERROR).all()
    )


def _create_collision_error(names: list[str]) -> ValueError:
    return ValueError(f"the frame already has {names}: drop them, or pass a prefix")


def to_parquet(frame: dd.DataFrame, folder: str | PathLike[str], **options: Any) -> None:
    """Evaluate `frame`, writing a Parquet file for each partition and then an empty `_SUCCESS`.

    `folder` may be a URL, and every worker must be able to write to it. The options are those
    of Dask's `to_parquet`.

    Raises:
        FileExistsError: If `folder` is not empty, because stale files would be read with the new.
    """
    filesystem, path = url_to_fs(str(folder), **options.get("storage_options") or {})
    if filesystem.exists(path) and filesystem.ls(path) and not options.get("overwrite"):
        raise FileExistsError(f"{folder} is not empty: choose another, or pass overwrite=True")
    # A relative path would otherwise be resolved against each worker's working directory.
    frame.to_parquet(filesystem.unstrip_protocol(path), **options, compute=True)
    filesystem.touch(f"{path}/_SUCCESS")
