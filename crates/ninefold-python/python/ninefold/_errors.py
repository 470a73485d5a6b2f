"""The exceptions that a call with a single puzzle raises."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ninefold._status import Status

if TYPE_CHECKING:
    from ninefold._grid import Grid


class PuzzleError(ValueError):
    """The call has no result for the puzzle. The message names the cause."""

    status: str
    """The status that the puzzle would have in a `Batch`."""


class Unreadable(PuzzleError):
    """The input is null, is not a puzzle, or holds a value that is neither a digit nor a blank."""


class NoSolution(PuzzleError):
    """The puzzle has no solution. `check` reports the cause."""


class MultipleSolutions(PuzzleError):
    """The puzzle has more than one solution."""

    solution: Any = None
    """One of the solutions, if raised by `solve`."""


class Stuck(PuzzleError):
    """The selected method cannot finish the puzzle."""

    position: Grid | None = None
    """The final position, if raised by `solve`."""


class Timeout(PuzzleError):
    """`timeout` expired or, without it, the default work budget was exhausted."""

    at_least: float | None = None
    """A lower bound on the count or the rating."""


class Unsupported(PuzzleError):
    """The requested format cannot represent the puzzle, or the puzzle has no canonical form."""


# Maps a status to its exception class and to the attribute that holds a partial result.
ERRORS_BY_STATUS: dict[Status, tuple[type[PuzzleError], str]] = {
    Status.UNREADABLE: (Unreadable, ""),
    Status.MISSING: (Unreadable, ""),
    Status.NONE: (NoSolution, ""),
    Status.MULTIPLE: (MultipleSolutions, "solution"),
    Status.STUCK: (Stuck, "position"),
    Status.TIMEOUT: (Timeout, "at_least"),
    Status.UNSUPPORTED: (Unsupported, ""),
}


def create_error(status: str, message: str, partial_result: object) -> PuzzleError:
    """Create the exception for `status`. Called by the native module."""
    error_class, attribute = ERRORS_BY_STATUS[Status(status)]
    error = error_class(message)
    error.status = status
    if partial_result is not None:
        setattr(error, attribute, partial_result)
    return error
