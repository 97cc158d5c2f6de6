"""Compares a recording with the functions that `esaudit scan --format json` lists."""
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Iterator, Optional

LEVELS = ["NoThrow", "Strong", "Basic", "None"]


@dataclass
class Left:
    """A function that an exception left, and that exception's path from the throw up to it."""
    row: dict
    origin: str
    path: list[dict]

    def is_overclaim(self) -> bool:
        return self.row["level"] == "NoThrow" and not self.row["assumed"]

    def describe(self) -> str:
        row = self.row
        cause = "a failed allocation" if self.origin == "injected" else "an exception"
        lines = [f"{row['file']}:{row['line']}: {cause} left {row['id']}, "
                 f"{'an assumed' if row['assumed'] else 'a proved'} {row['level']}"]
        return "\n".join(lines + [f"    {step['file']}:{step['call_line']}: {step['name']}" for step in self.path])


def plain_name(name: str) -> str:
    """What the scan and the debug information both call a function. They spell a conversion's type differently."""
    if operator := re.search(r"\boperator\b ?(\(\)|\[\]|[-+*/%^&|~!=<>,]?)", name):
        return "operator" + operator[1]
    while (shorter := re.sub(r"<[^<>]*>", "", name)) != name:
        name = shorter
    return name.rpartition("::")[2].partition("<")[0]


def find_row(function: dict, on_its_line: list[dict]) -> Optional[dict]:
    """One line can hold several functions, as a macro's do. Of overloads there, the weakest is taken."""
    name = "lambda" if function["is_lambda"] else plain_name(function["name"])
    rows = [row for row in on_its_line if plain_name(row["name"]) == name]
    return max(rows, key=lambda row: (LEVELS.index(row["level"]), row["assumed"]), default=None)


def matches(recording: dict, scan: dict, root: Path) -> Iterator[Left]:
    locate = cache(lambda file: (root / file).resolve())
    rows_at = defaultdict(list)
    for row in scan["functions"]:
        rows_at[locate(row["file"]), row["line"]].append(row)
    for path in recording["paths"]:
        for index, function in enumerate(path["left"]):
            if row := find_row(function, rows_at[locate(function["file"]), function["line"]]):
                yield Left(row, path["origin"], path["left"][:index + 1])


def functions_left(recording: dict, scan: dict, root: Path) -> list[Left]:
    """Each function once, with its shortest path."""
    shortest: dict[tuple[str, int, str], Left] = {}
    for left in sorted(matches(recording, scan, root), key=lambda left: len(left.path)):
        shortest.setdefault((left.row["file"], left.row["line"], left.row["id"]), left)
    return [shortest[key] for key in sorted(shortest)]


def summary(recording: dict, scan: dict, left: list[Left]) -> str:
    listed = Counter((row["level"], row["assumed"]) for row in scan["functions"])
    seen = Counter((each.row["level"], each.row["assumed"]) for each in left)
    lines = [f"{recording['thrown']} exceptions thrown, {recording['injected']} allocations failed; "
             f"they left {len(left)} of {len(scan['functions'])} functions"]
    for level in LEVELS:
        lines.append(f"{level}: {seen[level, False]} of {listed[level, False]} proved, "
                     f"{seen[level, True]} of {listed[level, True]} assumed")
    return "\n".join(lines)
