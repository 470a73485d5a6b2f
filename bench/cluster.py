"""Dask overhead: generating and rating puzzles on a local cluster, compared with one process.

python bench/cluster.py PUZZLES WORKERS PARTITIONS...
"""

import sys
import tempfile
import time

from distributed import Client, LocalCluster

import ninefold
import ninefold.dask


def measure_in_process(puzzle_count: int, threads: int) -> float:
    start = time.perf_counter()
    ninefold.rate(ninefold.generate(puzzle_count, seed=1, threads=threads), threads=threads)
    return time.perf_counter() - start


def measure_on_cluster(puzzle_count: int, partition_count: int) -> float:
    with tempfile.TemporaryDirectory() as output_directory:
        start = time.perf_counter()
        puzzles = ninefold.dask.generate(
            puzzle_count, seed=1, partition_size=puzzle_count // partition_count
        )
        ninefold.dask.to_parquet(ninefold.dask.rate(puzzles), output_directory)
        return time.perf_counter() - start


def main() -> None:
    puzzle_count, workers, *partition_counts = map(int, sys.argv[1:])
    baseline_seconds = measure_in_process(puzzle_count, workers)
    print(f"one process, {workers} threads, nothing written: {baseline_seconds:.2f} s")
    start = time.perf_counter()
    cluster = LocalCluster(
        n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster):
        measure_on_cluster(4 * workers, 4 * workers)
        print(f"starting {workers} workers: {time.perf_counter() - start:.2f} s")
        for partition_count in partition_counts:
            seconds = measure_on_cluster(puzzle_count, partition_count)
            ratio = seconds / baseline_seconds
            print(f"{partition_count} partitions, to Parquet: {seconds:.2f} s ({ratio:.2f}x)")


if __name__ == "__main__":
    main()
