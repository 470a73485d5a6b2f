"""Sample puzzles, and naive reference implementations to compare the package with."""

import os
import subprocess
import sys
import textwrap
from math import isqrt
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
PUZZLES = (ROOT / "samples/puzzles.txt").read_text().split()
PUZZLE = PUZZLES[0]
EMPTY = "." * 81
CONFLICTING = "11" + "." * 79
# With these options, the path of an extreme puzzle has forcing chains with nested steps.
NESTED_CHAIN_OPTIONS = {"level": "medium", "technique": "nested-forcing-chain"}


def get_corpus_path(name):
    corpus_directory = os.environ.get("NINEFOLD_CORPUS")
    if not corpus_directory:
        pytest.skip("NINEFOLD_CORPUS is not set")
    return Path(corpus_directory, name)


def parse_cells(line):
    return [0 if symbol == "." else int(symbol, 36) for symbol in line]


def split_rows(cells):
    size = isqrt(len(cells))
    return [cells[start : start + size] for start in range(0, len(cells), size)]


def parse_rows(line):
    return split_rows(parse_cells(line))


def is_solution(solution, puzzle, box=(3, 3)):
    """Whether the line `solution` satisfies the rules and the givens of the line `puzzle`."""
    height, width = box
    size, grid = height * width, parse_rows(solution)
    corners = [(top, left) for top in range(0, size, height) for left in range(0, size, width)]
    boxes = [
        [digit for row in grid[top : top + height] for digit in row[left : left + width]]
        for top, left in corners
    ]
    houses = [*grid, *zip(*grid, strict=True), *boxes]
    keeps_givens = all(given in (".", digit) for given, digit in zip(puzzle, solution, strict=True))
    return keeps_givens and all(sorted(house) == list(range(1, size + 1)) for house in houses)


def run_script(script):
    """Run `script` in a new interpreter and return its stdout. The timeout detects a hang."""
    script = f"import ninefold\nPUZZLES = {PUZZLES}\n{textwrap.dedent(script)}"
    process = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=60
    )
    assert not process.stderr
    return process.stdout.strip()
