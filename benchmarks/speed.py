#!/usr/bin/env python3
"""Times esaudit, clang-tidy's bugprone-exception-escape and clang -fsyntax-only on one project, with the same jobs.

The project must be a git work tree with a compile_commands.json at its top. It is copied, so it stays as it is.
"""
import argparse
import json
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
from measure import median, run, run_all  # noqa: E402

TIDY = ["clang-tidy-19", "--quiet", "--config={Checks: '-*,bugprone-exception-escape'}", "-p", "."]


def copy_project(source: Path, copy: Path) -> None:
    shutil.copytree(source, copy, symlinks=True)
    database = copy / "compile_commands.json"
    database.write_text(database.read_text().replace(str(source), str(copy)))


def syntax_only(entry: dict[str, str]) -> tuple[list[str], Path]:
    words = list(entry.get("arguments") or shlex.split(entry["command"]))
    return ["clang++-19", *words[1:], "-fsyntax-only", "-w"], Path(entry["directory"])


def parses(esaudit: str, folder: Path) -> str:
    """A scan that parses nothing never loads libclang."""
    traced = subprocess.run(["env", "LD_DEBUG=files", esaudit, "scan"], cwd=folder, capture_output=True, text=True)
    return "parses again" if "libclang" in traced.stderr else "parses nothing"


def edit_body(file: Path, turn: int) -> None:
    """Adds a statement to the last function whose brace closes at the start of a line."""
    text = file.read_text()
    at = text.rindex("\n}\n")
    file.write_text(f"{text[:at]}\n  (void){turn};{text[at:]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("esaudit", type=lambda name: str(Path(shutil.which(name) or name).resolve()))
    parser.add_argument("project", type=lambda name: Path(name).resolve())
    parser.add_argument("file", help="a typical source file to edit, from the project's top")
    parser.add_argument("-j", dest="jobs", type=int, default=2)
    parser.add_argument("--runs", type=int, default=3, help="of which the median counts")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        top = Path(scratch).resolve() / "project"
        copy_project(args.project, top)
        entries = json.loads((top / "compile_commands.json").read_text())

        def cold(jobs: int) -> float:
            shutil.rmtree(top / ".esaudit", ignore_errors=True)
            return run([args.esaudit, "scan", f"-j{jobs}"], top).seconds

        turns = iter(range(1, 1000))

        def staged() -> float:
            edit_body(top / args.file, next(turns))
            run(["git", "add", args.file], top)
            return run([args.esaudit, "check", "--staged"], top, statuses=(1,)).seconds

        tidy = median(args.runs, lambda: run_all([([*TIDY, each["file"]], top) for each in entries], args.jobs))
        syntax = median(args.runs, lambda: run_all([syntax_only(each) for each in entries], args.jobs))
        serial = median(args.runs, lambda: cold(1))
        scan = median(args.runs, lambda: cold(args.jobs))
        print(f"clang-tidy {tidy:.2f} s, -fsyntax-only {syntax:.2f} s, {len(entries)} files, -j{args.jobs}")
        print(f"cold scan {scan:.2f} s: {scan / tidy:.2f} of clang-tidy, {scan / syntax:.2f} of -fsyntax-only")
        print(f"cold scan at -j1 {serial:.2f} s: -j{args.jobs} is {serial / scan:.2f} times as fast")

        run([args.esaudit, "init"], top, statuses=(0, 2))  # it refuses a project that has a baseline
        run([args.esaudit, "update"], top)
        run(["git", "add", "--all"], top)
        unchanged = median(9, lambda: run([args.esaudit, "check"], top).seconds)
        print(f"unchanged check {unchanged:.3f} s: 1/{tidy / unchanged:.0f} of clang-tidy")

        copy_project(top, top.with_name("clone"))
        print(f"a copy elsewhere, with the cache: {parses(args.esaudit, top.with_name('clone'))}")
        one = median(args.runs, lambda: run([*TIDY, args.file], top).seconds)
        edited = median(max(args.runs, 3), staged)
        print(f"check --staged after an edit {edited:.2f} s: {edited / one:.2f} of clang-tidy's {one:.2f} s on it")
        with (top / ".esaudit.yaml").open("a") as rules:
            rules.write("\nunobservable: [no_such_name]\n")
        print(f"after an edit to the rules: {parses(args.esaudit, top)}")


if __name__ == "__main__":
    main()
