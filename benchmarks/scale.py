#!/usr/bin/env python3
"""Measures time and memory after parsing, on generated projects of growing size.

A quarter of the functions form one chain of calls, a quarter cycles of a twentieth of the project each, a quarter the
overriders of one virtual method, and a quarter its callers.
"""
import argparse
import json
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

sys.dont_write_bytecode = True
from measure import run  # noqa: E402

PER_FILE = 1000
HEADER = """struct Failure {};
struct State { int count; int flag; };
struct Shape { virtual ~Shape() = default; virtual int area(State &state, int n) = 0; };
"""
# Each changes the key of every summary, and no result.
CONDITION = "invariants: [{name: unused, fields: [absent], holds: Gte0}]\n"
SETTINGS = ["allocation: terminates\n", CONDITION, "allocation: terminates\n" + CONDITION]


def definitions(count: int) -> Iterator[str]:
    quarter = count // 4
    ring = max(count // 20, 1)
    for i in range(quarter):
        below = f"chain{i + 1}(state, n)" if i + 1 < quarter else "(n ? throw Failure{} : 0)"
        yield (f"int chain{i + 1}(State &, int);\nint chain{i}(State &state, int n) {{\n"
               f"    if (n == {i % 7}) return n;\n    int result = {below};\n"
               f"    state.count = result;\n    return result;\n}}")
    for i in range(quarter):
        after = min(i + 1, quarter - 1) if (i + 1) % ring else i + 1 - ring
        yield (f"int ring{after}(State &, int);\nint ring{i}(State &state, int n) {{\n"
               f"    if (n < 0) throw Failure{{}};\n    if (n == {i % 5}) return 0;\n"
               f"    state.flag = n;\n    return ring{after}(state, n - 1);\n}}")
    for i in range(quarter):
        yield (f"struct Shape{i} : Shape {{ int size; int area(State &, int) override; }};\n"
               f"int Shape{i}::area(State &state, int n) {{\n    if (n == {i % 3}) throw Failure{{}};\n"
               f"    size = n;\n    return size + state.count;\n}}")
    for i in range(quarter):
        yield (f"int measure{i}(Shape &shape, State &state) {{\n    int area = shape.area(state, state.flag + {i});\n"
               f"    state.count += area;\n    return area;\n}}")


def write_project(folder: Path, count: int) -> None:
    bodies = list(definitions(count))
    files = [f"part{start // PER_FILE}.cpp" for start in range(0, len(bodies), PER_FILE)]
    (folder / "common.hpp").write_text(HEADER)
    for index, name in enumerate(files):
        part = bodies[index * PER_FILE:(index + 1) * PER_FILE]
        (folder / name).write_text('#include "common.hpp"\n' + "\n".join(part) + "\n")
    database = [{"directory": str(folder), "file": name, "arguments": ["c++", "-c", name]} for name in files]
    (folder / "compile_commands.json").write_text(json.dumps(database))


def describe(cost) -> str:
    return f"{cost.seconds:.2f} s ({cost.cpu_seconds:.2f} CPU s) and {cost.mebibytes:.0f} MiB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("esaudit", type=lambda name: str(Path(shutil.which(name) or name).resolve()))
    parser.add_argument("sizes", type=int, nargs="*", default=[20000, 200000], help="counts of functions")
    args = parser.parse_args()

    for count in args.sizes:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch).resolve()
            write_project(folder, count)
            run([args.esaudit, "init"], folder)
            rounds = []
            for settings in SETTINGS:
                # Other settings leave the facts and none of the summaries; other arguments leave both.
                (folder / ".esaudit.yaml").write_text(settings)
                rounds.append([run([args.esaudit, "check", *more], folder) for more in ([], ["--format=text"])])
            derived, kept = (sorted(runs, key=lambda each: each.seconds)[1] for runs in zip(*rounds))
            unchanged = min(run([args.esaudit, "check"], folder).seconds for _ in range(3))
            print(f"{count} functions: "
                  f"check from cached facts {describe(derived)}; with cached summaries too {describe(kept)}; "
                  f"unchanged check {unchanged:.3f} s", flush=True)


if __name__ == "__main__":
    main()
