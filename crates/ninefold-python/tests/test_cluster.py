"""`ninefold.dask`, on a cluster of worker processes on the loopback interface."""

import os
import signal

import dask.dataframe as dd
import pandas as pd
import pytest
from distributed import Client, LocalCluster, WorkerPlugin
from support import CONFLICTING, EMPTY, PUZZLES

import ninefold
import ninefold.dask


@pytest.fixture(scope="module")
def client():
    cluster_options = {"n_workers": 2, "threads_per_worker": 1, "processes": True}
    with (
        LocalCluster(**cluster_options, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        yield client


def build_pipeline(n, **options):
    return ninefold.dask.rate(ninefold.dask.solve(ninefold.dask.generate(n, seed=3, **options)))


def assert_matches_single_process(table, n, start=0):
    puzzles, solutions = ninefold.generate(n, seed=3, start=start, solutions=True)
    ratings = ninefold.rate(puzzles)
    assert table.index.tolist() == list(range(start, start + n))
    assert table["puzzle"].tolist() == puzzles
    assert table["solution"].tolist() == solutions
    for field in ("rating", "pearl", "diamond", "level", "status"):
        assert table[field].tolist() == [getattr(rating, field) for rating in ratings]
    assert table["techniques"].tolist() == [",".join(rating.techniques) for rating in ratings]


@pytest.mark.parametrize(("n", "size"), [(250, None), (61, 20), (1, 5), (0, 5)])
def test_cluster_result_matches_single_process(client, n, size):
    assert_matches_single_process(
        build_pipeline(n, start=7, partition_size=size).compute(), n, start=7
    )


def test_killed_worker_does_not_change_result(client, tmp_path):
    target_pid = min(client.run(os.getpid).values())

    class WorkerKiller(WorkerPlugin):
        """Kills one worker when its third task finishes, before it reports the result."""

        finished_count = 0

        def transition(self, key, start, finish, **_):
            self.finished_count += start == "executing"
            if self.finished_count == 3 and os.getpid() == target_pid:
                (tmp_path / "killed").touch()
                os.kill(target_pid, getattr(signal, "SIGKILL", signal.SIGTERM))

    client.register_plugin(WorkerKiller(), name="worker-killer")
    ninefold.dask.to_parquet(build_pipeline(1200, partition_size=40), tmp_path / "out")
    assert (tmp_path / "killed").exists()
    assert_matches_single_process(dd.read_parquet(tmp_path / "out").compute(), 1200)
    assert (tmp_path / "out/_SUCCESS").exists()


def test_random_seed_is_drawn_once(client):
    frame = ninefold.dask.generate(30, partition_size=10, level="easy", solutions=True)
    table = frame.compute()
    assert table.equals(frame.compute(scheduler="sync"))
    assert ninefold.solve(table["puzzle"]) == table["solution"].tolist()


def test_partition_of_invalid_rows_has_same_schema(client, tmp_path):
    puzzles = dd.from_pandas(
        pd.Series([None, "?", EMPTY, CONFLICTING, *PUZZLES[:4]]), npartitions=2
    )
    ninefold.dask.to_parquet(ninefold.dask.rate(ninefold.dask.solve(puzzles)), tmp_path)
    table = pd.read_parquet(tmp_path)
    assert (
        table["status"].tolist() == ["missing", "unreadable", "multiple", "none"] + ["unique"] * 4
    )
    for field in ("solution", "rating", "techniques"):
        assert table[field].notna().tolist() == table["error"].isna().tolist()


def test_overwriting_files_or_columns_requires_an_option(client, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ninefold.dask.to_parquet(ninefold.dask.generate(9, partition_size=3), "out")
    frame = ninefold.dask.rate(ninefold.dask.generate(2), only="level")
    with pytest.raises(FileExistsError):
        ninefold.dask.to_parquet(frame, "out")
    ninefold.dask.to_parquet(frame, "out", overwrite=True)
    assert len(pd.read_parquet(tmp_path / "out")) == 2
    with pytest.raises(ValueError, match="already has"):
        ninefold.dask.rate(frame)
    assert "new_level" in ninefold.dask.rate(frame, prefix="new_").columns


@pytest.mark.parametrize("stage", [ninefold.dask.solve, ninefold.dask.rate])
@pytest.mark.parametrize(("status", "error"), [("open", None), ("unique", "typo"), (None, 0.5)])
def test_user_status_and_error_columns_are_not_overwritten(stage, status, error):
    table = pd.DataFrame({"puzzle": PUZZLES[:2], "status": status, "error": error})
    frame = dd.from_pandas(table, npartitions=1)
    with pytest.raises(ValueError, match="already has"):
        stage(frame)
    # With a column that an earlier stage could have written, only the values tell them apart.
    result_column = "level" if stage is ninefold.dask.solve else "solution"
    with pytest.raises(ValueError, match="already has"):
        stage(frame.assign(**{result_column: "x"})).compute(scheduler="sync")
    extended = stage(frame, prefix="new_").compute(scheduler="sync")
    pd.testing.assert_frame_equal(extended[table.columns], frame.compute(scheduler="sync"))


def test_stage_replaces_status_of_stored_stage(tmp_path):
    puzzles = dd.from_pandas(pd.Series([None, EMPTY, *PUZZLES[:2]]), npartitions=2)
    ninefold.dask.to_parquet(ninefold.dask.solve(puzzles, first=True), tmp_path)
    table = ninefold.dask.rate(dd.read_parquet(tmp_path)).compute(scheduler="sync")
    assert table["status"].tolist() == ["missing", "multiple", "unique", "unique"]


def test_invalid_options_raise_before_compute():
    frame = ninefold.dask.generate(10**9)
    with pytest.raises(ValueError, match="not a level"):
        ninefold.dask.generate(10, level="evil")
    with pytest.raises(ValueError, match="not a method"):
        ninefold.dask.solve(frame, method="guess")
    with pytest.raises(ValueError, match="no column 'quiz'"):
        ninefold.dask.solve(frame, "quiz")


@pytest.mark.parametrize("options", [{}, {"only": "level"}, {"only": "rating"}, {"level": "hard"}])
def test_parquet_round_trip_is_lossless(options, tmp_path):
    extreme = ninefold.generate(level="extreme", seed=1)
    puzzles = pd.Series([None, "?", EMPTY, CONFLICTING, extreme, *PUZZLES[:3]])
    solved = ninefold.dask.solve(dd.from_pandas(puzzles, npartitions=4), prefix="solve_")
    frame = ninefold.dask.rate(solved, **options)
    ninefold.dask.to_parquet(frame, tmp_path)
    pd.testing.assert_frame_equal(dd.read_parquet(tmp_path).compute(), frame.compute())


def test_box_shape_survives_every_stage(tmp_path):
    ninefold.dask.to_parquet(build_pipeline(20, box="3x2", partition_size=10), tmp_path)
    table = pd.read_parquet(tmp_path)
    assert set(table["status"]) == set(ninefold.check(table["solution"]).status) == {"unique"}
