"""The statuses that the package's own code depends on.

A result holds its status as a plain string from the engine, so neither users nor pickles see these
members.
"""

from enum import Enum


class Status(str, Enum):
    """Each member equals, and hashes as, its string."""

    CONSISTENT = "consistent"
    CORRECT = "correct"
    DONE = "done"
    FILTERED = "filtered"
    MISSING = "missing"
    MULTIPLE = "multiple"
    NONE = "none"
    OPEN = "open"
    SOLVED = "solved"
    STUCK = "stuck"
    TIMEOUT = "timeout"
    UNIQUE = "unique"
    UNREADABLE = "unreadable"
    UNSUPPORTED = "unsupported"


# The statuses for which `Batch.ok` and `bool(record)` are true.
OK_STATUSES = frozenset(
    {Status.UNIQUE, Status.SOLVED, Status.CONSISTENT, Status.CORRECT, Status.OPEN, Status.DONE}
)
