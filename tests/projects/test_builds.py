"""The project in stock/ gives one baseline, whichever tools wrote its compilation database."""
import json
import os
import shutil
import subprocess
import unittest
from pathlib import Path

from project import BASELINE, ProjectTest

ORDER = "src/café order.cpp"
LEVELS = {
    ("include/stock/shelf.h", "Shelf::count() const"): "NoThrow",
    ("include/stock/shelf.h", "at_most(T, T)"): "Strong",
    (ORDER, "order(int)"): "None",
    (ORDER, "quote(const Shelf &)"): "NoThrow",
    (ORDER, "sealed(int)"): "NoThrow",
    ("src/shelf.cpp", "Shelf::add(int)"): "Strong",
    ("src/shelf.cpp", "Shelf::rush(int)"): "Basic",
    ("src/shelf.cpp", "doubled(int)"): "NoThrow",
}
UNITY = "-DCMAKE_UNITY_BUILD=ON"


def find_tool(name):
    """Debian gives LLVM's programs a version."""
    for candidate in [name] + [f"{name}-{version}" for version in range(19, 23)]:
        if shutil.which(candidate):
            return shutil.which(candidate)
    raise unittest.SkipTest(f"{name} is not installed")


class StockTest(ProjectTest):
    expected = None

    def setUp(self):
        super().setUp()
        self.outside = self.root
        self.root = self.outside / "dépôt à nous"
        shutil.copytree(Path(__file__).parent / "stock", self.root)
        (self.root / "src/order.cpp").rename(self.root / ORDER)
        self.entrance = self.root
        if not StockTest.expected:
            self.describe_by_hand("c++")
            StockTest.expected = self.baseline()
            shutil.rmtree(self.root / "build")

    def describe_by_hand(self, *words):
        self.write("build/limits_made.h", self.read("limits_made.h.in"))
        self.write("build/capacity.cpp", self.read("capacity.cpp.in"))
        flags = ["-std=c++17", "-Iinclude", "-Ibuild", "-include", "pch/common.h", '-DGREETING="good day"']
        entries = [{"directory": str(self.root), "file": file, "arguments": [*words, *flags, "-c", file]}
                   for file in ["src/shelf.cpp", ORDER, "build/capacity.cpp"]]
        self.write("build/compile_commands.json", json.dumps(entries))

    def tool(self, name, *arguments, compilers=("gcc", "g++"), launcher=""):
        c, cpp = (f"{launcher} {find_tool(compiler)}".strip() for compiler in compilers)
        environment = {key: value for key, value in os.environ.items() if not key.endswith("FLAGS")}
        environment.update(CC=c, CXX=cpp, PWD=str(self.entrance), CCACHE_DIR=str(self.outside / "ccache"))
        run = subprocess.run([find_tool(name), *arguments], cwd=self.entrance, env=environment, capture_output=True)
        self.assertEqual(run.returncode, 0, (run.stdout + run.stderr).decode(errors="replace"))

    def cmake(self, *arguments, generator="Ninja", **options):
        find_tool("ninja" if generator == "Ninja" else "make")
        self.tool("cmake", "-B", "build", "-G", generator, *arguments, **options)

    def generate(self):
        self.tool("ninja", "-C", "build", "capacity.cpp")

    def baseline(self, **options):
        run = self.esaudit("init", **options)
        self.assertNotIn("warning", run.stdout + run.stderr)
        text = self.read(BASELINE)
        (self.root / BASELINE).unlink()
        return text

    def assert_same_baseline(self, **options):
        self.assertEqual(self.baseline(**options), self.expected)


class Builds(StockTest):
    def test_the_expected_baseline(self):
        rows = [line.split("\t") for line in self.expected.splitlines()[3:]]
        self.assertEqual({(row[0], row[1]): row[2] for row in rows}, LEVELS)

    def test_cmake_ninja_gcc_before_and_after_the_build(self):
        self.cmake()
        self.assertRegex(self.refusal("scan"), r"build/capacity\.cpp: error: .* build the project if the file is gen")
        self.tool("ninja", "-C", "build")
        self.assert_same_baseline(folder="src")

    def test_cmake_makefiles_clang_ccache_response_files(self):
        self.cmake(f"-DCMAKE_CXX_COMPILER_LAUNCHER={find_tool('ccache')}",
                   "-DCMAKE_CXX_USE_RESPONSE_FILE_FOR_INCLUDES=ON",
                   generator="Unix Makefiles", compilers=("clang", "clang++"))
        self.assertIn("@CMakeFiles", self.read("build/compile_commands.json"))
        self.tool("make", "-C", "build")
        self.assert_same_baseline()

    def test_cmake_unity_through_a_link(self):
        self.entrance = self.outside / "link"
        self.entrance.symlink_to(self.root)
        self.cmake(UNITY, "-S", str(self.entrance))
        self.assertRegex(self.read("build/compile_commands.json"), "/link/.*unity_")
        self.generate()
        self.assert_same_baseline()

    def test_cmake_clang_cl(self):
        self.cmake("-DCMAKE_SYSTEM_NAME=Windows", "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY",
                   "-DCMAKE_CXX_COMPILER_WORKS=ON", "-DCMAKE_C_COMPILER_WORKS=ON",
                   f"-DCMAKE_RC_COMPILER={find_tool('llvm-rc')}", compilers=("clang-cl", "clang-cl"))
        self.assertIn("/Yu", self.read("build/compile_commands.json"))
        self.generate()
        self.assert_same_baseline()

    def test_meson_gcc_ccache(self):
        self.tool("meson", "setup", "build", launcher=find_tool("ccache"))
        self.generate()
        self.assert_same_baseline()

    def test_meson_clang_unity(self):
        self.tool("meson", "setup", "build", "--unity=on", compilers=("clang", "clang++"))
        self.tool("ninja", "-C", "build")
        self.assert_same_baseline()

    def test_bear(self):
        for compilers in ("gcc", "g++"), ("clang", "clang++"):
            with self.subTest(compilers):
                self.tool("bear", "--", find_tool("make"), compilers=compilers)
                self.assert_same_baseline(folder="include/stock")


class Unity(StockTest):
    def setUp(self):
        super().setUp()
        self.describe_by_hand("c++")
        [entry, *_] = json.loads(self.read("build/compile_commands.json"))
        self.write("build/all.cpp", f'#include "../src/shelf.cpp"\n#include "../{ORDER}"\n#include "capacity.cpp"\n')
        self.write("build/compile_commands.json", json.dumps([entry]).replace("src/shelf.cpp", "build/all.cpp"))

    def test_an_error_leaves_no_source_of_the_unit_proved(self):
        self.append("src/shelf.cpp", "#include <absent.h>\n")
        self.assertIn("absent.h", self.refusal("scan"))
        for setting in ["tolerate_errors: [build]", "tolerate_errors: [src/shelf.cpp]", "exclude: [src/shelf.cpp]"]:
            with self.subTest(setting):
                self.write(".esaudit.yaml", setting)
                functions = self.json("scan")["functions"]
                self.assertIn("quote", [function["name"] for function in functions])
                self.assertEqual({function["level"] for function in functions if not function["assumed"]}, {"None"})

    def test_an_error_in_another_source_is_not_tolerated(self):
        self.append("src/shelf.cpp", "#error not today\n")
        self.append(".esaudit.yaml", f"tolerate_errors: [{ORDER}]\n")
        self.assertIn("not today", self.refusal("scan"))

    def test_excluding_the_build_folder_keeps_the_sources(self):
        self.append(".esaudit.yaml", "exclude: [build]\n")
        self.assert_same_baseline()


class Files(ProjectTest):
    def test_a_listed_file_that_is_missing(self):
        (self.root / "src/price.cpp").unlink()
        self.assertRegex(self.refusal("init"), r"src/price\.cpp: error: .*does not exist")
        self.write(".esaudit.yaml", "tolerate_errors: [src/price.cpp]\n")
        self.assertIn("[tolerated]", self.esaudit("init").stderr)
        self.assertEqual(self.rows()["total(int)"]["status"], "needs-review")

    def test_a_linked_source_finds_the_headers_beside_the_link(self):
        self.write("shared/price.cpp", self.read("src/price.cpp"))
        (self.root / "src/price.cpp").unlink()
        (self.root / "src/price.cpp").symlink_to("../shared/price.cpp")
        self.esaudit("init")
        self.assertEqual(self.rows()["price(int)"]["file"], "shared/price.cpp")

    def test_a_response_file_in_utf_16(self):
        (self.root / "flags.rsp").write_text("-DCHECKED", "utf-16")
        self.edit("build/compile_commands.json", '"-c"', '"@flags.rsp"')
        self.assertRegex(self.refusal("scan"), r"flags\.rsp .*UTF-16")

    def test_cl_finds_the_windows_headers_and_passes_flags_on(self):
        self.write("kits/VC/Tools/MSVC/14.40/include/vcruntime.h", "#define FROM_KIT 1\n")
        self.write("a.cpp", "#include <vcruntime.h>\nstatic_assert(FROM_KIT && ONE && TWO && __AVX2__ && _WIN64);\n"
                            "#ifdef EBUG\n#error an option of the linker\n#endif\nconsteval int f() { return 1; }\n")
        command = ("./launch clang-cl /nologo /winsysroot kits /clang:-std=c++20 -Xclang -DONE /D TWO /arch:AVX2 /EHsc "
                   "a.cpp /link /DEBUG")
        self.write("compile_commands.json", json.dumps([{"directory": ".", "file": "a.cpp", "command": command}]))
        self.assertEqual(self.json("scan")["errors"], [])


if __name__ == "__main__":
    unittest.main()
