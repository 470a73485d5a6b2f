"""The Python part of `cargo xtask bench python`.

The argument is a puzzle file. For each case name on standard input, this prints the seconds needed
to solve the whole file on one thread and materialize the answers.
"""

import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

import ninefold


def measure_batch(puzzles: Any) -> float:
    start = time.perf_counter()
    solutions = ninefold.solve(puzzles, threads=1)
    answers = solutions.answers
    seconds = time.perf_counter() - start
    assert len(answers) == len(puzzles)
    assert all(solutions.ok)
    return seconds


def measure_calls(
    solve: Callable[[Any], object], puzzles: Sequence[Any], sample_size: int = 0
) -> float:
    """Time one call per puzzle, extrapolating from `sample_size` puzzles if it is nonzero."""
    sample = puzzles[:: max(len(puzzles) // sample_size, 1)] if sample_size else puzzles
    start = time.perf_counter()
    for puzzle in sample:
        solve(puzzle)
    return (time.perf_counter() - start) * len(puzzles) / len(sample)


def measure_rustoku(lines: list[str]) -> float:
    import rustoku

    return measure_calls(rustoku.solve, lines, sample_size=200)


def measure_py_sudoku(grids: list[Any]) -> float:
    from sudoku import Sudoku

    return measure_calls(lambda rows: Sudoku(3, 3, board=rows).solve(), grids, sample_size=10)


def main() -> None:
    lines = Path(sys.argv[1]).read_text().split()
    digits = "".join(lines).replace(".", "0").encode()
    uint8_grids = np.frombuffer(digits, np.uint8).reshape(-1, 9, 9) - np.uint8(ord("0"))
    int64_grids, arrays, lists = (
        uint8_grids.astype(np.int64),
        list(uint8_grids),
        uint8_grids.tolist(),
    )
    cases: dict[str, Callable[[], float]] = {
        "uint8 array": lambda: measure_batch(uint8_grids),
        "int64 array": lambda: measure_batch(int64_grids),
        "list of strings": lambda: measure_batch(lines),
        "one string a call": lambda: measure_calls(ninefold.solve, lines),
        "one array a call": lambda: measure_calls(ninefold.solve, arrays),
        "one nested list a call": lambda: measure_calls(ninefold.solve, lists),
        "rustoku": lambda: measure_rustoku(lines),
        "py-sudoku": lambda: measure_py_sudoku(lists),
    }
    for name in sys.stdin:
        print(cases[name.strip()](), flush=True)


if __name__ == "__main__":
    main()
