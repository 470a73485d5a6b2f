"""Process-level behaviour: signals, threads, forks, memory, and optional dependencies."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import PUZZLES, run_script

import ninefold

requires_posix = pytest.mark.skipif(sys.platform == "win32", reason="requires signals or fork")
requires_linux = pytest.mark.skipif(sys.platform != "linux", reason="requires /proc and RLIMIT_AS")


@requires_posix
@pytest.mark.parametrize(
    "endless_call",
    [
        "count('.' * 81, limit=10**18)",
        "count(['.' * 81] * 50, limit=10**18, threads=1)",
        "count(['.' * 81] * 50, limit=10**18, threads=3)",
        "count([PUZZLES[0], '.' * 625], limit=10**18, threads=2)",
        "generate(10**12)",
        "generate(1000, givens=17)",
        "solve(numpy.broadcast_to(numpy.zeros((36, 36), 'u1'), (10**5, 36, 36)))",
    ],
)
def test_sigint_interrupts_call(endless_call):
    # The timer can fire only if the call has released the GIL.
    script = f"""
        import os, signal, threading, numpy
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT]).start()
        try:
            ninefold.{endless_call}
        except KeyboardInterrupt:
            print(ninefold.count('.' * 16), ninefold.solve(PUZZLES * 50))
    """
    assert run_script(script) == "288 <Batch of 1,000: 1,000 unique>"


@requires_posix
def test_signal_handler_may_reenter():
    script = """
        import signal
        signal.signal(signal.SIGALRM, lambda *_: print(ninefold.count('.' * 16)) or exit())
        signal.setitimer(signal.ITIMER_REAL, 0.05)
        ninefold.count('.' * 81, limit=10**18)
    """
    assert run_script(script) == "288"


@requires_posix
def test_forked_child_runs_batches_with_independent_seeds():
    script = """
        import multiprocessing
        def run_task(_):
            return ninefold.rate(PUZZLES, threads=2), ninefold.generate()
        ratings, _ = run_task(0)
        with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as pool:
            (first, first_puzzle), (second, second_puzzle) = pool.map(run_task, [1, 2])
        print(first == second == ratings, first_puzzle != second_puzzle)
    """
    assert run_script(script) == "True True"


def test_concurrent_calls_are_thread_safe():
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ninefold.solve, PUZZLES * 20)) == ninefold.solve(PUZZLES * 20)


def test_numpy_pandas_and_dask_are_optional():
    script = """
        import sys
        assert not {"numpy", "pandas", "dask"} & set(sys.modules)
        sys.modules.update(numpy=None, pandas=None, dask=None)
        print(ninefold.solve([PUZZLES[0], [0] * 16, object()]).status, len(ninefold.rate(iter([]))))
        for call in (lambda: ninefold.generate(1, to="array"), lambda: __import__("ninefold.dask")):
            try:
                call()
            except ImportError as error:
                print("numpy" in str(error) or "ninefold[dask]" in str(error))
    """
    assert run_script(script) == "['unique', 'multiple', 'unreadable'] 0\nTrue\nTrue"


@requires_linux
def test_allocation_failure_raises():
    script = """
        import numpy, resource
        page_count = int(open("/proc/self/statm").read().split()[0])
        limit = page_count * resource.getpagesize() + 40_000_000
        resource.setrlimit(resource.RLIMIT_AS, (limit, -1))
        for call in (
            lambda: ninefold.count("." * 81, list=True, limit=10**12),
            lambda: ninefold.generate(10**12, to="array"),
        ):
            try:
                call()
            except (MemoryError, ninefold.Unsupported):
                print("raised")
    """
    assert run_script(script).split() == ["raised"] * 2


@requires_linux
def test_batch_of_paths_retains_under_4_kb_per_puzzle():
    script = """
        import resource
        def get_resident_bytes():
            return int(open("/proc/self/statm").read().split()[1]) * resource.getpagesize()
        puzzles = ninefold.generate(2000, seed=1, threads=1)
        ninefold.explain(puzzles[:100], threads=1)
        baseline = get_resident_bytes()
        paths = ninefold.explain(puzzles, threads=1)
        step_count = sum(len(path.steps) for path in paths if path.level)
        print(step_count // len(paths), (get_resident_bytes() - baseline) // len(paths))
    """
    steps_per_path, bytes_per_path = map(int, run_script(script).split())
    assert steps_per_path > 50
    assert bytes_per_path < 4000
