"""Reading puzzles from files and text."""

from __future__ import annotations

import os
from typing import IO, TYPE_CHECKING, Any, Literal, overload

from ninefold import _native
from ninefold._batch import Batch
from ninefold._grid import Grid

if TYPE_CHECKING:
    Source = str | bytes | os.PathLike[str] | IO[str] | IO[bytes]


@overload
def read(
    source: Source,
    *,
    solutions: Literal[False] = False,
    box: str | None = None,
    from_: str | None = None,
) -> Batch[Grid | None]: ...
@overload
def read(
    source: Source, *, solutions: Literal[True], box: str | None = None, from_: str | None = None
) -> tuple[Batch[Grid | None], Batch[Grid | None]]: ...
def read(
    source: Source, *, solutions: bool = False, box: str | None = None, from_: str | None = None
) -> Any:
    """Read every puzzle of a file, in any format: text, gzip, a workbook or `.npy`.

    An unreadable record keeps its row, with the status "unreadable".

        >>> read("1.4..2..2......1\\n1.4..2..2.....1").error
        [None, 'line 2: 15 cells, 16 expected']

    Args:
        source: A path, a file object, or the contents of a file as text or bytes.
        solutions: Return the pair of the puzzles and the data set's solutions.
    """
    options = (box, from_, None, None, None)
    columns = _native.read_puzzles(_read_bytes(source, options), options, solutions)
    names = ("puzzle", "solution")
    batches = [
        Batch(column, name, Grid._from_text) for column, name in zip(columns, names, strict=False)
    ]
    return tuple(batches) if solutions else batches[0]


def _read_bytes(source: Source, options: _native.Options) -> bytes:
    if isinstance(source, str) and not os.path.exists(source):
        # A short line with letters that is not a puzzle is treated as a mistyped path.
        data = source.encode(errors="replace")
        may_be_path = source.isprintable() and len(source) < 256 and any(map(str.isalpha, source))
        if not may_be_path or _native.read_puzzles(data, options, False)[0].answers[0]:
            return data
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as file:
            return file.read()
    if not isinstance(source, bytes) and not hasattr(source, "read"):
        raise TypeError(
            f"source must be a path, a file, text or bytes, not {type(source).__name__}"
        )
    content = source if isinstance(source, bytes) else source.read()
    return content.encode(errors="replace") if isinstance(content, str) else content
