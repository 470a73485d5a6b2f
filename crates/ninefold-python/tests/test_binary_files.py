"""NumPy files and workbooks, as the paths that users pass."""

import json

import numpy as np
import pytest
from support import get_corpus_path, parse_cells

import ninefold


@pytest.mark.parametrize("dtype", ["u1", "i8", "f4"])
def test_npy_path_is_read_and_graded(dtype, tmp_path):
    puzzles, solutions = ninefold.generate(5, seed=1, solutions=True, to="array")
    puzzle_path, answer_path = tmp_path / "puzzles.npy", tmp_path / "answers.npy"
    np.save(puzzle_path, puzzles.astype(dtype))
    np.save(answer_path, solutions.astype(dtype))
    for source in (puzzle_path, str(puzzle_path), puzzle_path.read_bytes()):
        assert [grid.rows for grid in ninefold.read(source)] == puzzles.tolist()
    assert ninefold.check(puzzle_path, answer_path).status == ["correct"] * 5


def test_xlsx_path_is_read():
    path = get_corpus_path("reported/workbook.xlsx")
    expected = json.loads(path.with_name("expected.json").read_text())[path.name]["solutions"]
    for source in (path, ninefold.read(path), ninefold.read(str(path))):
        assert list(map(parse_cells, ninefold.solve(source))) == expected
