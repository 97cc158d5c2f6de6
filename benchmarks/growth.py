#!/usr/bin/env python3
"""Measures how much longer a run takes when one dimension of a generated project grows tenfold.

Linear growth gives a ratio of 10, or less where the cost of starting up still counts.
"""
import argparse
import json
import re
import shutil
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

sys.dont_write_bytecode = True
from measure import run  # noqa: E402


@dataclass(frozen=True)
class Shape:
    """In each text, a line with `@` stands for one line for each number below the size."""
    name: str
    size: int
    source: str
    rules: str = ""
    edited: str = ""  # if given, `update` is measured on this source, with the baseline of the other


def rules(name: str, key: str, rule: str, source: str) -> Shape:
    return Shape(f"rules: {name}", 600, source, f"{key}:\n  - {rule}\n")


def writes(name: str, declarations: str, function: str, statement: str) -> Shape:
    return Shape(f"writes: {name}", 300, f"int read(int);\n{declarations}\n{function} {{\n{statement}\n}}\n")


CALLS = "namespace ns { void api_@_get(); } void use_@() { ns::api_@_get(); }\n"
FIELDS = "void risky();\nstruct S@ { int a, b; void set(); }; void S@::set() { a = 1; risky(); b = 1; }\n"
MEMBERS = "struct S {\nint m@;\nvoid load(int key);\n};"
SHAPES = [
    rules("functions by name", "functions", "{match: 'ns::api_@_get', effect: nothrow}", CALLS),
    rules("functions by prefix", "functions", "{match: 'ns::api_@_.*', effect: nothrow}", CALLS),
    rules("functions by suffix", "functions", "{match: '.*::api_@_get', effect: nothrow}", CALLS),
    rules("functions by infix", "functions", r"{match: '(\w+::)*api_@_[a-z]+', effect: nothrow}", CALLS),
    rules("macros", "macros", "{match: 'LOG_@', effect: ignore}",
          "void risky();\n#define LOG_@() risky()\nvoid use_@() { LOG_@(); }\n"),
    rules("unobservable", "unobservable", "'S@::a'", FIELDS),
    rules("pairs", "pairs", "{acquire: 'open_@', release: 'close_@'}",
          "void open_@(), close_@() noexcept; void use_@() { open_@(); close_@(); }\n"),
    rules("invariants", "invariants", "{name: 'both @', fields: ['S@::a', 'S@::b']}", FIELDS),
    rules("types", "types", "{match: 'List@', like: 'std::vector'}",
          "struct List@ { void clear(); }; void use_@(List@ &list) { list.clear(); }\n"),
    rules("by_design", "by_design", "{match: 'S@::set', reason: 'Set again on retry.'}", FIELDS),
    writes("members", MEMBERS, "void S::load(int key)", "m@ = read(key);"),
    writes("members, calls between", MEMBERS, "void S::load(int key)", "m@ = @; read(key);"),
    writes("members, under conditions", MEMBERS, "void S::load(int key)", "if (read(key)) m@ = key;"),
    writes("fields through a pointer", MEMBERS, "void load(S *s, int key)", "s->m@ = read(key);"),
    writes("fields of a local", MEMBERS, "S load(int key)", "S s;\ns.m@ = read(key);\nreturn s;"),
    writes("globals", "int g@;", "void load(int key)", "g@ = read(key);"),
    writes("globals, under conditions", "int g@;", "void load(int key)", "if (read(key)) g@ = key;"),
    writes("members, in a loop", MEMBERS, "void S::load(int key)", "while (read(key)) {\nm@ = read(key);\n}"),
    writes("members, in a try block", MEMBERS, "void S::load(int key)",
           "try {\nm@ = read(key);\n} catch (int) { throw; }"),
    writes("members of members", "struct P { int x; };\n" + MEMBERS.replace("int m", "P *m"), "void S::load(int key)",
           "m@->x = read(key);"),
    writes("members, through setters", MEMBERS.replace("int m@;", "int m@; void set@(int n) { m@ = n; }"),
           "void S::load(int key)", "set@(read(key));"),
    writes("array elements", "", "void load(int *a, int key)", "a[@] = read(key);"),
    writes("strings", "#include <string>\nstd::string text(int);\n" + MEMBERS.replace("int m", "std::string m"),
           "void S::load(int key)", "m@ = text(key);"),
    Shape("update: functions replaced", 1200, "int old_@() { return @; }\n",
          edited="int fresh_@() { return -1 - @; }\n"),
]


def expand(text: str, size: int) -> str:
    return "".join(line.replace("@", str(i)) for line in text.splitlines(keepends=True)
                   for i in range(size if "@" in line else 1))


def write_project(folder: Path, shape: Shape, size: int) -> None:
    (folder / "all.cpp").write_text(expand(shape.source, size))
    (folder / ".esaudit.yaml").write_text(expand(shape.rules, size))
    database = [{"directory": str(folder), "file": "all.cpp", "arguments": ["c++", "-c", "all.cpp"]}]
    (folder / "compile_commands.json").write_text(json.dumps(database))


def seconds(esaudit: str, shape: Shape, size: int) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        write_project(folder, shape, size)
        if shape.edited:
            run([esaudit, "init"], folder)
            (folder / "all.cpp").write_text(expand(shape.edited, size))
        return run([esaudit, "update" if shape.edited else "scan", "--no-cache"], folder).cpu_seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("esaudit", type=lambda name: str(Path(shutil.which(name) or name).resolve()))
    parser.add_argument("shapes", nargs="?", default="", help="a pattern for the names of the shapes to measure")
    args = parser.parse_args()

    for shape in SHAPES:
        if re.search(args.shapes, shape.name):
            small, large = (seconds(args.esaudit, shape, size) for size in (shape.size, 10 * shape.size))
            print(f"{shape.name}: {small:.2f} CPU seconds at {shape.size}, {large:.2f} at {10 * shape.size}, "
                  f"ratio {large / small:.1f}", flush=True)


if __name__ == "__main__":
    main()
