"""A single puzzle, in each representation."""

from collections import deque

import numpy as np
import pandas as pd
import pytest
from support import (
    CONFLICTING,
    EMPTY,
    PUZZLE,
    PUZZLES,
    get_corpus_path,
    is_solution,
    parse_cells,
    parse_rows,
    split_rows,
)

import ninefold

SOLUTION = ninefold.solve(PUZZLE)
DTYPES = ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", "f4", "f8"]


@pytest.mark.parametrize("method", ["fast", "backtrack", "logic"])
def test_line_input_returns_line(method):
    for puzzle in PUZZLES[:5]:
        solution = ninefold.solve(puzzle, method=method)
        assert type(solution) is str
        assert is_solution(solution, puzzle)


@pytest.mark.parametrize(
    "represent",
    [
        parse_cells,
        lambda line: parse_rows(line),
        lambda line: split_rows([digit or None for digit in parse_cells(line)]),
        split_rows,
        list,
        lambda line: split_rows(list(line)),
        lambda line: split_rows([symbol.strip(".") for symbol in line]),
        lambda line: "\n".join(split_rows(line)),
        lambda line: ninefold.convert(line, "grid"),
        ninefold.Grid,
    ],
)
def test_result_has_input_representation(represent):
    solution = ninefold.solve(represent(PUZZLE))
    assert solution == represent(SOLUTION)
    assert type(solution) is type(represent(SOLUTION))
    assert ninefold.solve([represent(PUZZLE), represent(CONFLICTING)]) == [
        represent(SOLUTION),
        None,
    ]


@pytest.mark.parametrize("shape", [(81,), (9, 9)])
@pytest.mark.parametrize("dtype", DTYPES)
def test_array_dimensions_and_dtype_are_preserved(dtype, shape):
    puzzle = np.array(parse_cells(PUZZLE), dtype).reshape(shape)
    solution = ninefold.solve(puzzle)
    assert (solution.dtype, solution.shape) == (puzzle.dtype, shape)
    assert solution.ravel().tolist() == parse_cells(SOLUTION)
    assert puzzle.ravel().tolist() == parse_cells(PUZZLE)


@pytest.mark.parametrize(
    "represent",
    [
        np.asfortranarray,
        lambda grid: grid.astype(">i4"),
        lambda grid: grid.astype("f2"),
        lambda grid: grid.astype(object),
        lambda grid: np.where(grid == 0, np.nan, grid),
        lambda grid: np.ma.masked_equal(np.where(grid == 0, 7777, grid), 7777),
        lambda grid: np.frombuffer(b"x" + grid.tobytes(), grid.dtype, offset=1).reshape(9, 9),
        lambda grid: list(grid),
        lambda grid: deque(grid.tolist()),
        lambda grid: [list(row) for row in grid],
        lambda grid: tuple(map(tuple, grid.tolist())),
    ],
)
def test_non_native_arrays_are_normalized(represent):
    solution = ninefold.solve(represent(np.array(parse_rows(PUZZLE))))
    assert np.array(solution).tolist() == parse_rows(SOLUTION)


@pytest.mark.parametrize("format", ["pencil", "sukaku", "json", "hodoku", "sudokuwiki", "sdk"])
def test_any_format_is_read(format):
    assert ninefold.convert(ninefold.solve(ninefold.convert(PUZZLE, format))) == SOLUTION


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (3, 2), (3, 4), (4, 4)])
def test_any_shape_is_solved(box):
    name, size = "{}x{}".format(*box), box[0] * box[1]
    puzzle = ninefold.generate(box=name, seed=1, givens=size * size * 2 // 3)
    solution = ninefold.solve(puzzle, box=name)
    assert ninefold.solve(ninefold.Grid(puzzle, box=name)).box == name
    puzzle, solution = puzzle.split()[0], solution.split()[0]
    assert is_solution(solution, puzzle, box)
    for represent in (split_rows, list, lambda line: parse_rows(line)):
        assert ninefold.solve(represent(puzzle), box=name) == represent(solution)


@pytest.mark.parametrize("value", [10, -1, 255, 256, 257, 261, -251, 2**32 + 5, 2**63 - 1])
def test_out_of_range_value_never_wraps(value):
    puzzle = [0, value, *[0] * 79]
    dtypes = [name for name in DTYPES[:8] if np.iinfo(name).min <= value <= np.iinfo(name).max]
    for argument in [puzzle, split_rows(puzzle), *(np.array(puzzle, dtype) for dtype in dtypes)]:
        with pytest.raises(ninefold.Unreadable, match=f"r1c2 holds {value}, which is not a digit"):
            ninefold.solve(argument, first=True)


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        (PUZZLE[:80], "80 cells, 81 expected"),
        (parse_cells(PUZZLE)[:80], "80 cells, 81 expected"),
        (np.zeros(80, int), "80 cells, 81 expected"),
        ("", "no puzzle found"),
        (f"{PUZZLE}\n{PUZZLE}", "more than one puzzle"),
        ("\ud800" * 81, "surrogates"),
        (parse_rows(PUZZLE)[:8], "8 rows of 9 cells"),
        (np.zeros((8, 9), int), "8 rows of 9 cells"),
        ([*parse_rows(PUZZLE)[:8], [0] * 8], "row 9: 8 cells in a row of 9"),
        ([[0] * 7] * 7, "a 7x7 grid cannot be cut into boxes"),
        ([2.5] + [0] * 80, "r1c1 holds 2.5"),
        ([10**30] + [0] * 80, f"r1c1 holds {10**30}"),
        (np.full(81, np.inf), "r1c1 holds inf"),
        (["-1"] + ["."] * 80, "r1c1 holds '-1'"),
        (np.zeros((2, 2, 9, 9), int), r"shape \[2, 2, 9, 9\]"),
        (np.zeros((5, 80), int), "80 cells, 81 expected"),
    ],
)
def test_unreadable_message_names_cause(argument, message):
    with pytest.raises(ninefold.Unreadable, match=message):
        ninefold.solve(argument)


@pytest.mark.parametrize("argument", [5, {}, {PUZZLE}, np.zeros(81, bool), np.int64(3)])
def test_unsupported_type_raises_type_error(argument):
    with pytest.raises(TypeError, match="puzzle"):
        ninefold.solve(argument)


@pytest.mark.parametrize(
    "null", [None, pd.NA, pd.NaT, np.nan, np.float32("nan"), np.float64("nan"), np.ma.masked]
)
@pytest.mark.parametrize(
    "function",
    [
        *(ninefold.solve, ninefold.count, ninefold.check, ninefold.hint, ninefold.explain),
        *(ninefold.rate, ninefold.shuffle, ninefold.canonical, ninefold.minimize),
        *(ninefold.convert, ninefold.Grid),
        lambda null: ninefold.count(null, list=True),
        lambda null: ninefold.check(null, SOLUTION),
        lambda null: ninefold.check(PUZZLE, null),
        lambda null: ninefold.check(PUZZLES, null),
    ],
)
def test_null_scalar_raises_unreadable(function, null):
    with pytest.raises(ninefold.Unreadable) as raised:
        function(null)
    assert raised.value.status == "missing"


def test_each_status_maps_to_its_exception():
    with pytest.raises(ninefold.NoSolution, match="1 is repeated in row 1"):
        ninefold.solve(CONFLICTING)
    with pytest.raises(ninefold.MultipleSolutions, match="several solutions") as multiple:
        ninefold.solve(EMPTY)
    assert multiple.value.solution == ninefold.solve(EMPTY, first=True)
    assert is_solution(multiple.value.solution, EMPTY)
    with pytest.raises(ninefold.Stuck, match="81 cells unsolved") as stuck:
        ninefold.solve(EMPTY, method="ac3")
    assert stuck.value.position.candidates[0][0] == list(range(1, 10))
    with pytest.raises(ninefold.Timeout, match=r"^out of time: .* solutions$") as timeout:
        ninefold.count(EMPTY, limit=10**15, timeout=0.05)
    assert timeout.value.at_least > 0
    with pytest.raises(ninefold.Unsupported, match="only 9x9"):
        ninefold.convert("." * 16, "sukaku")


def test_default_budget_error_names_the_timeout_argument():
    puzzle = ninefold.read(get_corpus_path("puzzles/pencilmark/hard-1m.txt"))[0]
    with pytest.raises(ninefold.Timeout, match=r"^out of time.*work budget.*timeout="):
        ninefold.solve(puzzle, method="logic")


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ({"method": "guess"}, "choose from fast"),
        ({"box": "3"}, "not a box shape"),
        ({"box": "2x3"}, r"box shape 2x3 makes a 6x6 \(`box`\)|81 cells"),
        ({"to": "pdf"}, "not a format"),
        ({"threads": 0}, "threads must be an integer from 1"),
        ({"threads": -1}, "threads must be an integer from 1"),
        ({"timeout": 0}, "above 0"),
        ({"timeout": float("nan")}, "above 0"),
    ],
)
def test_invalid_option_raises_value_error(option, message):
    with pytest.raises(ValueError, match=message):
        ninefold.solve(PUZZLE, **option)


@pytest.mark.parametrize("represent", [np.array, list])
def test_ambiguous_16x16_matrix_requires_box(represent):
    small = represent([parse_cells(puzzle) for puzzle in ninefold.generate(16, box="2x2", seed=1)])
    with pytest.raises(ninefold.Unreadable, match='box="4x4" or box="2x2"'):
        ninefold.solve(small)
    assert all(ninefold.solve(small, box="2x2").ok)
    large = ninefold.solve(represent([[0] * 16] * 16), first=True)
    assert sorted(large[0]) == list(range(1, 17))
    assert np.array_equal(ninefold.solve(large), large)
