"""Runs commands and measures them."""
import os
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Cost:
    seconds: float
    mebibytes: float
    cpu_seconds: float


def run(command: Sequence[str], folder: Path, statuses: Sequence[int] = (0,)) -> Cost:
    """The wall time, the peak memory of the largest process, and the CPU time of all."""
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in statuses:
        raise SystemExit(f"`{' '.join(command)}` in {folder} ended with status {process.returncode}")
    return Cost(time.perf_counter() - start, usage.ru_maxrss / 1024, usage.ru_utime + usage.ru_stime)


def run_all(commands: Sequence[tuple[Sequence[str], Path]], jobs: int) -> float:
    """The wall time of all the commands, `jobs` at a time."""
    start = time.perf_counter()
    with ThreadPoolExecutor(jobs) as pool:
        list(pool.map(lambda each: run(*each), commands))
    return time.perf_counter() - start


def median(times: int, measure: Callable[[], float]) -> float:
    return statistics.median(measure() for _ in range(times))
