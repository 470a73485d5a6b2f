"""Checking, grading, explaining and rating."""

from __future__ import annotations

from collections.abc import Iterable
from os import PathLike
from typing import Any, Literal

from ninefold import _native
from ninefold._batch import Batch, get_index, wrap_result
from ninefold._results import Grade, Hint, Path, Rating, Report, Technique
from ninefold._types import Puzzles, RatingRange, add_overloads, format_rating_range


class _Unset:
    """The sentinel default of `answers`, because None means a missing answer."""

    def __repr__(self) -> str:
        return "..."


_UNSET: Any = _Unset()


@add_overloads
def check(
    puzzles: Puzzles,
    answers: Puzzles | None = _UNSET,
    *,
    rules_only: bool = False,
    answer_column: str | None = None,
    box: str | None = None,
    from_: str | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Any:
    """Validate a puzzle and return a `Report`, or grade its answer and return a `Grade`.

        >>> print(check("1.41.2..2.......", rules_only=True))
        no solution
          conflict: 1 is repeated in row 1: r1c1 and r1c4
        ...
        >>> check(["1.4..2..2......1"] * 3, ["1342421321343421", "1.4..2..2......1", None]).status
        ['correct', 'incomplete', 'missing']

    Args:
        answers: One answer for each puzzle, in any representation, or the `pathlib.Path` of an
            answer file. Any valid completion is correct. The answer in a string is its last
            complete grid, whatever surrounds it.
        rules_only: Report only the violations that are detectable without search.
        answer_column: The column or field of the answer file to grade. By default it is detected
            by its name.

    Raises:
        Unreadable: For one puzzle, if it or its answer cannot be read.
    """
    options = (box, from_, None, threads, timeout)
    if answer_column is not None and not isinstance(answers, PathLike):
        raise ValueError("answer_column requires the path of an answer file")
    if answers is _UNSET:
        result = _native.check_puzzles(puzzles, options, rules_only)
        return wrap_result(result, "report", Report, puzzles)
    if rules_only:
        raise ValueError("rules_only cannot be combined with answers")
    if type(answers) is not str:
        if isinstance(answers, PathLike):
            with open(answers, "rb") as file:
                result = _native.grade_file(puzzles, options, file.read(), answer_column)
            return wrap_result(result, "grade", Grade, puzzles)
        puzzle_index, answer_index = get_index(puzzles), get_index(answers)
        has_indexes = puzzle_index is not None and answer_index is not None
        if has_indexes and not puzzle_index.equals(answer_index):
            raise ValueError("the puzzles and the answers have different indexes: align them first")
    return wrap_result(_native.grade_answers(puzzles, options, answers), "grade", Grade, puzzles)


@add_overloads
def hint(
    puzzles: Puzzles,
    *,
    all: bool = False,
    level: str | None = None,
    technique: str | Iterable[str] = (),
    unpruned: bool = False,
    box: str | None = None,
    from_: str | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Hint | Batch[Hint]:
    """Find the next step, or the mistakes of a game in progress.

        >>> hint("1.4..2..2......1").steps[0].technique
        'hidden-single'

    Args:
        all: List every instance of the selected techniques, or else of the simplest that applies.
        level: Use only the techniques up to this level.
        technique: Use only these techniques, or with `level` these as well.
        unpruned: Start with every candidate in each blank.

    Raises:
        Unreadable: For one puzzle. Any other failure is reported in `status`.
    """
    logic_options = (level, _parse_technique_names(technique), unpruned)
    result = _native.find_hints(puzzles, (box, from_, None, threads, timeout), logic_options, all)
    return wrap_result(result, "hint", Hint, puzzles)


@add_overloads
def explain(
    puzzles: Puzzles,
    *,
    level: str | None = None,
    technique: str | Iterable[str] = (),
    unpruned: bool = False,
    box: str | None = None,
    from_: str | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Path | Batch[Path]:
    """Find every step of the solution path. The options are those of `hint`.

        >>> path = explain("1.4..2..2......1")
        >>> path.status, path.level, len(path.steps)
        ('solved', 'easy', 11)

    Raises:
        Unreadable: For one puzzle. Any other failure is reported in `status`.
    """
    logic_options = (level, _parse_technique_names(technique), unpruned)
    result = _native.explain_puzzles(puzzles, (box, from_, None, threads, timeout), logic_options)
    return wrap_result(result, "path", Path, puzzles)


def _parse_technique_names(technique: str | Iterable[str] | None) -> list[str]:
    if isinstance(technique, str):
        return [name.strip() for name in technique.split(",")]
    return list(technique or ())


@add_overloads
def rate(
    puzzles: Puzzles,
    *,
    only: Literal["rating", "level"] | None = None,
    rating: RatingRange | None = None,
    level: str | None = None,
    box: str | None = None,
    from_: str | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Rating | Batch[Rating]:
    """Find the rating, the level and the techniques needed.

        >>> rate("1.4..2..2......1", only="level")
        Rating(status='unique', level='easy')

    Args:
        only: Compute only the ratings or only the level, which is faster.
        rating: A filter, such as `"7..8.5"` or `(7, 8.5)`. A puzzle outside it gets None and the
            status "filtered", and its rating stops as soon as that is certain.
        level: A filter by level.

    Raises:
        PuzzleError: For one puzzle: `Unreadable`, `NoSolution`, `MultipleSolutions`, `Stuck` or
            `Timeout`.
    """
    options = (box, from_, None, threads, timeout)
    result = _native.rate_puzzles(puzzles, options, only, format_rating_range(rating), level)
    return wrap_result(result, "rating", Rating, puzzles)


def techniques() -> list[Technique]:
    """List the solving techniques, in the order in which they are tried."""
    return [Technique(*entry) for entry in _native.list_techniques()]
