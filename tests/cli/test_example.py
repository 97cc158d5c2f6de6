"""examples/shop."""
import re
import shutil
import unittest
from pathlib import Path

from project import ProjectTest

TOP = Path(__file__).resolve().parents[2]


class Example(ProjectTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(TOP / "examples/shop", self.root / "shop", ignore=shutil.ignore_patterns(".esaudit"))

    def test_each_function_has_the_level_that_its_comment_gives(self):
        claimed = {}
        for file in self.root.glob("shop/src/*.cpp"):
            for number, line in enumerate(file.read_text().splitlines(), 1):
                if comment := re.match(r"// (NoThrow|Strong|Basic|None): ", line):
                    claimed[f"src/{file.name}", number + 1] = (comment[1], False)
        functions = self.json("scan", folder="shop")["functions"]
        self.assertEqual({(f["file"], f["line"]): (f["level"], f["assumed"]) for f in functions}, claimed)


if __name__ == "__main__":
    unittest.main()
