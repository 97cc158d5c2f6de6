"""Usage: test_unwinding.py ESAUDIT"""
import json
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from verdict import functions_left

HERE = Path(__file__).resolve().parent
SCRIPT = HERE.parent.parent / "scripts" / "unwinding"
ESAUDIT = Path(sys.argv.pop(1)).resolve()


def labelled(*origins):
    return set(re.findall(rf"// (?:{'|'.join(origins)}): (.+)", (HERE / "sample.cpp").read_text()))


class Sample(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(tempfile.mkdtemp(prefix="unwinding test "))
        cls.addClassCleanup(shutil.rmtree, cls.folder)
        shutil.copy(HERE / "sample.cpp", cls.folder)
        scan = cls.call(ESAUDIT, "scan", "--no-cache", "--format", "json", "sample.cpp", "--", "-std=c++17")
        cls.scan = json.loads(scan.stdout)
        cls.build("g++", "sample", "-g")
        cls.recorded = cls.call(SCRIPT, "record", "--fail-allocations", "all.json", "--", "./sample")

    @classmethod
    def call(cls, *command):
        return subprocess.run(command, cwd=cls.folder, capture_output=True, text=True)

    @classmethod
    def build(cls, compiler, program, *flags):
        subprocess.run([compiler, "-std=c++17", "-w", "-pthread", *flags, "sample.cpp", "-o", program],
                       cwd=cls.folder, check=True)

    def read(self, recording):
        return json.loads((self.folder / recording).read_text())

    def record(self, *arguments):
        done = self.call(SCRIPT, "record", "other.json", *arguments)
        self.assertEqual(done.returncode, 0, done.stderr)
        return self.read("other.json")

    def names_left(self, recording):
        return {left.row["name"] for left in functions_left(recording, self.scan, self.folder)}

    def compare(self, *options, **planted):
        rows = [{**row, **planted.get(row["name"], {})} for row in self.scan["functions"]]
        (self.folder / "scan.json").write_text(json.dumps({"functions": rows}))
        return self.call(SCRIPT, "compare", *options, "all.json", "scan.json")

    def assert_refused(self, done, words):
        self.assertEqual(done.returncode, 2)
        self.assertIn(words, done.stderr)

    def test_a_plain_run_records_what_the_program_throws(self):
        self.assertEqual(self.names_left(self.record("./sample")), labelled("thrown"))

    def test_failed_allocations_add_their_functions(self):
        self.assertEqual(self.names_left(self.read("all.json")), labelled("thrown", "injected"))

    def test_a_program_built_by_clang_gives_the_same(self):
        compilers = [f"clang++-{version}" for version in range(19, 23)]
        self.build(next(filter(shutil.which, compilers), "clang++"), "by-clang", "-g")
        recording = self.record("--fail-allocations", "./by-clang")
        self.assertEqual(self.names_left(recording), labelled("thrown", "injected"))

    def test_the_program_does_not_notice_the_failures(self):
        self.assertEqual((self.recorded.stdout, self.recorded.stderr), ("parent\n", ""))

    def test_deeper_recursion_costs_no_more_forks(self):
        deep = self.record("--fail-allocations", "./sample", "300")
        self.assertEqual(deep["injected"], self.read("all.json")["injected"])

    def test_the_derived_levels_pass(self):
        done = self.compare()
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertIn(f"they left {len(labelled('thrown', 'injected'))} of", done.stdout)

    def test_a_planted_nothrow_fails_with_its_path(self):
        wrong = {"level": "NoThrow", "assumed": False}
        done = self.compare(passes=wrong, second_caller=wrong)
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stdout, r"an exception left passes\(\), a proved NoThrow\n.*: fail\n.*: passes\n")
        self.assertIn("a failed allocation left second_caller(), a proved NoThrow", done.stdout)
        self.assertIn("NoThrow: 2 of", done.stdout)

    def test_an_assumed_nothrow_is_shown_and_passes(self):
        done = self.compare(passes={"level": "NoThrow", "assumed": True})
        self.assertEqual(done.returncode, 0)
        self.assertIn("left passes(), an assumed NoThrow", done.stdout)

    def test_a_comparison_of_nothing_is_refused(self):
        self.assert_refused(self.compare("--root", "elsewhere"), "no recorded function")
        self.assert_refused(self.call(SCRIPT, "compare", "all.json", "all.json"), "is not from `esaudit scan")
        self.assert_refused(self.call(SCRIPT, "compare", "sample.cpp", "all.json"), "is not JSON")

    def test_a_recording_of_nothing_is_refused(self):
        self.build("g++", "static", "-g", "-static-libstdc++", "-static-libgcc")
        self.assert_refused(self.call(SCRIPT, "record", "other.json", "./static"), "no exception was seen")
        self.assert_refused(self.call(SCRIPT, "record", "other.json", "./absent"), "./absent")


if __name__ == "__main__":
    unittest.main()
