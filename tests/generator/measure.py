"""Gets each function's level twice: by running it in the harness, and from esaudit."""
import json
import os
import shlex
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Sequence

from compare import Result
from program import Function, translation_unit

HERE = Path(__file__).resolve().parent
BATCH_SIZE = 500  # a whole number of families
FLAGS = ["-std=c++17", "-w", f"-I{HERE}"]
TIMEOUT_SECONDS = 600


class ToolError(Exception):
    """The compiler, the harness or esaudit gave no answer."""


def run(command: Sequence[str], folder: Path) -> str:
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=TIMEOUT_SECONDS)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise ToolError(f"cannot run {command[0]}: {error}") from error
    if done.returncode:
        last_line = done.stdout.rstrip().rpartition("\n")[2]
        raise ToolError(f"{shlex.join(command)} ended with status {done.returncode}\n{done.stderr[:4000]}{last_line}")
    return done.stdout


def compiler() -> list[str]:
    command = os.environ.get("CXX") or next(filter(shutil.which, ("clang++-19", "clang++")), "c++")
    return [*shlex.split(command), *FLAGS, "-DHARNESS"]


def build_harness(folder: Path, has_topics: bool) -> Path:
    run([*compiler(), *["-DTOPICS"] * has_topics, "-O1", "-c", str(HERE / "harness.cpp"), "-o", "harness.o"], folder)
    return folder / "harness.o"


def observe(harness: Path, source: Path) -> dict[str, str]:
    program = str(source.with_suffix(""))
    run([*compiler(), "-O0", str(harness), str(source), "-o", program], source.parent)
    return dict(line.split("\t") for line in run([program], source.parent).splitlines())


def measure_batch(esaudit: str, harness: Path, functions: Sequence[Function]) -> list[Result]:
    with tempfile.TemporaryDirectory(dir=harness.parent) as folder:
        source = Path(folder, "batch.cpp")
        source.write_text(translation_unit(functions))
        try:
            observed = observe(harness, source)
            scan = run([esaudit, "scan", "--no-cache", "-j", "1", "--format", "json", source.name, "--", *FLAGS],
                       source.parent)
        except ToolError as error:
            raise ToolError(f"seeds {functions[0].seed} to {functions[-1].seed}: {error}") from error
    rows = {row["name"].removeprefix("Fixture::"): row for row in json.loads(scan)["functions"]}
    results = []
    for function in functions:
        if function.name not in rows:
            raise ToolError(f"seed {function.seed}: esaudit did not list {function.name}")
        row = rows[function.name]
        results.append(Result(function, observed[function.name], row["level"], row["assumed"], row["kind"]))
    return results


def measure(esaudit: str, functions: Sequence[Function], jobs: int = 1) -> list[Result]:
    esaudit = os.path.abspath(shutil.which(esaudit) or esaudit)
    batches = [functions[start:start + BATCH_SIZE] for start in range(0, len(functions), BATCH_SIZE)]
    with tempfile.TemporaryDirectory(prefix="esaudit-generate-") as folder, ThreadPoolExecutor(jobs) as pool:
        harness = build_harness(Path(folder), functions[0].has_topics)
        measured = pool.map(lambda batch: measure_batch(esaudit, harness, batch), batches)
        return [result for batch in measured for result in batch]
