#!/usr/bin/env python3
"""Replays a project's last commits, and times the hook's `check --staged` beside clang-tidy on the affected files.

The project must be a git work tree with an untracked compile_commands.json at its top, which fits all those commits.
"""
import argparse
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
from workload import Workload, program  # noqa: E402


def results(project: Workload, *options: str) -> bytes:
    return subprocess.run([project.esaudit, "scan", "--format=json", *options], cwd=project.top, check=True,
                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL).stdout


def replay(project: Workload, count: int) -> None:
    commits = project.git("rev-list", "--first-parent", "--reverse", f"-{count}", "HEAD").split()
    project.git("checkout", "--detach", commits[0] + "^")
    project.audit("init")
    waits: list[tuple[float, float]] = []
    for commit in commits:
        changed = project.git("diff", "--name-only", commit + "^", commit).splitlines()
        project.git("add", ".esaudit.yaml", "baselines")
        project.git("cherry-pick", "--no-commit", "--mainline=1", commit)
        wait = project.audit("check", "--staged").seconds
        affected = project.readers(changed)
        tidy = project.tidy(affected)
        print(f"{commit[:7]} {len(affected):3} units {wait:7.2f} s, clang-tidy {tidy:6.2f} s", flush=True)
        if affected:
            waits.append((wait, tidy))
        project.audit("update", "--allow-weaker", "--reason=replay")
        project.git("commit", "--all", "--allow-empty", "--message=Replay")
    if results(project) != results(project, "--no-cache"):
        raise SystemExit("after the last commit, the results differ from those of a cold run")
    print(f"{len(waits)} of {len(commits)} commits affect a unit. Of those:")
    for name, times in zip(("esaudit", "clang-tidy"), zip(*waits)):
        print(f"{name}: median {statistics.median(times):.2f} s, worst {max(times):.2f} s, in all {sum(times):.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("esaudit", type=program)
    parser.add_argument("project", type=Path)
    parser.add_argument("--commits", type=int, default=30)
    parser.add_argument("-j", dest="jobs", type=int, default=2)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        replay(Workload(args.esaudit, args.project, Path(scratch), args.jobs), args.commits)


if __name__ == "__main__":
    main()
