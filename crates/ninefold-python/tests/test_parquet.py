"""`Batch.to_pandas` returns frames that round-trip through Parquet."""

import io
from functools import partial

import numpy as np
import pandas as pd
import pytest
from support import (
    CONFLICTING,
    EMPTY,
    NESTED_CHAIN_OPTIONS,
    PUZZLE,
    PUZZLES,
    parse_cells,
    parse_rows,
    split_rows,
)

import ninefold

COMMANDS = [
    ninefold.solve,
    partial(ninefold.count, limit=5),
    partial(ninefold.count, limit=2, list=True),
    ninefold.check,
    partial(ninefold.check, rules_only=True),
    lambda puzzles: ninefold.check(puzzles, puzzles[::-1]),
    ninefold.hint,
    partial(ninefold.hint, all=True, unpruned=True),
    ninefold.explain,
    partial(ninefold.explain, level="easy"),
    ninefold.rate,
    partial(ninefold.rate, level="easy"),
    partial(ninefold.shuffle, seed=1),
    ninefold.canonical,
    ninefold.minimize,
    partial(ninefold.convert, to="json"),
]
EXTREME = ninefold.generate(level="extreme", seed=1)
NO_CANDIDATE = "12345678." + "........9" + "." * 63
NO_PLACE = "......234" + "1" + "." * 8 + "...1" + "." * 59
MISTAKE = f'{{"puzzle": "{PUZZLE}", "placed": "9{EMPTY[1:]}"}}'
LINES = [PUZZLE, EMPTY, CONFLICTING, NO_CANDIDATE, NO_PLACE, EXTREME]
REPRESENTATIONS = [
    str,
    list,
    split_rows,
    parse_cells,
    parse_rows,
    lambda line: np.array(parse_cells(line), "u1"),
    lambda line: np.array(parse_cells(line), "f4"),
    lambda line: np.array(parse_rows(line)),
    ninefold.Grid,
]
BATCHES = {
    "empty": [],
    "all_failed": [None, "?"],
    "all_statuses": [None, "?", "\ud800" * 81, *LINES, MISTAKE, "1.4..2..2......1"],
    "series": pd.Series([PUZZLE, None, PUZZLE], index=[7, 3, 7]),
    "flat_array": np.array(list(map(parse_cells, LINES))),
    "nested_array": np.array(list(map(parse_rows, LINES))),
    "nested_lists": list(map(parse_rows, LINES)),
    "mixed_representations": [represent(PUZZLE) for represent in REPRESENTATIONS],
}


def normalize_value(value):
    """Convert arrays to lists and drop null fields, which Parquet does not distinguish."""
    if isinstance(value, dict):
        items = ((key, normalize_value(item)) for key, item in value.items())
        return {key: item for key, item in items if item is not None}
    if isinstance(value, list | tuple | np.ndarray):
        return list(map(normalize_value, value))
    return None if pd.isna(value) else value


def assert_round_trips(table):
    """Return the frame that was read back."""
    restored = pd.read_parquet(io.BytesIO(table.to_parquet()))
    assert (list(restored.columns), list(restored.index)) == (
        list(table.columns),
        list(table.index),
    )
    assert normalize_value(restored.to_dict("records")) == normalize_value(table.to_dict("records"))
    return restored


@pytest.mark.parametrize("name", BATCHES)
@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_round_trips(command, name):
    assert_round_trips(command(BATCHES[name]).to_pandas())


def test_read_round_trips():
    for batch in ninefold.read(f"puzzle,solution\n{PUZZLE},\n{PUZZLE[1:]},\n", solutions=True):
        assert_round_trips(batch.to_pandas())


@pytest.mark.parametrize("first", REPRESENTATIONS)
@pytest.mark.parametrize("second", REPRESENTATIONS)
def test_any_two_representations_share_a_column(first, second):
    table = assert_round_trips(ninefold.solve([first(PUZZLE), second(PUZZLE)]).to_pandas())
    solutions = [ninefold.Grid(normalize_value(value)) for value in table["solution"]]
    assert solutions == [ninefold.solve(PUZZLE)] * 2


def restore_reasons(step, seen_kinds):
    """Invert the flattening of `reason` in place, and add each kind of reason to `seen_kinds`."""
    for branch in step["pattern"].get("branches", ()):
        for implication in branch["implications"]:
            kind = implication["reason"]
            seen_kinds.add(kind)
            if kind == "step":
                restore_reasons(implication["step"], seen_kinds)
            if kind in ("house", "step"):
                implication["reason"] = {kind: implication.pop(kind)}


def test_nested_chains_are_recoverable():
    paths = ninefold.explain([*PUZZLES[:2], EXTREME], **NESTED_CHAIN_OPTIONS)
    expected = [path.to_dict()["steps"] for path in paths]
    actual, seen_kinds = (
        normalize_value(list(assert_round_trips(paths.to_pandas())["steps"])),
        set(),
    )
    for steps in actual:
        for step in steps:
            restore_reasons(step, seen_kinds)
    assert seen_kinds == {"assumption", "cell", "house", "step"}
    assert actual == normalize_value(expected)
