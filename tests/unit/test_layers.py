"""The sources keep to docs/architecture.md."""
import re
import unittest
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]


def sources(folder):
    return {path.name: path.read_text() for path in (TOP / folder).rglob("*.[ch]")}


class Layers(unittest.TestCase):
    def test_a_folder_includes_only_what_lies_below_it(self):
        rows = re.findall(r"^\| `lib/(\w+)` \|.*\|(.*)\|$", (TOP / "docs/architecture.md").read_text(), re.MULTILINE)
        below = {}
        for folder, cell in rows:
            below[folder] = {folder, "base"}.union(*(below[used] for used in re.findall(r"`(\w+)`", cell)))
            included = set(re.findall(r'#include "(\w+)/', "".join(sources(f"lib/{folder}").values())))
            self.assertLessEqual(included, below[folder], folder)
        self.assertEqual(set(below), {path.name for path in (TOP / "lib").iterdir()})

    def test_only_the_front_end_sees_libclang(self):
        seeing = {folder.name for folder in [TOP / "cmd", *(TOP / "lib").iterdir()]
                  if any("<clang-c/" in text for text in sources(folder).values())}
        self.assertEqual(seeing, {"front"})

    def test_a_run_reads_the_program_only_where_the_question_is_noted(self):
        reading = {name for name, text in sources("lib/analysis").items() if "->program" in text}
        self.assertEqual(reading, {"analysis.c", "descent.c", "engine.h", "hierarchy.c", "policy.c"})


if __name__ == "__main__":
    unittest.main()
