"""Pickling and copying of results."""

import copy
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from support import CONFLICTING, EMPTY, PUZZLE, parse_cells

import ninefold


@pytest.mark.parametrize(
    "function",
    [
        ninefold.solve,
        lambda puzzles: ninefold.count(puzzles, limit=1),
        ninefold.check,
        lambda puzzles: ninefold.check(puzzles, puzzles),
        ninefold.hint,
        ninefold.explain,
        ninefold.rate,
    ],
)
def test_results_can_be_pickled(function):
    pair = [PUZZLE, CONFLICTING]
    for puzzles in (
        ninefold.Grid(PUZZLE),
        pair,
        pd.Series(pair),
        np.array(list(map(parse_cells, pair))),
    ):
        result = function(puzzles)
        stored = pickle.dumps(result)
        assert b"ninefold._" not in stored
        for restored in (pickle.loads(stored), copy.deepcopy(result)):
            assert (restored, type(restored), repr(restored)) == (
                result,
                type(result),
                repr(result),
            )


def test_exceptions_can_be_pickled():
    with pytest.raises(ninefold.MultipleSolutions) as raised:
        ninefold.solve(EMPTY)
    restored = pickle.loads(pickle.dumps(raised.value))
    assert (restored.status, restored.solution) == ("multiple", raised.value.solution)


def test_pickle_from_version_0_1_0_loads():
    """The fixture was written by version 0.1.0 and must not be regenerated."""
    results = pickle.loads((Path(__file__).parent / "data/results_0_1_0.pickle").read_bytes())
    puzzle, solution = "1.4..2..2......1", "1342421321343421"
    assert results["solve"] == [solution, None, None]
    assert results["solve"].status == ["unique", "none", "unreadable"]
    assert results["solve_array"].answers.tolist() == [parse_cells(solution), [0] * 16, [0] * 16]
    assert results["count"] == [1, 0, None]
    assert list(map(repr, results["count_array"])) == ["1", "0", "5+"]
    assert results["check"][0].solution == solution
    assert results["check"][1].culprits == ["r1c1", "r1c2"]
    assert results["grade"].status == ["incomplete", "wrong", "unreadable"]
    assert results["rate"][0].level == "easy"
    assert results["hint"][0].steps[0].technique == "hidden-single"
    path = results["explain"][0]
    assert (type(path), path.puzzle, path.solution) == (ninefold.Path, puzzle, solution)
    assert path.to_html().count("<svg") > 1
    assert len(results["explain"].to_pandas()["steps"][0]) == len(path.steps) == 11
    assert (results["read"][0], results["read"][0].box) == (puzzle, "2x2")
    assert results["technique"].name == "prune"
    assert type(results["error"]) is ninefold.MultipleSolutions
    assert results["error"].status == "multiple"
