"""A copy of a project that esaudit and clang-tidy are timed on."""
import json
import shlex
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from measure import Cost, run, run_all

TIDY = ["clang-tidy-19", "--quiet", "--config={Checks: '-*,bugprone-exception-escape'}", "-p", "."]
GIT = ["git", "-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid"]


def program(name: str) -> str:
    return str(Path(shutil.which(name) or name).resolve())


class Workload:
    """The project must be a git work tree with a compile_commands.json at its top."""

    def __init__(self, esaudit: str, source: Path, scratch: Path, jobs: int) -> None:
        self.esaudit, self.jobs = esaudit, jobs
        self.top = scratch.resolve() / "project"
        shutil.copytree(source, self.top, symlinks=True, ignore=shutil.ignore_patterns(".esaudit"))
        database = self.top / "compile_commands.json"
        database.write_text(database.read_text().replace(str(source.resolve()), str(self.top)))
        self.entries: list[dict[str, str]] = json.loads(database.read_text())

    def git(self, *words: str) -> str:
        return subprocess.run([*GIT, *words], cwd=self.top, check=True, capture_output=True, text=True).stdout

    def audit(self, *words: str) -> Cost:
        cost = run([self.esaudit, *words, f"-j{self.jobs}"], self.top, statuses=(0, 1))
        self.wait_for_preambles()
        return cost

    def wait_for_preambles(self) -> None:
        """They are made in the background, which would slow down the next measurement."""
        time.sleep(0.2)
        while list((self.top / ".esaudit/preambles").glob("*.lock")):
            time.sleep(0.1)

    def tidy(self, files: list[str]) -> float:
        return run_all([([*TIDY, file], self.top) for file in files], self.jobs)

    def units(self) -> list[str]:
        return [entry["file"] for entry in self.entries]

    def inputs_of(self, entry: dict[str, str]) -> set[Path]:
        words = list(entry.get("arguments") or shlex.split(entry["command"]))
        listed = subprocess.run(["clang++-19", *words[1:], "-w", "-MM", "-o", "-"], cwd=entry["directory"], check=True,
                                capture_output=True, text=True).stdout
        return {Path(entry["directory"], name).resolve() for name in listed.split()[1:]}

    def readers(self, files: list[str]) -> list[str]:
        """The units that read one of the files."""
        paths = {self.top / file for file in files}
        with ThreadPoolExecutor(self.jobs) as pool:
            inputs = pool.map(self.inputs_of, self.entries)
        return [entry["file"] for entry, read in zip(self.entries, inputs) if paths & read]

    def cache_mebibytes(self) -> float:
        return sum(file.stat().st_size for file in (self.top / ".esaudit").rglob("*")) / 2**20
