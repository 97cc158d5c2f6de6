"""Shows that test_models.py can fail: a copy of $ESAUDIT with wrong models is caught, and so are gaps in coverage."""
import os
import shutil
import tempfile
import unittest
from pathlib import Path

from test_models import mismatch_faults  # first, since it skips the test where PyYAML is missing
from entries import coverage_faults, read_entries, selected
from library import Library
from tables import read_table
from trials import Bench

TABLE = """
include <fcntl.h>
include <stdio.h>
include <stdlib.h>
include <string>
include <unistd.h>
include <vector>
setup "folder_setup.hpp"
let at: size_t = 0 | 99
let s: std::string = "abc"
let t: std::string = 40, 'b'
let v: std::vector<Copied> = ; fill(x, {1, 2, 3})
let folder: int = ; outside<Folder>()
with folder
"""

# A call, the text of its model, a wrong text that is no longer, and the mismatch that this must cause.
SEEDS = [
    ("s.at(at)", "check-index this arg0; at result", "at result", "throws std::out_of_range"),
    ("std::stoi(s)", 'fail "std::invalid_argument"; fail', 'fail "std::logic_error"; fail',
     "throws std::invalid_argument"),
    ("s = move(t)", "end; set n arg0; set arg0 empty; set this n;", "end; set this arg0;", "changes t and returns"),
    # The first assignment changes nothing when it fails, so this needs the later fault points.
    ("v.erase(v.begin(), v.begin() + 1)",
     "this.any; change this; transfers &this.any'", "this.any; transfers; change this'",
     "changes v and throws AssignFault"),
    ("FILE *made = tmpfile(); may_throw(); if (made) fclose(made)",
     "'tmpfile', does: 'maybe; acquire result \"the-file-from-fopen\";",
     "'tmpfile', does: 'maybe; set result some;", "leaks and throws Fault"),
    ("void *block = malloc(8); try { may_throw(); } catch (...) { free(block); throw; } operator delete(block)",
     "'(__builtin_)?free', does: 'release arg0'", "'free', does: ''", "does not leak"),
    ('close(creat("new", 0600))', "'creat(64)?', does: 'maybe; change world;", "'creat', does: 'maybe;",
     "changes world and returns"),
    ("atoi(s.data())", "match: '(ato(i|l|ll|f)|", "match: '(ato(l|ll|f)|", "is assumed"),
]


def with_wrong_models(program, path):
    """The models are text in the program, so a copy can be edited."""
    image = Path(program).read_bytes()
    for _, right, wrong, _ in SEEDS:
        if image.count(right.encode()) != 1:
            raise LookupError(f"not exactly one model has the text {right}")
        image = image.replace(right.encode(), wrong.rjust(len(right)).encode())
    path.write_bytes(image)
    path.chmod(0o700)
    return path


class WrongModels(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        program = os.path.abspath(shutil.which(os.environ["ESAUDIT"]))
        library = Library("libstdc++")
        if not library.is_installed():
            raise unittest.SkipTest("there is no libstdc++, or no clang++ 16 or later")
        table = read_table("seeds", TABLE + "\n".join(seed[0] for seed in SEEDS), library.holds)
        with tempfile.TemporaryDirectory() as scratch:
            bench = Bench(library, Path(scratch))
            cls.right = bench.run(program, table)
            cls.wrong = bench.run(with_wrong_models(program, Path(scratch, "esaudit")), table)

    def test_the_right_models_pass(self):
        self.assertEqual(mismatch_faults(self.right, [], []), [])

    def test_each_wrong_model_is_caught(self):
        for (call, _, _, mismatch), trial in zip(SEEDS, self.wrong, strict=True):
            self.assertIn(mismatch, trial.mismatches, call)

    def test_an_excuse_covers_its_own_mismatch_alone(self):
        excuse = {"table": "seeds", "probes": r"s\.at", "mismatch": "throws .*"}
        self.assertEqual(mismatch_faults(self.wrong[:1], [excuse], []), [])
        self.assertTrue(mismatch_faults(self.wrong[:2], [excuse], []))
        self.assertTrue(mismatch_faults(self.wrong[:1], [], [{**excuse, "mismatch": "dies"}]))

    def test_a_known_mismatch_that_is_gone_fails(self):
        excuse = {"table": "seeds", "probes": r"s\.at", "mismatch": "throws .*"}
        self.assertRegex("\n".join(mismatch_faults(self.right, [excuse], [])), "any more")


class Coverage(unittest.TestCase):
    entries = read_entries()
    call = "std::basic_string::append", "(unsigned long, char)"
    others = set(entries) - {selected(entries, *call)}

    def test_an_entry_needs_a_probe_or_an_excuse(self):
        self.assertRegex("\n".join(coverage_faults(self.entries, self.others, [])), r"^no probe selects .*::append \S")
        self.assertEqual(coverage_faults(self.entries, self.others, [self.call]), [])

    def test_a_listed_entry_that_is_covered_or_gone_fails(self):
        covered, gone = coverage_faults(self.entries, set(self.entries), [self.call, ("no_such_function", "()")])
        self.assertIn("but a probe covers", covered)
        self.assertIn("but has no model", gone)


if __name__ == "__main__":
    unittest.main()
