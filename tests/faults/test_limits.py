"""Inputs past the limits are refused under a cap on memory and processor time, and large real ones are not."""
import json
import os
import resource
import subprocess
import unittest

from faulty import FaultTest
from project import BASELINE

DATABASE = "build/compile_commands.json"
MIB = 1 << 20


def cap():
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
    resource.setrlimit(resource.RLIMIT_DATA, (700 * MIB, 700 * MIB))


# AddressSanitizer reserves terabytes for its shadow memory, so under it the inputs are tried without the cap.
CAPPED = {} if os.environ.get("ESAUDIT_SANITIZED") else {"preexec_fn": cap}


class LimitsTest(FaultTest):
    def setUp(self):
        super().setUp()
        self.esaudit("init")

    def assert_refused(self, cause, *arguments, **options):
        self.assertIn(cause, self.refusal("check", *arguments, **CAPPED, **options))

    def link(self, name, target):
        (self.root / name).unlink(missing_ok=True)
        (self.root / name).symlink_to(target)

    def hollow(self, name, size):
        """A file of zeros that takes no room."""
        (self.root / name).unlink(missing_ok=True)
        with open(self.root / name, "wb") as file:
            file.truncate(size)

    def add_flag(self, flag):
        self.edit(DATABASE, '"-c"', f'"{flag}", "-c"')

    def test_each_input_endless_or_too_large(self):
        self.configure("packs: [pack.yaml]")
        self.write("pack.yaml", "")
        self.write("flags", "")
        self.add_flag("@flags")
        for name, mib, arguments in [("facts", 2048, ["--facts", "facts"]), ("flags", 4, []), (DATABASE, 1024, []),
                                     (BASELINE, 256, []), ("pack.yaml", 4, []), (".esaudit.yaml", 4, [])]:
            with self.subTest(name):
                kept = self.read(name) if name != "facts" else ""
                self.link(name, "/dev/zero")
                self.assert_refused(f"{name}: it is a device, not a file", *arguments)
                self.hollow(name, mib * MIB + 1)
                self.assert_refused(f"{name} is larger than {mib} MiB", *arguments)
                self.write(name, kept)

    def test_a_pipe(self):
        self.link("pack.yaml", "/dev/stdin")
        self.configure("packs: [pack.yaml]")
        self.assertIn("pack.yaml", self.esaudit("rules", input="# from a pipe\n" * 10000 + "world: open\n").stdout)
        with subprocess.Popen(["yes", "# more"], stdout=subprocess.PIPE) as endless:
            self.assert_refused("pack.yaml is larger than 4 MiB", stdin=endless.stdout)

    def test_the_shape_of_a_baseline(self):
        whole = self.read(BASELINE)
        for more, cause in [("a\n" * 2_000_000, "more than 2000000 lines"), ("a\r" * 2_000_000, "2000000 lines"),
                            (("\t" * 100_000 + "\n") * 320, "more than 32000000 cells"),
                            ("a" * 300_000, "esaudit.tsv:9: the line is longer than 256 KiB")]:
            with self.subTest(cause):
                self.write(BASELINE, whole + more)
                self.assert_refused(cause)

    def test_the_files_of_a_folder_count_together(self):
        self.write(".esaudit.yaml", "baseline: baselines/")
        for name in "ab":
            self.write(f"baselines/{name}.tsv", self.read(BASELINE) + "\n" * 1_000_000)
        self.assert_refused("more than 2000000 lines")

    def test_what_could_not_be_read_is_not_written(self):
        before = self.files()
        self.assertIn("longer than 256 KiB", self.refusal("review", "rush", "--by", "Kim", "--reason", "\1" * 100_000))
        self.assertEqual(self.files(), before)

    def test_a_baseline_of_200000_rows(self):
        rest = "\t".join(list(self.rows()["rush(int)"].values())[2:4]) + "\t{0:016x}\tBasic\t\t\t\t\t\t{0:016x}\n"
        self.append(BASELINE, "".join(f"old/{n // 40}.cpp\tshop::Class{n // 40}::method{n}(int)\t" + rest.format(n + 1)
                                      for n in range(200_000)))
        self.assertIn("200000 removed", self.esaudit("update", **CAPPED).stdout)

    def test_a_cell_of_many_words(self):
        words = " ".join(f"{n:x}" for n in range(50_000, 0, -1))
        self.append(BASELINE, "".join(f"old.cpp\tf{n}()\tBasic\tderived\t1\tBasic\t{words}\n" for n in range(8)))
        self.esaudit("check", **CAPPED)

    def test_the_shape_of_a_database(self):
        in_c = '{"directory": "/", "file": "a.c", "command": "cc"},'
        for text, cause in [("[" * 100_000, "maximum parsing depth"), ("[[" + "[]," * (2 * MIB), "larger than 4 MiB"),
                            ("[" + "0," * (20 * MIB), "entry 1: it is not an object"),
                            (f"[{in_c}\n {in_c[:-1]} x]", "json:2:53: not valid JSON")]:
            with self.subTest(cause):
                self.write(DATABASE, text)
                self.assert_refused(cause)

    def test_a_database_of_100000_entries(self):
        words = ["cc", *[f"-Ithird_party/library{n}" for n in range(8)]]
        entries = [{"directory": str(self.root), "file": f"{n}.c", "arguments": words} for n in range(100_000)]
        self.write(DATABASE, json.dumps(entries + json.loads(self.read(DATABASE))))
        self.esaudit("check", **CAPPED)

    def test_response_files_count_together(self):
        self.write("flags", "@more " * 200)
        self.write("more", "a " * MIB)
        self.add_flag("@flags")
        self.assert_refused("response files of this command are larger than 4 MiB")

    def test_patterns_and_globs_that_multiply(self):
        for text, cause in [("unobservable: [&p '((ab){60}){60}'" + ", *p" * 100_000 + "]", "16 MiB once compiled"),
                            ("exclude: [&g '" + "{a,b}" * 12 + "'" + ", *g" * 50_000 + "]", "alternatives in all"),
                            ("include: " + "[" * 1_000_000, "nest more than 32 deep")]:
            with self.subTest(cause):
                self.configure(text)
                self.assert_refused(cause)


if __name__ == "__main__":
    unittest.main()
