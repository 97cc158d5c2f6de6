"""What is audited by default, what `init` leaves out, and scopes that would audit nothing."""
import json
import unittest

from project import BASELINE, LEAK
from repository import RepositoryTest

CONFIG = ".esaudit.yaml"
VIRTUAL = "struct Store { virtual void put() = 0; };\n"


class ScopeTest(RepositoryTest):
    def compile(self, *files):
        self.write("build/compile_commands.json", json.dumps([
            {"directory": str(self.root), "file": file, "arguments": ["c++", "-std=c++17", "-I.", "-c", file]}
            for file in files]))

    def files(self):
        return {row["file"] for row in self.rows().values()}

    def test_a_leak_in_a_header_fails_the_gate(self):
        self.esaudit("init")
        self.append("src/shop.h", "inline " + LEAK)
        self.assertIn(("unsafe", "keep"), self.news("update", status=1))

    def test_the_same_without_a_database(self):
        self.esaudit("init", "src", "--")
        self.append("src/shop.h", "inline " + LEAK)
        self.assertIn(("unsafe", "keep"), self.news("update", "src", "--", status=1))

    def test_init_leaves_out_tests_and_vendored_code_and_says_so(self):
        self.write("tests/check.cpp", "void check() {}\n")
        self.write("src/third_party/zip/zip.h", "inline void zip() {}\n")
        self.write("libs/[sub]/.git", "gitdir: elsewhere\n")
        self.write("libs/[sub]/sub.cpp", "void sub() {}\n")
        self.write(".cache/fetched.h", "inline void fetched() {}\n")
        self.append("src/cart.cpp", '#include "third_party/zip/zip.h"\n#include "../.cache/fetched.h"\n')
        self.compile("src/cart.cpp", "src/price.cpp", "tests/check.cpp", "libs/[sub]/sub.cpp")
        output = self.esaudit("init").stdout
        self.assertEqual(self.files(), {"src/cart.cpp", "src/price.cpp", "src/shop.h"})
        self.assertIn("2 sources and 1 header", output)
        self.assertIn("`exclude`: tests/**\n", output)
        self.assertIn("src/third_party/**\n", output)
        self.assertIn("\nexclude:\n  - 'tests/**'\n", self.read(CONFIG))
        self.esaudit("check", "--strict")

    def test_vendored_code_still_supplies_overriders(self):
        self.write("vendor/store.h", VIRTUAL)
        self.write("vendor/disk.cpp", '#include "store.h"\nstruct Disk : Store { void put() override; };\n'
                                      "void Disk::put() { throw 1; }\n")
        self.append("src/cart.cpp", '#include "vendor/store.h"\nstruct Null : Store { void put() override {} };\n'
                                    "void save(Store &store) { store.put(); }\n")
        self.compile("src/cart.cpp", "src/price.cpp", "vendor/disk.cpp")
        self.esaudit("init")
        self.assertNotIn("vendor/disk.cpp", self.files())
        self.assertEqual(self.rows()["save(Store &)"]["level"], "Strong")

    def test_a_library_of_headers_keeps_the_instantiations_of_its_tests(self):
        for name in "src/cart.cpp", "src/price.cpp", "src/shop.h":
            (self.root / name).unlink()
        self.write("include/box.h", "template <class T> void fill(T &box) { box.add(); }\n")
        self.write("test/box.cpp", '#include "include/box.h"\nstruct Box { void add() {} };\n'
                                   "void test(Box &box) { fill(box); }\n")
        self.compile("test/box.cpp")
        self.esaudit("init")
        [row] = self.rows().values()
        self.assertEqual((row["file"], row["level"], row["status"]), ("include/box.h", "NoThrow", "derived"))

    def test_a_scope_without_code_is_an_error(self):
        self.esaudit("init")
        before = self.read(BASELINE)
        for setting, cause in [("include: ['scr/**']", "'scr/**' in `include` selects no code"),
                               ("include: ['scr/*.cpp', 'src/*.h']", "'scr/*.cpp' in `include` selects no code"),
                               ("exclude: [src]", "nothing would be audited"),
                               ("unaudited: ['**']", "nothing would be audited")]:
            self.write(CONFIG, setting)
            for command in "check", "update":
                self.assertIn(cause, self.refusal(command))
        self.assertEqual(self.read(BASELINE), before)

    def test_a_spare_glob_is_no_error(self):
        self.write(CONFIG, "include: ['src/**', 'include/**']")
        self.esaudit("init")
        self.assertIn("'include/**' in `include` selects no code", self.esaudit("check", "--strict").stderr)

    def test_a_glob_whose_folder_was_renamed(self):
        self.write("lib/more.cpp", "void more() {}\n")
        self.write(CONFIG, "include: ['src/**', 'lib/**']")
        self.compile("src/cart.cpp", "src/price.cpp", "lib/more.cpp")
        self.esaudit("init")
        (self.root / "lib").rename(self.root / "core")
        self.compile("src/cart.cpp", "src/price.cpp", "core/more.cpp")
        self.assertIn("the rows of lib/more.cpp would go", self.refusal("update"))

    def test_init_before_the_first_commit(self):
        self.write("src/win.cpp", LEAK)
        self.esaudit("init")
        self.commit()
        self.esaudit("check", "--strict")

    def test_git_says_which_missing_sources_count(self):
        self.write(".gitignore", "/scratch/\n")
        self.esaudit("init")
        self.commit()
        self.write("scratch/try.cpp", LEAK)
        for _ in "derived", "remembered":
            self.esaudit("check", "--strict")
        self.write(".gitignore", "")
        self.assertIn("warning: 1 result", self.esaudit("check").stdout)
        self.esaudit("update")
        self.git("add", "-A")
        self.assertEqual(self.news("check", status=1), {("uncompiled", None)})


if __name__ == "__main__":
    unittest.main()
