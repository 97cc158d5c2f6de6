"""Runs $ESAUDIT over folders of model-labelled C++ and requires exactly the labelled results.

    test_cases.py [FOLDER...]    all folders in cases/ by default
    test_cases.py --list         their names

A label is a comment on the line of a function's name:

    // expect: LEVEL[/kind] name [assumed]

A result must be assumed if its label says so, and proved otherwise. A folder may have an `esaudit.yaml`, and a file
`flags` with one line of compiler flags for each way to compile it. $ESAUDIT_CASE_FLAGS replaces those lines.
"""
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CASES = Path(__file__).resolve().parent / "cases"
MARK = "// expect:"
LABEL = re.compile(r"\s*(NoThrow|Strong|Basic|None)(?:/([\w-]+))?\s+(\S+)(\s+assumed)?\s*")
HAS_LIBCXX = Path("/usr/include/c++/v1/vector").exists()
SECONDS_PER_SCAN = int(os.environ.get("ESAUDIT_CASE_SECONDS", "300"))


def describe(level, kind, assumed):
    return level + (f"/{kind}" if kind else "") + (" assumed" if assumed else "")


def labels_in(folder):
    """Yields each label's file name, line and text."""
    for file in sorted([*folder.glob("*.cpp"), *folder.glob("*.hpp")]):
        for number, line in enumerate(file.read_text().splitlines(), 1):
            if MARK in line:
                yield file.name, number, line.partition(MARK)[2]


def flag_sets(folder):
    listed = folder / "flags"
    text = os.environ.get("ESAUDIT_CASE_FLAGS") or (listed.read_text() if listed.exists() else "-std=c++20")
    return [line for line in text.splitlines() if line.strip()]


class Case(unittest.TestCase):
    def __init__(self, folder, flags):
        super().__init__()
        self.folder = folder
        self.flags = flags

    def __str__(self):
        return f"{self.folder.name} with {self.flags}"

    def scan(self):
        """Scans a copy from which the labels were cut. Returns the results by file name and line."""
        program = os.path.abspath(shutil.which(os.environ["ESAUDIT"]) or os.environ["ESAUDIT"])
        sources = sorted(source.name for source in self.folder.glob("*.cpp"))
        with tempfile.TemporaryDirectory() as scratch:
            for file in filter(Path.is_file, self.folder.iterdir()):
                lines = [line.partition(MARK)[0] + "\n" for line in file.read_text().splitlines()]
                Path(scratch, ".esaudit.yaml" if file.name == "esaudit.yaml" else file.name).write_text("".join(lines))
            run = subprocess.run(
                [program, "scan", "--format", "json", *sources, "--", *self.flags.split(), f"-I{CASES}"],
                cwd=scratch, capture_output=True, text=True, timeout=SECONDS_PER_SCAN)
        self.assertEqual(run.returncode, 0, run.stderr)
        return {(found["file"], found["line"]): found for found in json.loads(run.stdout)["functions"]}

    def runTest(self):
        if "-stdlib=libc++" in self.flags and not HAS_LIBCXX:
            self.skipTest("libc++ is not installed")
        labels = list(labels_in(self.folder))
        self.assertTrue(labels, "the folder has no labels")
        results = self.scan()
        wrong = []
        for file, line, text in labels:
            label = LABEL.fullmatch(text)
            self.assertTrue(label, f"{file}:{line}: malformed label")
            level, kind, name, assumed = label.groups()
            found = results.get((file, line))
            expected = describe(level, kind, assumed)
            derived = describe(found["level"], kind and found.get("kind"), found["assumed"]) if found else "nothing"
            if derived != expected:
                wrong.append(f"{file}:{line}: {name} is {expected}, derived {derived}")
        if wrong:
            self.fail("\n".join([f"{len(wrong)} of {len(labels)} results differ", *wrong]))


def main(arguments):
    everything = sorted({source.parent.name for source in CASES.glob("*/*.cpp")})
    if arguments == ["--list"]:
        print("\n".join(everything))
        return 0
    folders = [CASES / name for name in arguments or everything]
    suite = unittest.TestSuite(Case(folder, flags) for folder in folders for flags in flag_sets(folder))
    return 0 if unittest.TextTestRunner().run(suite).wasSuccessful() else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
