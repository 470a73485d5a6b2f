"""A non-default box shape is carried from each result into the next call."""

import io
import pickle
from functools import partial

import numpy as np
import pandas as pd
import pytest
from support import is_solution, parse_cells, parse_rows, split_rows

import ninefold

SUFFIX = " box=3x2"
PUZZLES, SOLUTIONS = ninefold.generate(20, box="3x2", seed=1, solutions=True)
BARE_LINES = [puzzle.removesuffix(SUFFIX) for puzzle in PUZZLES]
COMMANDS = [
    ninefold.solve,
    partial(ninefold.solve, method="backtrack"),
    partial(ninefold.shuffle, seed=1),
    ninefold.minimize,
]
REPRESENTATIONS = [
    str,
    lambda line: "\n".join(split_rows(line)),
    lambda line: "\n".join(map(",".join, split_rows(line))),
    lambda line: ninefold.Grid(line, box="3x2"),
    list,
    split_rows,
    parse_cells,
    parse_rows,
    lambda line: np.array(parse_cells(line), "f4"),
    lambda line: np.array(parse_rows(line)),
]


def assert_shape_is_carried(grids):
    assert set(ninefold.solve(grids).status) == {"unique"}
    assert {ninefold.Grid(grid).box for grid in grids} == {"3x2"}


def test_lines_end_with_one_box_suffix():
    line = BARE_LINES[0]
    assert is_solution(SOLUTIONS[0].removesuffix(SUFFIX), line, (3, 2))
    with pytest.raises(ninefold.MultipleSolutions) as raised:
        ninefold.solve("." * 36, box="3x2")
    report = ninefold.check("." * 36, box="3x2")
    lines = [
        *(PUZZLES[0], SOLUTIONS[0], raised.value.solution, report.solution, report.other_solution),
        *(command(line, box="3x2") for command in (*COMMANDS, ninefold.convert)),
        *ninefold.solve([line, line], box="3x2"),
        *ninefold.count(line, box="3x2", list=True),
        ninefold.solve(parse_rows(line), box="3x2", to="line"),
        ninefold.explain(line, box="3x2").solution,
    ]
    assert {line[36:] for line in lines} == {SUFFIX}


def test_default_shape_has_no_tag():
    line = ninefold.generate(box="2x3", seed=1)
    assert len(line) == len(ninefold.solve(line, box="2x3")) == 36
    assert type(ninefold.solve(parse_rows(line), box="2x3")) is list
    assert ninefold.generate(box="2x3", to="array").dtype.metadata is None


@pytest.mark.parametrize("box", ["3x2", "4x2", "4x3", "2x8"])
def test_generated_lines_are_solved_without_box(box):
    puzzles, solutions = ninefold.generate(3, box=box, level="easy", seed=1, solutions=True)
    assert ninefold.solve(puzzles) == solutions
    assert ninefold.solve(puzzles[0]) == solutions[0]
    assert all(ninefold.check(puzzles, solutions).ok)
    assert {grid.box for grid in ninefold.read("\n".join(puzzles))} == {box}


@pytest.mark.parametrize("count", [5, 6, 36])
def test_generated_arrays_are_solved_without_box(count):
    puzzles, solutions = ninefold.generate(count, box="3x2", seed=1, solutions=True, to="array")
    assert type(puzzles) is np.ndarray
    for array in (puzzles, np.array(puzzles), puzzles.reshape(count, 36), list(puzzles)):
        assert np.array_equal(np.reshape(ninefold.solve(array).answers, (count, 6, 6)), solutions)
    assert np.array_equal(ninefold.solve(puzzles[0]), solutions[0])
    assert_shape_is_carried(solutions[::2])


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("represent", REPRESENTATIONS)
def test_every_representation_carries_the_shape(command, represent):
    puzzles = list(map(represent, BARE_LINES))
    assert_shape_is_carried([command(puzzle, box="3x2") for puzzle in puzzles])
    assert ninefold.check(command(puzzles[0], box="3x2"))
    for container in (puzzles, pd.Series(puzzles, dtype=object)):
        batch = command(container, box="3x2")
        stored = pickle.dumps(batch)
        assert b"ninefold._" not in stored
        table = pd.read_parquet(io.BytesIO(batch.to_pandas().to_parquet()))
        for grids in (batch, batch.answers, pickle.loads(stored), table.iloc[:, 0]):
            assert_shape_is_carried(grids)


@pytest.mark.parametrize("command", COMMANDS)
def test_array_batch_carries_the_shape(command):
    batch = command(np.array(list(map(parse_rows, BARE_LINES))), box="3x2")
    restored = pickle.loads(pickle.dumps(batch))
    for grids in (batch, batch.answers, np.asarray(batch), restored, batch.to_pandas().iloc[:, 0]):
        assert_shape_is_carried(grids)


def test_box_argument_overrides_the_tag():
    transposed = ninefold.generate(box="3x2", seed=1, to="array").T
    assert ninefold.Grid(ninefold.solve(transposed, box="2x3")).box == "2x3"


@pytest.mark.parametrize("format", ["line", "grid", "compact", "csv", "sheet", "json", "pencil"])
@pytest.mark.parametrize(
    "command",
    [
        partial(ninefold.generate, seed=1),
        *(partial(command, BARE_LINES[0]) for command in (*COMMANDS, ninefold.convert)),
    ],
)
def test_requested_format_carries_the_shape(command, format):
    assert_shape_is_carried([command(box="3x2", to=format)])


def test_saving_a_tagged_array_warns():
    with pytest.warns(UserWarning, match="metadata"):
        np.save(io.BytesIO(), ninefold.generate(box="3x2", seed=1, to="array"))
