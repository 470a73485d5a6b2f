"""The results of a batch of puzzles."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, repeat
from typing import TYPE_CHECKING, Any, TypeVar, overload

from ninefold._native import BatchColumns
from ninefold._results import Path
from ninefold._status import OK_STATUSES
from ninefold._table import build_columns

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd

T = TypeVar("T", covariant=True)

# A status, an error message, and the number of consecutive rows that have them.
StatusRun = tuple[str, str | None, int]


class Batch(Sequence[T]):
    """The results of many puzzles, in input order, with a status for each.

    Row k is the result of the same call on puzzle k alone, or None if that call would raise. The
    columns `answers`, `status`, `error` and `ok` have the container type of the input: lists,
    arrays, or pandas columns with the same index.
    """

    def __init__(
        self,
        columns: BatchColumns,
        name: str,
        wrap_row: Callable[[Any], T] | None = None,
        puzzles: object = None,
    ) -> None:
        # Pickles store these six attributes by name.
        self._answers = columns.answers
        self._runs: list[StatusRun] = columns.runs
        self._name = name
        self._wrap = wrap_row
        self._index: Any = get_index(puzzles)
        self._is_array: bool = hasattr(puzzles, "__array__")
        if isinstance(puzzles, Batch):
            self._is_array = puzzles._is_array
            self._inherit_errors(puzzles)

    def _inherit_errors(self, previous: Batch[Any]) -> None:
        """Keep the status and error of each row that failed in `previous`."""
        if any(error for _, error, _ in previous._runs):
            rows = zip(previous._iter_outcomes(), self._iter_outcomes(), strict=True)
            self._runs = [(*(old if old[1] else new), 1) for old, new in rows]

    @cached_property
    def answers(self) -> Any:
        """The results. In an array, the grid of a failed row is all zeros, and its count is -1."""
        if not isinstance(self._answers, list):
            return self._answers
        return self._attach_index(self._cached_rows, self._name)

    @cached_property
    def status(self) -> Any:
        """The status of each row, such as "unique", "multiple", "none" or "unreadable"."""
        return self._expand_runs([status for status, _, _ in self._runs], "status", str)

    @cached_property
    def error(self) -> Any:
        """The error message of each row, or None if the row has a result."""
        return self._expand_runs([error for _, error, _ in self._runs], "error", object)

    @cached_property
    def ok(self) -> Any:
        """Whether the status of each row is a success, such as "unique", "solved" or "correct"."""
        return self._expand_runs([status in OK_STATUSES for status, _, _ in self._runs], "ok", bool)

    def to_pandas(self) -> pd.DataFrame:
        """Return a data frame with the fields of the command line's JSON, which Parquet can store.

        In `steps`, each `reason` is a string, and its house or nested step is in the sibling field
        `house` or `step`. Grids become text if their types differ or their box shape is not the
        default.
        """
        import pandas as pd

        # Cached rows would retain their fields, at several times the size of the frame.
        columns = build_columns(self._create_rows(), len(self), self._name)
        index = pd.RangeIndex(len(self)) if self._index is None else self._index
        table = pd.DataFrame(columns, index=index)
        table["status"] = [status for status, _ in self._iter_outcomes()]
        table["error"] = pd.array([error for _, error in self._iter_outcomes()], dtype="string")
        return table

    @cached_property
    def _cached_rows(self) -> list[Any]:
        rows = self._create_rows()
        return rows if isinstance(rows, list) else list(rows)

    @property
    def _is_row_cache_enabled(self) -> bool:
        """A cached `Path` would retain its decoded steps, at over 10 times its encoded size."""
        return self._wrap is not Path

    def _create_rows(self) -> Iterable[Any]:
        values: Iterable[Any] = self._answers
        if not isinstance(values, list):
            pairs = zip(values, self._iter_outcomes(), strict=True)
            values = (None if error else value for value, (_, error) in pairs)
        return self._wrap_values(values)

    def _wrap_values(self, values: Iterable[Any]) -> Iterable[Any]:
        wrap_row = self._wrap
        if wrap_row is None:
            return values
        return (None if value is None else wrap_row(value) for value in values)

    def _iter_outcomes(self) -> Iterator[tuple[str, str | None]]:
        """Yield the status and the error of each row."""
        runs = (repeat((status, error), length) for status, error, length in self._runs)
        return chain.from_iterable(runs)

    def _expand_runs(self, values: list[Any], name: str, dtype: type) -> Any:
        """Build the column `name` from one value for each run."""
        lengths = [length for _, _, length in self._runs]
        if self._index is None and not self._is_array:
            return list(chain.from_iterable(map(repeat, values, lengths)))
        import numpy as np

        return self._attach_index(np.repeat(np.array(values, dtype), lengths), name)

    def _attach_index(self, values: Any, name: str) -> Any:
        if self._index is None:
            return values
        import pandas as pd

        return pd.Series(values, index=self._index, name=name)

    def __len__(self) -> int:
        return len(self._answers)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        if self._is_row_cache_enabled:
            return self._cached_rows[index]
        if isinstance(index, slice):
            return list(self._wrap_values(self._answers[index]))
        row: T = next(iter(self._wrap_values([self._answers[index]])))
        return row

    def __iter__(self) -> Iterator[T]:
        return iter(self._cached_rows if self._is_row_cache_enabled else self._create_rows())

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray[Any, Any]:
        import numpy as np

        answers = self._answers
        if isinstance(answers, list):
            answers = np.fromiter(self, object, len(self))
        return np.array(answers, dtype) if copy else np.asarray(answers, dtype)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Batch | list):
            return NotImplemented
        if isinstance(other, Batch) and list(self._iter_outcomes()) != list(other._iter_outcomes()):
            return False
        return list(map(_to_comparable, self)) == list(map(_to_comparable, other))

    def __bool__(self) -> bool:
        raise TypeError("the truth value of a Batch is ambiguous: use all(batch.ok) or len(batch)")

    def __repr__(self) -> str:
        counts: Counter[str] = Counter()
        for status, _, length in self._runs:
            counts[status] += length
        summary = ", ".join(f"{count:,} {status}" for status, count in counts.most_common())
        return f"<Batch of {len(self):,}{summary and ': '}{summary}>"

    def __getstate__(self) -> dict[str, Any]:
        # Native records cannot be pickled, but the rows that wrap them can.
        answers = list(self) if isinstance(self._answers, list) else self._answers
        state = {name: vars(self)[name] for name in ("_runs", "_name", "_index", "_is_array")}
        wrap_row = None if isinstance(answers, list) else self._wrap
        return {**state, "_answers": answers, "_wrap": wrap_row}


def _to_comparable(row: Any) -> object:
    return row.tolist() if hasattr(row, "tolist") else row


def is_pandas_instance(value: object, class_name: str) -> bool:
    """Whether `value` is an instance of `pandas.<class_name>`. Does not import pandas."""
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, getattr(pandas, class_name))


def get_index(puzzles: Any) -> Any:
    """Return the pandas index of `puzzles`, or None."""
    if is_pandas_instance(puzzles, "Series") or is_pandas_instance(puzzles, "DataFrame"):
        return puzzles.index
    return puzzles._index if type(puzzles) is Batch else None


def wrap_result(
    result: Any, name: str, wrap_row: Callable[[Any], T] | None, puzzles: object
) -> T | Batch[T]:
    """Convert the `result` of a native function to one value or a `Batch`."""
    if type(result) is BatchColumns:
        return Batch(result, name, wrap_row, puzzles)
    value: T = result if wrap_row is None or result is None else wrap_row(result)
    return value
