"""The Python part of `cargo xtask bench interfaces`: string inputs, materialized answers."""

import json
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from timeit import repeat
from typing import Any

import ninefold

# The function of each feature, and an accessor that evaluates an answer's lazy fields.
FEATURES: dict[str, tuple[Callable[..., Any], Callable[[Any], object] | None]] = {
    "solve": (ninefold.solve, None),
    "count": (partial(ninefold.count, limit=1000), None),
    "check": (ninefold.check, str),
    "check a typo": (ninefold.check, str),
    "hint": (ninefold.hint, str),
    "explain": (ninefold.explain, lambda path: [step.text for step in path.steps]),
    "rate": (ninefold.rate, lambda rating: rating.rating),
    "convert": (partial(ninefold.convert, to="json"), None),
    "canonical": (ninefold.canonical, None),
    "minimize": (ninefold.minimize, None),
}


def measure_row(row: dict[str, Any]) -> list[float]:
    lines, call_count = Path(row["file"]).read_text().splitlines(), row["calls"]

    def measure_per_puzzle(operation: Callable[[], object], count: int) -> float:
        return min(repeat(operation, number=1, repeat=row["rounds"])) / count

    if row["feature"].startswith("generate"):
        generate = partial(ninefold.generate, box=row["box"], level=row["level"], threads=1)
        return [
            measure_per_puzzle(
                lambda: [generate(seed=seed) for seed in range(call_count)], call_count
            ),
            measure_per_puzzle(lambda: generate(len(lines), seed=0), len(lines)),
        ]
    if row["feature"] not in FEATURES:
        return []
    call, read_answer = FEATURES[row["feature"]]

    def read_answers(answers: Any) -> object:
        return list(map(read_answer, answers) if read_answer else answers)

    return [
        measure_per_puzzle(lambda: read_answers(map(call, lines[:call_count])), call_count),
        measure_per_puzzle(lambda: read_answers(call(lines, threads=1).answers), len(lines)),
    ]


if __name__ == "__main__":
    rows = json.loads(Path(os.environ["NINEFOLD_ROWS"]).read_text())
    print("times:", json.dumps([measure_row(row) for row in rows]))
