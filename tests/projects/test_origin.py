"""A database or a configuration that cannot serve this checkout ends the run, and the message says why."""
import json
import shutil
import unittest

from project import SOURCES, ProjectTest

DATABASE = "build/compile_commands.json"


class Origin(ProjectTest):
    def setUp(self):
        super().setUp()
        shutil.rmtree(self.root / ".git")
        self.outside = self.root
        self.other = self.checkout("first")
        self.root = self.checkout("second")

    def checkout(self, name):
        for file, text in {**SOURCES, ".git": "", "build/all.cpp": '#include "shop.h"\n'}.items():
            self.write(self.outside / name / file, text)
        return self.outside / name

    def describe(self, root, files=("src/cart.cpp", "src/price.cpp"), build="build", at=DATABASE):
        self.write(at, json.dumps([{"directory": f"{root}/{build}", "file": f"{root}/{file}",
                                    "arguments": ["g++", f"-I{root}/src", "-c", f"{root}/{file}"]} for file in files]))

    def assert_foreign(self, cause, other, *arguments):
        message = self.refusal("scan", *arguments)
        self.assertIn(cause, message)
        self.assertIn(f"describes {other}, not {self.root}", message)
        self.assertEqual(len(message.splitlines()), 2)

    def assert_audited(self, name):
        self.assertIn(name, [function["name"] for function in self.json("scan")["functions"]])

    def test_another_clone(self):
        self.describe(self.other)
        self.assert_foreign("another checkout", self.other)

    def test_a_copy_without_git(self):
        for root in self.root, self.other:
            (root / ".git").unlink()
        self.describe(self.other)
        self.assert_foreign("another checkout", self.other)

    def test_the_build_folder_of_another_clone(self):
        self.describe(self.other, at=self.other / DATABASE)
        self.assert_foreign("another checkout", self.other, "-p", str(self.other / "build"))
        self.write("CMakeLists.txt", "")
        self.assertIn("cmake --fresh -B build ", self.refusal("scan", "-p", str(self.other / "build")))

    def test_nested_work_trees(self):
        outer, inner = self.root, self.checkout("second/trees/topic")
        self.describe(inner)
        self.assert_foreign("another checkout", inner)
        self.root = inner
        self.describe(outer)
        self.assert_foreign("another checkout", outer)

    def test_only_generated_units_of_another_clone(self):
        shutil.rmtree(self.root / "build")
        self.describe(self.other, ["build/all.cpp"])
        self.assert_foreign("another checkout", self.other)

    def test_a_container(self):
        self.describe("/absent/workspace")
        self.write("CMakeLists.txt", "")
        self.assert_foreign("container", "/absent/workspace")
        self.assertIn("cmake --fresh -B build", self.refusal("init"))

    def test_windows(self):
        for root in "C:/shop", "d:\\work\\shop":
            self.describe(root)
            self.assert_foreign("Windows", root)

    def test_a_configuration_in_a_subfolder(self):
        self.write("audit/.esaudit.yaml", "compile_commands: ../build\ninclude: ['../src/**']\n")
        self.write("audit/cart.cpp", "")
        top, self.root = self.root, self.root / "audit"
        self.describe(top, at=top / DATABASE)
        self.assert_audited("sell")
        (self.root / "cart.cpp").unlink()
        self.describe(self.other, at=top / DATABASE)
        self.assert_foreign("another checkout", self.other)

    def test_a_neighbour_with_files_of_the_same_names(self):
        self.describe(self.outside, [f"{root}/src/cart.cpp" for root in ("first", "second")], "second/build")
        self.assert_audited("sell")

    def test_headers_with_units_in_a_build_folder_elsewhere(self):
        self.write(".esaudit.yaml", "include: ['src/*.h']\n")
        self.write("../made/all.cpp", '#include "shop.h"\n')
        self.describe(self.root, ["../made/all.cpp"], "../made")
        self.assert_audited("tax")


class Names(ProjectTest):
    def test_a_misnamed_configuration(self):
        for name in ".esaudit.yml", ".esaudit.YAML":
            self.write(name, "")
            self.assertIn(f"{name} is not read under that name; rename it", self.refusal("scan", folder="src"))
            self.esaudit("scan", "--config", name)
            (self.root / name).unlink()

    def test_it_may_be_a_pack(self):
        self.write(".esaudit.yml", "")
        self.write(".esaudit.yaml", "packs: [./.esaudit.yml]\n")
        self.esaudit("scan")


if __name__ == "__main__":
    unittest.main()
