"""Files in scope that the build leaves out."""
import json
import os
import shutil
import subprocess
import unittest

from project import BASELINE, ProjectTest

EXTRA = "void extra() {}\n"


class Uncompiled(ProjectTest):
    def reported(self, *arguments, **options):
        findings = self.json(*arguments or ["scan"], **options)["findings"]
        return [finding["file"] for finding in findings if finding["check"] == "uncompiled"]

    def test_a_remembered_check_notices_a_new_source(self):
        self.write("src/deep/notes", "")
        self.esaudit("init")
        for _ in range(2):
            self.esaudit("check", "--strict")
        (self.root / "src/deep/notes").unlink()
        self.write("src/deep/notes/extra.cpp", EXTRA)
        output = self.esaudit("check", status=1).stdout
        self.assertRegex(output, r"error: .*\[uncompiled\]\n +src/deep/notes/extra\.cpp: .* is not audited")
        (self.root / "src/deep/notes/extra.cpp").unlink()
        self.esaudit("check", "--strict")

    def test_what_the_build_has_always_left_out_stays_quiet(self):
        self.write("src/win 32.cpp", EXTRA)
        self.assertIn("does not compile them: src/win 32.cpp", self.esaudit("init").stdout)
        self.assertIn("\n# uncompiled src/win 32.cpp\n", self.read(BASELINE))
        self.assertEqual((self.reported("check", "--strict"), self.reported()), ([], []))
        (self.root / "src/win 32.cpp").unlink()
        self.esaudit("update")
        self.assertNotIn("uncompiled", self.read(BASELINE))

    def test_a_new_one_takes_leave(self):
        self.esaudit("init")
        self.write("src/extra.cpp", EXTRA)
        self.follow_advice(self.esaudit("update", status=1).stdout, "--allow-weaker")
        self.esaudit("check", "--strict")
        self.write_database()
        self.esaudit("update")
        self.assertIn("extra()", self.rows())
        self.assertNotIn("uncompiled", self.read(BASELINE))

    def test_the_configuration_sets_the_severity(self):
        self.esaudit("init")
        self.write("src/extra.cpp", EXTRA)
        for setting, status, files in [
            ("", 1, ["src/extra.cpp"]),
            ("checks: {uncompiled: warning}\nbudget: {limit: 1}", 0, ["src/extra.cpp"]),
            ("checks: {uncompiled: off}", 0, []),
        ]:
            with self.subTest(setting):
                self.write(".esaudit.yaml", setting)
                self.assertEqual(self.reported("check", status=status), files)

    def test_a_header_counts_when_it_defines_cpp_functions(self):
        self.esaudit("init")
        self.write("src/declares.h", "class Till { void open(); Till() = default; };\nint rate(int);\n")
        self.write("src/plain_c.h", "static inline int twice(int n) { return 2 * n; }\n")
        self.esaudit("check", "--strict")
        self.write("src/defines.h", "class Till { void open() const { throw 1; } };\n")
        self.write("src/defines.hpp", "inline int twice(int n) { return 2 * n; }\n")
        self.assertEqual(self.reported("check", status=1), ["src/defines.h", "src/defines.hpp"])

    def test_each_output_has_it(self):
        self.esaudit("init")
        self.write("src/extra.cpp", EXTRA)
        self.assertIn("src/extra.cpp is not audited", self.esaudit("scan").stdout)
        for form in "json", "sarif", "github", "gitlab", "junit":
            self.assertIn("src/extra.cpp is not audited",
                          self.esaudit("check", "--format", form, status=1).stdout, form)
        for name in "report.html", "report.md", "report.sqlite":
            self.esaudit("report", "-o", name)
            self.assertIn(b"extra.cpp is not audited", (self.root / name).read_bytes(), name)

    def test_what_is_selected(self):
        for name in ["top.cc", "src/extra.cpp", "src/win/a.cxx", "tests/t.cpp", "src/plain.c",
                     "build/probe.cpp", "CMakeFiles/probe.cpp", ".hidden/a.cpp"]:
            self.write(name, EXTRA)
        (self.root / "src/loop").symlink_to("..")
        for setting, files in [
            ("", ["src/extra.cpp", "src/win/a.cxx", "tests/t.cpp", "top.cc"]),
            ("include: ['**']\nexclude: [tests, '**/*.cxx']", ["src/extra.cpp", "top.cc"]),
            ("include: [src, 'src/**']", ["src/extra.cpp", "src/win/a.cxx"]),
            ("include: ['*/*.cpp']", ["src/extra.cpp", "tests/t.cpp"]),
            ("include: ['s*/w?n/*', top.cc]", ["src/win/a.cxx", "top.cc"]),
        ]:
            with self.subTest(setting):
                self.write(".esaudit.yaml", setting)
                self.assertEqual(self.reported(), files)
        self.assertEqual(self.reported("scan", "--include", "tests"), ["tests/t.cpp"])
        self.assertEqual(self.reported("scan", "src/cart.cpp"), [])
        self.assertEqual(self.reported("scan", "src/cart.cpp", "--", "-std=c++17"), [])

    def test_outside_the_root(self):
        self.write("src/extra.cpp", EXTRA)
        self.write("tool/.esaudit.yaml", "compile_commands: ../build\ninclude: ['../src/*.cpp']\n")
        self.assertEqual(self.reported(folder="tool"), [str(self.root / "src/extra.cpp")])

    def test_a_source_that_a_unit_includes_is_audited(self):
        self.write("src/extra.cpp", EXTRA)
        self.write("src/empty.cpp", "")
        self.append("src/cart.cpp", '#include "extra.cpp"\n#include "empty.cpp"\n')
        for _ in "parsed", "cached":
            self.assertEqual(self.reported(), [])
        self.esaudit("scan", "src/empty.cpp")

    def test_a_link_that_leads_out_of_the_selection(self):
        (self.root / "src").rename(self.root / "vendor")
        (self.root / "src").symlink_to("vendor")
        self.write(".esaudit.yaml", "include: [src]\n")
        self.assertIn("src/cart.cpp is not audited: a symbolic link leads to vendor/cart.cpp",
                      self.esaudit("scan").stdout)
        self.write(".esaudit.yaml", "include: [src, vendor]\n")
        self.assertEqual(self.reported(), [])

    def test_another_variant_audits_it(self):
        self.esaudit("init")
        self.write("src/extra.cpp", EXTRA)
        self.write_database("other.json")
        entries = [entry for entry in json.loads(self.read("other.json")) if "cart" not in entry["file"]]
        self.write("other.json", json.dumps(entries))
        self.assertEqual(self.reported("check", status=1), ["src/extra.cpp"])
        self.esaudit("update", "-p", "other.json", "--variant", "other")
        self.esaudit("check", "--strict")
        self.esaudit("check", "--strict", "-p", "other.json", "--variant", "other")

    @unittest.skipUnless(shutil.which("git"), "git is not installed")
    def test_staged_looks_at_the_index(self):
        environment = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
        self.esaudit("init")
        self.write("src/staged.cpp", EXTRA)
        self.write("src/gone/deleted.cpp", EXTRA)
        for words in ["init", "-q"], ["add", "-A"]:
            subprocess.run(["git", *words], cwd=self.root, env=environment, check=True, capture_output=True)
        shutil.rmtree(self.root / "src/gone")
        self.write("src/untracked.cpp", EXTRA)
        self.assertEqual(self.reported("check", "--staged", status=1, env=environment),
                         ["src/gone/deleted.cpp", "src/staged.cpp"])


if __name__ == "__main__":
    unittest.main()
