"""The options of each command, and the fields and methods of its results."""

import gzip
import io
import json
import pickle
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from support import (
    CONFLICTING,
    EMPTY,
    NESTED_CHAIN_OPTIONS,
    PUZZLE,
    PUZZLES,
    is_solution,
    parse_cells,
    parse_rows,
)

import ninefold

SOLUTION = ninefold.solve(PUZZLE)
EXTREME = ninefold.generate(level="extreme", seed=1)


def test_count():
    assert [ninefold.count(puzzle) for puzzle in (CONFLICTING, PUZZLE, "." * 16)] == [0, 1, 288]
    assert ninefold.count("." * 16, limit=289).exact
    assert not ninefold.count("." * 16, limit=287).exact
    solutions = ninefold.count("." * 16, list=True)
    assert len(set(solutions)) == 288
    assert all(is_solution(solution, "." * 16, (2, 2)) for solution in solutions)
    with pytest.raises(ValueError, match="limit must be an integer from 1"):
        ninefold.count(PUZZLE, limit=0)


def test_check():
    assert ninefold.check(PUZZLE).solution == SOLUTION
    assert ninefold.check(SOLUTION).complete
    assert ninefold.check(EMPTY, rules_only=True).status == "consistent"
    conflicting, empty = ninefold.check(CONFLICTING), ninefold.check(EMPTY)
    assert (conflicting.status, conflicting.culprits, conflicting.solution) == (
        "none",
        ["r1c1", "r1c2"],
        None,
    )
    assert empty.solution != empty.other_solution
    assert [bool(report) for report in (ninefold.check(PUZZLE), conflicting, empty)] == [
        True,
        False,
        False,
    ]


def test_grading():
    other = ninefold.solve(PUZZLES[1])
    answers = [SOLUTION, parse_rows(SOLUTION), PUZZLE, other, "." * 16, None, "I give up", 7]
    grades = ninefold.check([PUZZLE] * len(answers), answers=answers)
    assert grades.status == [
        *["correct", "correct", "incomplete", "wrong", "wrong"],
        *["missing", "missing", "unreadable"],
    ]
    assert grades.ok == [True, True] + [False] * 6
    assert len(grades[2].blanks) == PUZZLE.count(".")
    assert grades[3].altered
    assert ninefold.check(EMPTY, other)
    assert not ninefold.check(PUZZLE, other)


def test_grading_arrays():
    puzzles, answers = ninefold.generate(600, seed=1, solutions=True, to="array")
    answers = answers.reshape(-1, 81).astype(int)
    answers[5, 0] += 256
    answers[599] = answers[0]
    assert np.flatnonzero(~ninefold.check(puzzles, answers).ok).tolist() == [5, 599]


def test_answers_must_align_with_puzzles():
    with pytest.raises(ValueError, match="2 puzzles, but 1 answers"):
        ninefold.check(PUZZLES[:2], [SOLUTION])
    with pytest.raises(TypeError, match="batch of answers"):
        ninefold.check([PUZZLE] * 81, SOLUTION)
    with pytest.raises(ValueError, match="different indexes"):
        ninefold.check(pd.Series(PUZZLES), pd.Series(PUZZLES)[::-1])
    for answer in (None, [], ["no", "idea"], [SOLUTION, SOLUTION]):
        with pytest.raises(ninefold.Unreadable, match="answer"):
            ninefold.check(PUZZLE, answer)
    assert ninefold.check([PUZZLE] * 81, [None] * 81).status == ["missing"] * 81


def test_hints_lead_to_the_solution():
    position = PUZZLE
    while (hint := ninefold.hint(position)).status == "open":
        position = hint.position
    assert (hint.status, ninefold.convert(position)) == ("solved", SOLUTION)


def test_hint_options():
    singles = ninefold.hint(PUZZLE, all=True, technique="hidden-single, naked-single")
    assert len(singles.steps) > 1
    assert len(ninefold.hint(PUZZLE, all=True).steps) > 1
    assert ninefold.hint(PUZZLE, unpruned=True).steps[0].technique == "prune"
    assert ninefold.hint(SOLUTION[:-1] + ".", technique=["x-wing"]).status == "stuck"
    with pytest.raises(ValueError, match="x-wong"):
        ninefold.hint(PUZZLE, technique="x-wong")


def test_hint_reports_mistakes_before_steps():
    blank_index = PUZZLE.index(".")
    wrong = int(SOLUTION[blank_index]) % 9 + 1
    placed = EMPTY[:blank_index] + str(wrong) + EMPTY[blank_index + 1 :]
    hint = ninefold.hint(json.dumps({"puzzle": PUZZLE, "placed": placed}))
    assert not hint
    assert [mistake["digit"] for mistake in hint.mistakes] == [wrong]
    assert "wrong" in str(hint)
    assert ninefold.convert(hint.puzzle, keep="givens") == PUZZLE


def test_explain():
    path = ninefold.explain(EXTREME)
    assert (path.status, path.level, path.solution) == (
        "solved",
        "extreme",
        ninefold.solve(EXTREME),
    )
    assert set(path.techniques) == {step.technique for step in path.steps}
    assert set(path.techniques) < {technique.name for technique in ninefold.techniques()}
    assert sum(len(step.place) for step in path.steps) == EXTREME.count(".")
    assert all(step.text in str(path) for step in path.steps)
    stuck = ninefold.explain(EXTREME, level="expert")
    assert (stuck.status, stuck.solution) == ("stuck", None)
    assert ninefold.solve(stuck.position) == path.solution
    assert ninefold.explain(EMPTY).status == "multiple"


@pytest.mark.parametrize("options", [{}, NESTED_CHAIN_OPTIONS])
def test_decoded_path_steps_match_hints(options):
    """A path stores its steps encoded, and a hint does not."""
    large = ninefold.generate(box="4x4", level="easy", seed=1)
    for path in ninefold.explain([*PUZZLES, EXTREME, large], **options):
        assert path.steps
        for step in path.steps:
            assert ninefold.hint(step.position, **options).steps == [step]


def test_batch_of_paths_supports_indexing_and_slicing():
    paths = ninefold.explain([PUZZLE, "?", EXTREME])
    expected = [ninefold.explain(PUZZLE), None, ninefold.explain(EXTREME)]
    assert list(paths) == paths.answers == [paths[index] for index in range(-3, 0)] == expected
    assert paths[::-1] == expected[::-1]
    with pytest.raises(IndexError):
        paths[3]


def test_rate():
    rating = ninefold.rate(EXTREME)
    assert rating.diamond <= rating.pearl <= rating.rating
    assert (rating.level, rating.techniques) == ("extreme", ninefold.explain(EXTREME).techniques)
    assert ninefold.rate(EXTREME, only="rating").level is None
    assert ninefold.rate(EXTREME, only="level").rating is None
    with pytest.raises(ninefold.MultipleSolutions):
        ninefold.rate(EMPTY)


@pytest.mark.parametrize("rating_range", ["2..7.1", (2, 7.1)])
def test_rate_filters(rating_range):
    expected = [2 <= rating.rating <= 7.1 for rating in ninefold.rate(PUZZLES)]
    batch = ninefold.rate(PUZZLES, rating=rating_range)
    assert batch.ok == expected
    assert set(batch.status) == {"unique", "filtered"}


def test_generate():
    puzzles, solutions = ninefold.generate(40, level="hard", seed=1, solutions=True)
    assert type(puzzles) is list
    assert ninefold.solve(puzzles) == solutions
    assert {rating.level for rating in ninefold.rate(puzzles)} == {"hard"}
    assert ninefold.generate(10, level="hard", seed=1, start=30, threads=3) == puzzles[30:]
    array = ninefold.generate(2, level="hard", seed=1, to="array")
    assert array.tolist() == [parse_rows(puzzle) for puzzle in puzzles[:2]]
    assert ninefold.generate() != ninefold.generate()
    assert ninefold.generate(0) == []


def test_generate_options():
    blanks = [cell == "." for cell in ninefold.generate(symmetry="half-turn", givens=30, seed=1)]
    assert (blanks, sum(blanks)) == (blanks[::-1], 51)
    assert "x-wing" in ninefold.rate(ninefold.generate(technique="x-wing", seed=1)).techniques
    assert 4 <= ninefold.rate(ninefold.generate(rating=(4, 5), seed=1)).rating <= 5
    with pytest.raises(ninefold.Timeout):
        ninefold.generate(1000, givens=17, seed=1, timeout=0.05)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"n": -1}, "n must be"),
        ({"n": 2.5}, "n must be an integer"),
        ({"seed": -1}, "seed must be"),
        ({"seed": 2**64}, "seed must be"),
        ({"n": 2, "start": 2**64 - 2}, "start must be"),
        ({"givens": 16}, "at least 17 givens"),
        ({"level": "evil"}, "not a level"),
        ({"box": "2x2", "to": "sukaku"}, "only 9x9"),
    ],
)
def test_invalid_generate_request_names_cause(options, message):
    with pytest.raises(ValueError, match=message):
        ninefold.generate(**options)


def test_equivalent_puzzles():
    shuffled = ninefold.shuffle(PUZZLES, seed=5)
    assert not set(shuffled) & set(PUZZLES)
    assert ninefold.canonical(shuffled) == ninefold.canonical(PUZZLES)
    assert ninefold.solve(shuffled) == ninefold.shuffle(ninefold.solve(PUZZLES), seed=5).answers
    table = np.array([parse_cells(puzzle) for puzzle in PUZZLES])
    assert ninefold.shuffle(table, seed=5).answers.tolist() == list(map(parse_cells, shuffled))
    minimal = ninefold.minimize(SOLUTION)
    assert (ninefold.solve(minimal), ninefold.minimize(minimal)) == (SOLUTION, minimal)
    assert minimal.count(".") > 40


def test_read(tmp_path):
    text = f"puzzle,solution\n{PUZZLE},{SOLUTION}\n{PUZZLE[1:]},{SOLUTION}\n"
    path = tmp_path / "set.csv.gz"
    path.write_bytes(gzip.compress(text.encode()))
    for source in (path, str(path), text, text.encode("utf-16"), io.StringIO(text)):
        puzzles = ninefold.read(source)
        assert puzzles == [PUZZLE, None]
        assert ninefold.solve(puzzles).error == [None, "line 3: 80 cells, 81 expected"]
    assert ninefold.read(path, solutions=True)[1][0] == SOLUTION
    assert ninefold.read(PUZZLE) == [PUZZLE]
    assert ninefold.read(PUZZLE[1:]).status == ["unreadable"]
    with pytest.raises(FileNotFoundError):
        ninefold.read("no-such-file.txt")


def test_grids_and_steps_render_as_svg():
    path = pickle.loads(pickle.dumps(ninefold.explain(EXTREME)))
    for drawable in (ninefold.read(PUZZLE)[0], path.steps[0].position, *path.steps):
        assert ElementTree.fromstring(drawable._repr_svg_()).tag.endswith("svg")
    assert path.to_html().count("<svg") > 2
    assert path._repr_html_().startswith("<iframe srcdoc=")
    assert ninefold.hint(PUZZLE)._repr_html_() == ninefold.hint(PUZZLE).steps[0].to_svg()
    assert "no solution" in ninefold.hint(CONFLICTING)._repr_html_()


def test_record_fields_match_annotations():
    records = [function(PUZZLE) for function in (ninefold.check, ninefold.hint, ninefold.rate)]
    path = ninefold.explain(EXTREME)
    for record in (*records, ninefold.check(PUZZLE, PUZZLE), path, *path.steps):
        assert tuple(json.loads(json.dumps(record.to_dict()))) == record._field_names


def test_answer_file_stays_aligned_with_puzzles(tmp_path):
    lines, file = list(ninefold.solve(PUZZLES)), tmp_path / "answers.txt"
    lines[1], lines[3], lines[5], lines[7] = "", "I give up", "# no solution", lines[7][1:]
    file.write_text("\n".join(["My answers", *lines[:-1]]))
    statuses = ninefold.check(PUZZLES, file).status
    failures = {index: status for index, status in enumerate(statuses) if status != "correct"}
    assert failures == {1: "missing", 3: "missing", 5: "missing", 7: "unreadable", 19: "missing"}
    with pytest.raises(ValueError, match="line 4: more answers than puzzles"):
        ninefold.check(PUZZLES[:1], file)
    file.write_text(lines[0])
    assert ninefold.check(PUZZLES[0], file)


def test_lazy_fields_are_independent_of_access_order():
    accessed, unaccessed = ninefold.explain(PUZZLES[0]), ninefold.explain(PUZZLES[0])
    steps, texts = accessed.steps, [accessed.text, accessed.steps[5].text]
    assert accessed.to_dict() == unaccessed.to_dict()
    assert accessed.steps is steps
    assert texts == [unaccessed.text, unaccessed.steps[5].text]


def test_generation_order_is_preserved_across_buffers():
    options = {"box": "2x2", "seed": 1, "threads": 1, "solutions": True}
    puzzles, solutions = ninefold.generate(66_000, **options)
    assert (puzzles[65_000:], solutions[65_000:]) == ninefold.generate(
        1000, start=65_000, **options
    )
    assert ninefold.convert(ninefold.generate(66_000, to="array", **options)[1]) == solutions


def test_size_selects_default_box_and_integral_floats_are_accepted():
    assert ninefold.generate(1e1, size=6, seed=1) == ninefold.generate(10, box="2x3", seed=1)
    for options in ({"size": 7}, {"size": 6, "box": "2x3"}, {"n": 1.5}, {"seed": 1e18}):
        with pytest.raises(ValueError, match=r"7|either|integer"):
            ninefold.generate(**options)
