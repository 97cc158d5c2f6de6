#!/usr/bin/env python3
"""Times a cold run and several kinds of edit beside clang-tidy's bugprone-exception-escape, with the same jobs.

The project must be a git work tree with a compile_commands.json at its top. It is copied, so it stays as it is.
"""
import argparse
import itertools
import re
import statistics
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

sys.dont_write_bytecode = True
from measure import Cost  # noqa: E402
from workload import Workload, program  # noqa: E402

TURNS = itertools.count(1)


def edit_body(text: str) -> str:
    """Adds a statement to the last function whose body ends in `;` and a brace on a line of its own."""
    at = list(re.finditer(r";(?=\n *}\n(?! *(else|catch|}\n|[a-z]+ \(|return)))", text))[-1].end()
    return f"{text[:at]}\n(void){next(TURNS)};{text[at:]}"


def edit_comment(text: str) -> str:
    return f"// {next(TURNS)}\n{text}"


def show(work: str, costs: list[Cost], tidy: float) -> None:
    seconds = statistics.median(cost.seconds for cost in costs)
    print(f"{work:<40}{seconds:8.3f} s{max(cost.mebibytes for cost in costs):7.0f} MiB{tidy:9.2f} s"
          f"{seconds / tidy:9.4f} = 1/{tidy / seconds:.1f}", flush=True)


def staged(project: Workload, file: str, edit: Callable[[str], str]) -> Cost:
    path = project.top / file
    path.write_text(edit(path.read_text()))
    project.git("add", file)
    cost = project.audit("check", "--staged")
    project.audit("update")
    project.git("commit", "--all", "--message=Edit")
    return cost


def visit_a_branch(project: Workload, header: str) -> None:
    project.git("checkout", "-b", "other")
    staged(project, header, lambda text: text + "\n#define ESAUDIT_OTHER_BRANCH\n")
    project.git("checkout", "-")


def measure(project: Workload, source: str, header: str, runs: int) -> None:
    print(f"{'':<40}{'esaudit':>10}{'memory':>11}{'clang-tidy':>11}{'ratio':>9}")
    everything = project.tidy(project.units())
    show(f"Cold, {len(project.units())} units", [project.audit("init")], everything)
    cache = project.cache_mebibytes()
    project.git("add", "--all")
    project.git("commit", "--message=Start")
    one = statistics.median(project.tidy([source]) for _ in range(runs))
    show("First body edited in a source", [staged(project, source, edit_body)], one)
    show("Another", [staged(project, source, edit_body) for _ in range(runs)], one)
    includers = project.readers([header])
    widely = everything if includers == project.units() else project.tidy(includers)
    show(f"Body edited in a header of {len(includers)} units",
         [staged(project, header, edit_body) for _ in range(runs)], widely)
    show("Comment edited in it", [staged(project, header, edit_comment) for _ in range(runs)], widely)
    visit_a_branch(project, header)
    show("Back from a branch: body in the source", [staged(project, source, edit_body)], one)
    show("Back from a branch: body in the header", [staged(project, header, edit_body)], widely)
    project.audit("check")
    show("Nothing changed", [project.audit("check") for _ in range(9)], everything)
    with (project.top / ".esaudit.yaml").open("a") as rules:
        rules.write("\nunobservable: [no_such_name]\n")
    show("Rules edited", [project.audit("check")], everything)
    print(f"The cache has {cache:.0f} MiB after the cold run, and {project.cache_mebibytes():.0f} MiB at the end.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("esaudit", type=program)
    parser.add_argument("project", type=Path)
    parser.add_argument("source", help="a typical source file to edit, from the project's top")
    parser.add_argument("header", help="a widely included header that defines a function")
    parser.add_argument("-j", dest="jobs", type=int, default=2)
    parser.add_argument("--runs", type=int, default=3, help="of an edit; the median counts")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        measure(Workload(args.esaudit, args.project, Path(scratch), args.jobs), args.source, args.header, args.runs)


if __name__ == "__main__":
    main()
