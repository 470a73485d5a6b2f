"""Batches, with each row compared to the same call on a single puzzle."""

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
)

import ninefold

SOLUTION = ninefold.solve(PUZZLE)
# Long enough for several chunks and threads.
MIXED = [*ninefold.shuffle(PUZZLES * 150, seed=1), EMPTY, CONFLICTING, *PUZZLES]
MIXED_ARRAY = np.array([parse_cells(line) for line in MIXED])


def call_single(function, puzzle):
    try:
        return function(puzzle), None
    except ninefold.PuzzleError as error:
        return None, str(error)


@pytest.mark.parametrize(
    "function",
    [
        ninefold.solve,
        lambda puzzles: ninefold.count(puzzles, limit=50),
        lambda puzzles: ninefold.count(puzzles, limit=3, list=True),
        ninefold.check,
        ninefold.hint,
        ninefold.explain,
        ninefold.rate,
        ninefold.canonical,
        ninefold.minimize,
        lambda puzzles: ninefold.convert(puzzles, "sukaku"),
    ],
)
def test_invalid_row_does_not_affect_other_rows(function):
    puzzles = [
        "oops",
        PUZZLE,
        CONFLICTING,
        "",
        "1.4..2..2......1",
        PUZZLE[:-2] + "..",
        [300] * 81,
        PUZZLE,
    ]
    batch = function(puzzles)
    assert list(zip(batch, batch.error, strict=True)) == [
        call_single(function, puzzle) for puzzle in puzzles
    ]


@pytest.mark.parametrize(
    "invalid_row", [None, np.nan, pd.NA, "", "5", 5, 1e80, [], [0, 0], [0] * 80, {}, b"?"]
)
@pytest.mark.parametrize("represent", [str, parse_cells, lambda line: parse_rows(line)])
def test_invalid_first_row_does_not_change_batch_detection(invalid_row, represent):
    batch = ninefold.solve([invalid_row, represent(PUZZLE)])
    assert batch.answers == [None, represent(SOLUTION)]
    assert batch.status in (["missing", "unique"], ["unreadable", "unique"])
    assert batch.error[0]


@pytest.mark.parametrize("length", [0, 1, 9, 16, 81, 257])
def test_batch_detection_is_independent_of_length(length):
    for puzzles in (MIXED[:length], MIXED_ARRAY[:length], MIXED_ARRAY[:length].tolist()):
        assert list(ninefold.solve(puzzles).status) == ["unique"] * length


@pytest.mark.parametrize("threads", [1, 2, 7, None])
def test_results_are_independent_of_thread_count(threads):
    batch = ninefold.solve(MIXED, threads=threads)
    assert batch == [call_single(ninefold.solve, puzzle)[0] for puzzle in MIXED]
    assert batch.status == ["unique"] * 3000 + ["multiple", "none"] + ["unique"] * 20
    assert ninefold.shuffle(MIXED, seed=2, threads=threads) == ninefold.shuffle(MIXED, seed=2)


@pytest.mark.parametrize("dtype", ["u1", "i2", "i8", "f4"])
@pytest.mark.parametrize(
    "create_view",
    [
        lambda table: table,
        lambda table: table.reshape(-1, 9, 9),
        lambda table: table[::-3],
        lambda table: table[:, ::-1],
        lambda table: np.hstack([table, table])[:, :81],
        np.asfortranarray,
        lambda table: table.reshape(-1, 9, 9).transpose(0, 2, 1),
        lambda table: np.broadcast_to(table[0], (5, 81)),
    ],
)
def test_strided_arrays_match_lists(create_view, dtype):
    puzzles = create_view(MIXED_ARRAY[-400:].astype(dtype))
    batch, reference = ninefold.solve(puzzles), ninefold.solve(puzzles.tolist())
    assert (batch.answers.shape, batch.answers.dtype) == (puzzles.shape, puzzles.dtype)
    assert batch.status.tolist() == reference.status
    assert batch.answers[batch.ok].tolist() == [row for row in reference if row]
    assert not batch.answers[~batch.ok].any()
    assert np.asarray(batch) is batch.answers


def test_sizes_and_symbols_may_be_mixed():
    large = [ninefold.solve([0] * size**2, first=True) for size in (4, 16, 25, 36)]
    lines = [ninefold.convert(grid) for grid in large]
    letters = "".join(chr(ord("A") + digit - 1) for digit in large[1])
    solutions = [*lines, letters, letters, SOLUTION, " ".join(map(str, large[1])), SOLUTION]
    assert ninefold.solve(solutions) == solutions


def test_out_of_range_array_row_is_unreadable():
    puzzles = MIXED_ARRAY.copy()
    puzzles[1, 2], puzzles[2999, 0] = 256, -1
    batch = ninefold.solve(puzzles)
    assert np.flatnonzero(~batch.ok).tolist() == [1, 2999, 3000, 3001]
    assert batch.error[1].startswith("r1c3 holds 256")
    assert batch[1] is None
    assert np.array_equal(batch.answers[batch.ok], ninefold.solve(MIXED_ARRAY).answers[batch.ok])
    counts = ninefold.count(puzzles[-23:], limit=5)
    assert counts.answers[:4].tolist() == [-1, 5, 0, 1]
    assert counts[:4] == [None, 5, 0, 1]


@pytest.mark.parametrize("dtype", [object, "string", "string[pyarrow]", "category"])
def test_series_index_is_preserved(dtype):
    table = pd.DataFrame({"puzzle": [PUZZLE, None, EMPTY]}, index=[7, 3, 7], dtype=dtype)
    batch = ninefold.solve(table["puzzle"])
    assert batch.status.to_dict() == {7: "multiple", 3: "missing"}
    assert batch.answers.index.tolist() == [7, 3, 7]
    table["solution"] = batch
    assert table["solution"].dropna().tolist() == [SOLUTION]
    assert table[batch.ok].index.tolist() == [7]


def test_numeric_pandas_inputs():
    assert ninefold.solve(pd.Series([np.nan] * 81)).status.tolist() == ["missing"] * 81
    assert len(ninefold.solve(pd.Series([], dtype=float))) == 0
    cell_table = pd.DataFrame(MIXED_ARRAY[:3], index=list("abc"))
    assert ninefold.solve(cell_table).status.to_dict() == dict.fromkeys("abc", "unique")
    assert (
        ninefold.solve(cell_table.loc["a"]).tolist()
        == ninefold.solve(cell_table).answers[0].tolist()
    )
    grid_table = pd.DataFrame(parse_rows(PUZZLE), dtype="Int64").replace(0, pd.NA)
    assert ninefold.solve(grid_table).tolist() == parse_rows(SOLUTION)
    with pytest.raises(TypeError, match="pass the column"):
        ninefold.solve(pd.DataFrame({"puzzle": PUZZLES}))


def test_integer_without_leading_zeros_is_unreadable():
    number = int("00" + PUZZLE.replace(".", "0")[2:])
    assert "leading zeros" in ninefold.solve(pd.Series([number])).error[0]


def test_other_collections_are_batches():
    expected = ninefold.solve(PUZZLES).answers
    for puzzles in (iter(PUZZLES), tuple(PUZZLES), np.array(PUZZLES), np.array(PUZZLES, "S")):
        assert ninefold.solve(puzzles) == expected
    arrays = ninefold.solve(list(MIXED_ARRAY[:2].astype("i2")))
    assert [(row.dtype, row.shape) for row in arrays] == [("i2", (81,))] * 2


def test_batch_is_accepted_as_input():
    for puzzles in ([PUZZLE, EMPTY], np.array([parse_cells(PUZZLE), parse_cells(EMPTY)])):
        solutions = ninefold.solve(puzzles)
        assert list(ninefold.count(solutions).status) == ["unique", "multiple"]
        assert ninefold.count(solutions) == [1, None]
        assert not ninefold.check(puzzles, solutions).ok[1]


def test_to_pandas_has_result_fields():
    table = ninefold.count([PUZZLE, EMPTY, "?"], limit=9).to_pandas()
    assert table.columns.tolist() == ["count", "exact", "status", "error"]
    assert table.iloc[:2, :3].to_numpy().tolist() == [[1, True, "unique"], [9, False, "multiple"]]
    assert ninefold.rate(PUZZLES).to_pandas()["rating"].tolist() == [
        ninefold.rate(puzzle).rating for puzzle in PUZZLES
    ]


def test_batch_has_no_truth_value():
    with pytest.raises(TypeError, match=r"all\(batch.ok\)"):
        bool(ninefold.check([CONFLICTING]))


def test_corpus_is_solved_and_graded():
    puzzles = ninefold.read(get_corpus_path("puzzles/top1465.txt"))
    assert all(map(is_solution, ninefold.solve(puzzles), puzzles))
    assert set(ninefold.solve(get_corpus_path("puzzles/multi.txt")).status) == {"multiple"}
    assert all(
        ninefold.check(*ninefold.read(get_corpus_path("puzzles/kaggle.csv"), solutions=True)).ok
    )
