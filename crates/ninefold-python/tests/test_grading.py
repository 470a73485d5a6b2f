"""One response gets one grade, in whatever container it comes."""

import csv
import json

import numpy as np
import pytest

import ninefold

PUZZLE = "1.4..2..2......1"
SOLUTION = "1342421321343421"
RESPONSES = {
    f"You sent {PUZZLE}\nI get:\n1 3 4 2\n4 2 1 3\n2 1 3 4\n3 4 2 1\nDone.": "correct",
    "<answer>[[1,3,4,2],[4,2,1,3],[2,1,3,4],[3,4,2,1]]</answer>": "correct",
    f"First {SOLUTION}\nNo:\n1342421321343412": "wrong",
    PUZZLE: "incomplete",
    "I give up": "missing",
}


def test_response_has_the_same_grade_in_a_list_and_in_files(tmp_path):
    rows = [{"puzzle": PUZZLE, "solution": SOLUTION, "completion": text} for text in RESPONSES]
    json_path, csv_path = tmp_path / "rows.jsonl", tmp_path / "rows.csv"
    json_path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    with csv_path.open("w", newline="") as file:
        csv.writer(file).writerows([rows[0].keys(), *(row.values() for row in rows)])
    encoded, array = [text.encode() for text in RESPONSES], np.array(list(RESPONSES))
    scalar_arrays = list(map(np.array, RESPONSES))
    for answers in [list(RESPONSES), encoded, array, scalar_arrays, json_path, csv_path]:
        assert ninefold.check([PUZZLE] * len(rows), answers).status == list(RESPONSES.values())


def test_answer_column_selects_among_ambiguous_columns(tmp_path):
    path = tmp_path / "rows.csv"
    path.write_text(f"solution,mine\n{SOLUTION},{PUZZLE}\n")
    with pytest.raises(ninefold.Unreadable, match="`answer_column`"):
        ninefold.check(PUZZLE, path)
    assert ninefold.check([PUZZLE], path, answer_column="mine").status == ["incomplete"]


def test_omitted_answer_shifts_no_grade(tmp_path):
    puzzles, path = ninefold.generate(4, seed=1), tmp_path / "answers.txt"
    path.write_text("\n".join(list(ninefold.solve(puzzles))[1:]))
    assert ninefold.check(puzzles, path).status == ["missing"] + ["correct"] * 3
