"""Fails if the shipped solver is more than 5% slower than an ordinary release build.

The two take turns on each level, with a thread for each core, so that both meet the same load.
Threads make a search's length a matter of luck, so each level counts with its median time, and the
result is the geometric mean over many short levels.
"""

import argparse
import os
import subprocess
import sys
import time
from statistics import geometric_mean, median
from typing import NamedTuple

MOST_SLOWDOWN = 1.05
# A level must keep the ordinary build busy for longer than starting it takes, and not for long.
LEAST_CPU_SECONDS = 0.02
MOST_SECONDS = 0.2
TURNS = 5


class Run(NamedTuple):
    is_solved: bool
    wall_seconds: float
    cpu_seconds: float


def solve(binary: str, level: str, limit: float) -> Run:
    started = time.perf_counter()
    process = subprocess.Popen(
        [binary, "solve", level, f"--time={limit}"],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(process.pid, 0)
    wall_seconds = time.perf_counter() - started
    return Run(status == 0, wall_seconds, usage.ru_utime + usage.ru_stime)


def is_suitable(run: Run) -> bool:
    return run.is_solved and run.cpu_seconds >= LEAST_CPU_SECONDS


def compare(ordinary: str, shipped: str, level: str) -> tuple[float, float]:
    """The shipped build's wall time and CPU time, as multiples of the ordinary one's."""
    turns = [[solve(it, level, 10) for it in (ordinary, shipped)] for _ in range(TURNS)]
    if not all(run.is_solved for turn in turns for run in turn):
        sys.exit(f"{level} was not solved every time")
    wall = [median(run.wall_seconds for run in runs) for runs in zip(*turns)]
    cpu = [median(run.cpu_seconds for run in runs) for runs in zip(*turns)]
    return wall[1] / wall[0], cpu[1] / cpu[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ordinary")
    parser.add_argument("shipped")
    parser.add_argument("levels", nargs="+", help="files with one level each")
    arguments = parser.parse_args()
    ratios = [
        compare(arguments.ordinary, arguments.shipped, level)
        for level in arguments.levels
        if is_suitable(solve(arguments.ordinary, level, MOST_SECONDS))
    ]
    if not ratios:
        sys.exit("none of the levels takes a suitable time")
    wall, cpu = map(geometric_mean, zip(*ratios))
    print(
        f"On {len(ratios)} levels and {os.cpu_count()} cores, the shipped solver takes"
    )
    print(f"{wall - 1:+.1%} wall time and {cpu - 1:+.1%} CPU time.")
    if wall > MOST_SLOWDOWN:
        sys.exit("the shipped solver is too slow")


if __name__ == "__main__":
    main()
