"""Runs the examples in the docstrings and the manual."""

import doctest
import re
import shutil
import subprocess
import sys

import pytest
from support import ROOT

import ninefold

DOCTEST_FLAGS = doctest.ELLIPSIS


def extract_code_blocks(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(f"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def run_examples(text, name, namespace):
    test = doctest.DocTestParser().get_doctest(text, namespace, name, name, 0)
    assert doctest.DocTestRunner(optionflags=DOCTEST_FLAGS).run(test).failed == 0


@pytest.fixture(autouse=True)
def use_temporary_directory(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "samples", tmp_path / "samples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", ["", *ninefold.__all__])
def test_docstring_examples(name):
    text = getattr(ninefold, name, ninefold).__doc__
    assert text
    run_examples(text, name, dict(vars(ninefold)))


def test_manual_examples():
    examples = extract_code_blocks("python.md", "pycon")
    assert examples
    run_examples("\n".join(examples), "python.md", {})


def test_cluster_example(tmp_path):
    (tmp_path / "make.py").write_text(extract_code_blocks("cluster.md", "python")[0])
    subprocess.run([sys.executable, "make.py", "300", "hard-puzzles"], check=True, timeout=300)
    run_examples("\n".join(extract_code_blocks("cluster.md", "pycon")), "cluster.md", {})
