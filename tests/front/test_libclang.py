"""Finding libclang and its headers, and getting the same results from each version that is installed."""
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ESAUDIT = os.path.abspath(os.environ["ESAUDIT"])
HERE = Path(__file__).resolve().parent
TOP = HERE.parent.parent
CASES = TOP / "tests/analysis/cases"
INSTALLED = {version: path for version in range(14, 30)
             if (path := Path(f"/usr/lib/llvm-{version}/lib/libclang-{version}.so.1")).exists()}
SUPPORTED = {version: path for version, path in INSTALLED.items() if version >= 19}


def scan(folder, library, *arguments):
    return subprocess.run([ESAUDIT, "scan", "--no-cache", "--format", "json", *arguments], cwd=folder, text=True,
                          capture_output=True, env={**os.environ, "ESAUDIT_LIBCLANG": str(library)})


class Scratch(unittest.TestCase):
    def setUp(self):
        self.root = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.root)
        (self.root / "a.cpp").write_text("#include <stddef.h>\nsize_t f() { return 1; }\n")


class Refusing(Scratch):
    def assert_refused(self, library, message):
        done = scan(self.root, library, "a.cpp", "--")
        self.assertEqual(done.returncode, 2)
        self.assertRegex(done.stderr, message)
        self.assertNotIn("fix the errors", done.stderr)

    def test_a_missing_library(self):
        self.assert_refused(self.root / "gone.so", "cannot load libclang: .*gone.so.*install libclang 19 or later")

    def test_another_library(self):
        self.assert_refused("libm.so.6", "libm.so.6 is not libclang 19 or later")

    @unittest.skipIf(INSTALLED == SUPPORTED, "no libclang older than 19 is installed")
    def test_an_old_library(self):
        self.assert_refused(INSTALLED[min(INSTALLED)], f"is libclang {min(INSTALLED)}; version 19 or later is needed")


@unittest.skipUnless(SUPPORTED, "there is no libclang in /usr/lib/llvm-*")
class Finding(Scratch):
    def inputs(self, library=None):
        """The files that a build reads whose own libclang has gone."""
        done = subprocess.run([os.path.abspath(os.environ["LOWER_UNIT"]), "--facts", "a.cpp"], cwd=self.root, text=True,
                              capture_output=True, env={**os.environ, "ESAUDIT_LIBCLANG": str(library or "")})
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return json.loads(done.stdout)["inputs"]

    def test_another_library_stands_in_for_that_of_the_build(self):
        self.assertIn(f"/usr/lib/llvm-{min(SUPPORTED)}/lib/clang/{min(SUPPORTED)}/include/stddef.h", self.inputs())

    def test_a_link_leads_to_the_headers_of_its_version(self):
        for version, library in SUPPORTED.items():
            link = self.root / f"{version}.so"
            link.symlink_to(library)
            self.assertIn(f"/usr/lib/llvm-{version}/lib/clang/{version}/include/stddef.h", self.inputs(link))

    def test_a_copy_takes_the_headers_beside_it(self):
        version = min(SUPPORTED)
        headers = self.root / f"prefix/lib/clang/{version}/include"
        headers.mkdir(parents=True)
        (headers / "stddef.h").write_text("typedef unsigned size_t;\n")
        (self.root / "link.so").symlink_to(shutil.copy(SUPPORTED[version], self.root / "prefix/lib/libclang.so"))
        for library in ("prefix/lib/libclang.so", "link.so"):
            self.assertIn(str(headers.relative_to(self.root) / "stddef.h"), self.inputs(self.root / library))


@unittest.skipUnless(len(SUPPORTED) > 1, "it takes two versions of libclang")
class Agreeing(Scratch):
    maxDiff = None

    def assert_same(self, folder, *arguments):
        shutil.copytree(folder, self.root / "copy", ignore=shutil.ignore_patterns(".esaudit"))
        results = []
        for version in (min(SUPPORTED), max(SUPPORTED)):
            done = scan(self.root / "copy", SUPPORTED[version], *arguments)
            self.assertEqual(done.returncode, 0, done.stderr)
            results.append([" ".join(str(function[key]) for key in ("id", "name", "hash", "level", "assumed"))
                            for function in json.loads(done.stdout)["functions"]])
        self.assertTrue(results[0])
        self.assertEqual(*results)

    def test_signatures(self):
        self.assert_same(HERE, "signatures.cpp", "--", "-std=c++20")

    def test_the_example(self):
        self.assert_same(TOP / "examples/shop")

    def test_constructs(self):
        for name in ("gnu", "cxx20", "cxx23", "coroutines"):
            with self.subTest(name):
                shutil.rmtree(self.root / "copy", ignore_errors=True)
                self.assert_same(CASES / f"language-{name}", "case.cpp", "--", "-std=gnu++23", f"-I{CASES}")


if __name__ == "__main__":
    unittest.main()
