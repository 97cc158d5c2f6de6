"""The sources keep to the table of folders in docs/architecture.md. $BUILD is the build folder."""
import json
import os
import re
import subprocess
import unittest
from collections import defaultdict
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
SOURCES = {path.relative_to(TOP): path.read_text() for top in ("lib", "cmd") for path in (TOP / top).rglob("*.[ch]")}
# Lowering recurses over the syntax tree, so its files call each other.
TREE_WALKS = {Path("lib/front/lower")}
LARGEST_CYCLE = 8
# Named like limits, but they only shorten a message, tune speed or restate the C++ standard.
HARMLESS_BOUNDS = {
    "lib/base/arena.c": {"LARGEST_CHUNK"},
    "lib/base/lexer.c": {"LONGEST_RAW_DELIMITER"},
    "lib/base/lexer.h": {"ES_LONGEST_TOKENS_TEXT"},
    "lib/base/spelling.c": {"MOST_EDITS"},
    "lib/extract/workers.c": {"LONGEST_WAIT_MS", "MOST_FAILED_BRANCHES"},
    "lib/git/checkout.c": {"MOST_OPEN_FOLDERS"},
    "lib/rules/pattern.c": {"LONGEST_PROBLEM"},
    "lib/rules/prefixes.c": {"MOST_PREFIXES"},
}


def documented_layers():
    """For each row, the rows that it may include. A row is a folder, or a header that stands apart from its folder."""
    rows = re.findall(r"(?m)^\| `(lib/[\w/.]+|cmd)` \|.*\|(.*)\|$", (TOP / "docs/architecture.md").read_text())
    below = {}
    for name, cell in rows:
        used = [below[Path("lib", word)] for word in re.findall(r"`([\w/.]+)`", cell)]
        below[Path(name)] = {Path(name), Path("lib/base")}.union(*used)
    return below


def includes_of(path):
    for name in re.findall(r'(?m)^#include "(.+)"', SOURCES[path]):
        found = [each for each in (path.parent / name, Path("lib", name)) if each in SOURCES]
        yield from found[:1]


def call_graph():
    """For each source, the sources whose functions or data it names."""
    build = Path(os.environ["BUILD"])
    homes, needs = {}, {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(os.path.relpath((build / entry["file"]).resolve(), TOP))
        if source not in SOURCES or entry["output"].startswith("tests"):
            continue
        lines = subprocess.check_output(["nm", "-g", build / entry["output"]], text=True).splitlines()
        symbols = [line.split()[-2:] for line in lines]
        homes.update({name: source for kind, name in symbols if kind != "U" and name.startswith("es_")})
        needs[source] = {name for kind, name in symbols if kind == "U"}
    return {source: {homes[name] for name in names if name in homes} for source, names in needs.items()}


def cycles_in(graph):
    def reached_from(start):
        seen, pending = set(), [start]
        while pending:
            fresh = graph[pending.pop()] - seen
            seen |= fresh
            pending += fresh
        return seen

    reached = {node: reached_from(node) for node in graph}
    return {frozenset(other for other in reached[node] if node in reached[other]) for node in graph} - {frozenset()}


class Layers(unittest.TestCase):
    def setUp(self):
        self.below = documented_layers()

    def layer_of(self, path):
        return path if path in self.below else path.parent

    def test_each_folder_has_a_row(self):
        self.assertEqual({self.layer_of(path) for path in SOURCES}, set(self.below))

    def test_a_file_includes_only_what_lies_below_it(self):
        self.assertEqual([f"{path} includes {header}" for path in SOURCES for header in includes_of(path)
                          if self.layer_of(header) not in self.below[self.layer_of(path)]], [])

    def test_call_cycles_are_small_and_stay_in_one_folder(self):
        graph = call_graph()
        self.assertEqual(set(graph), {path for path in SOURCES if path.suffix == ".c"})
        for cycle in cycles_in(graph):
            folders = {path.parent for path in cycle}
            self.assertTrue(len(folders) == 1 and (len(cycle) <= LARGEST_CYCLE or folders <= TREE_WALKS),
                            sorted(map(str, cycle)))

    def test_only_the_front_end_sees_libclang(self):
        self.assertEqual({path.parts[1] for path, text in SOURCES.items() if "<clang-c/" in text}, {"front"})

    def test_checks_see_the_analysis_through_one_header(self):
        seen = {str(header) for path in SOURCES if path.parts[1] in ("checks", "suggest")
                for header in includes_of(path) if header.parts[1] == "analysis"}
        self.assertEqual(seen - {"lib/analysis/analysis.h"}, {"lib/analysis/inspect.h"})

    def test_the_pipeline_does_not_print(self):
        printing = re.compile(r"\b(stdout|stderr|f?printf|f?puts|es_print\w*)\b")
        self.assertEqual([path for path, text in SOURCES.items() if path.parts[1] == "audit" and printing.search(text)],
                         [])

    def test_limits_stand_in_one_header(self):
        name = r"(?:ES_)?(?:MOST|MAX|DEEPEST|LONGEST|LARGEST|FARTHEST)(?:_[A-Z_]+)?|[A-Z_]+_(?:WORK|ROUNDS)"
        definition = re.compile(rf"\b({name}) = |#define ({name})\b")
        found = {str(path): {enum or macro for enum, macro in definition.findall(text)}
                 for path, text in SOURCES.items()
                 if path.parts[0] == "lib" and path.parts[1] != "output" and path != Path("lib/base/limits.h")}
        self.assertEqual({path: names for path, names in found.items() if names}, HARMLESS_BOUNDS)

    def test_a_type_name_has_one_meaning(self):
        homes = defaultdict(list)
        for path, text in SOURCES.items():
            for name in set(re.findall(r"(?m)^(?:typedef .* |\} )(es_\w+);", text)):
                if not re.search(rf"(?m)^typedef struct {name} {name};", text):
                    homes[name].append(str(path))
        self.assertEqual({name: paths for name, paths in homes.items() if len(paths) > 1}, {})

    def test_a_body_is_interpreted_through_recorded_lookups(self):
        reading = {path.parent.name for path, text in SOURCES.items()
                   if path.parts[1] == "analysis" and "->program" in text}
        # Inference runs first, and what it finds is part of each summary's key.
        self.assertEqual(reading, {"query", "solver", "inspect", "infer"})


if __name__ == "__main__":
    unittest.main()
