"""Finding and reading compilation databases, cleaning flags, and selecting files."""
import unittest

from workspace import Workspace

ALWAYS = ["-xc++", "-w", "-Wno-everything", "-ferror-limit=0"]


class Flags(Workspace):
    def flags(self, command):
        self.write("a.cpp", "")
        self.database({"directory": str(self.root), "file": "a.cpp", "command": command})
        flags = self.show("commands")["units"][0]["flags"]
        self.assertEqual(flags[:len(ALWAYS)], ALWAYS)
        return flags[len(ALWAYS):]

    def test_what_changes_the_meaning_is_kept(self):
        self.assertEqual(self.flags("ccache icpx -std=c++20 -Iinc -isystem sys -DA=1 -UB -O2 -fno-rtti -c a.cpp"),
                         ["-std=c++20", "-I", "inc", "-isystem", "sys", "-D", "A=1", "-U", "B", "-O2", "-fno-rtti"])

    def test_outputs_plugins_and_gcc_options_go(self):
        self.assertEqual(self.flags("icpx -o a.o -MD -MF a.d -Werror -fmodules-ts -fmodule-mapper=m -fplugin=p.so "
                                    "-Xclang -load -Xclang p.so -include-pch a.pch -save-temps -Wp,-MD,a.d a.cpp"), [])

    def test_quotes(self):
        self.assertEqual(self.flags(r'''icpx -DA=\"x\" "-Imy dir" '-DB=$c' a.cpp'''),
                         ["-D", 'A="x"', "-I", "my dir", "-D", "B=$c"])

    def test_response_files(self):
        self.write("outer.rsp", "-DA @inner.rsp")
        self.write("inner.rsp", "\ufeff-DB\r\n")
        self.assertEqual(self.flags("icpx @outer.rsp a.cpp"), ["-D", "A", "-D", "B"])

    def test_cl(self):
        self.assertEqual(self.flags("clang-cl /nologo /DA /Iinc /std:c++17 /EHsc /Foa.obj /c a.cpp"),
                         ["-D", "_MT", "-U", "_CPPUNWIND", "-D", "_CPPUNWIND", "--target=x86_64-pc-windows-msvc",
                          "-D", "A", "-I", "inc", "-std=c++17"])


class Databases(Workspace):
    def test_found_in_a_build_folder_from_a_subfolder(self):
        self.write("src/a.cpp", "")
        self.database(self.entry("src/a.cpp"), at="build/debug/compile_commands.json")
        found = self.show("commands", folder="src")
        self.assertEqual(found["root"], str(self.root))
        self.assertEqual(found["database"], str(self.root / "build/debug/compile_commands.json"))

    def test_the_configuration_names_one(self):
        self.database(self.entry("a.cpp"))
        self.database(self.entry("b.cpp"), at="elsewhere/compile_commands.json")
        self.write(".esaudit.yaml", "compile_commands: elsewhere")
        self.assertEqual(self.show("commands")["units"][0]["name"], "b.cpp")

    def test_units_are_sorted_without_repeats_or_c(self):
        self.database(self.entry("b.cpp", "-DB"), self.entry("b.cpp"), self.entry("a.cpp", "-Wall"),
                      self.entry("./a.cpp"), {"directory": str(self.root), "file": "c.c", "command": "cc -c c.c"})
        self.assertEqual([unit["name"] for unit in self.show("commands")["units"]], ["a.cpp", "b.cpp", "b.cpp"])

    def test_a_path_through_a_link_is_inside_the_root(self):
        self.write("a.cpp", "")
        (self.outside / "link").symlink_to(self.root)
        self.database(self.entry(str(self.outside / "link/a.cpp")))
        self.assertEqual(self.show("commands")["units"][0]["name"], "a.cpp")

    def test_a_unit_that_cannot_be_parsed_says_why(self):
        for name in ["a.cpp", "b.cpp"]:
            self.write(name, "")
        self.write("self.rsp", "@self.rsp")
        self.database(self.entry("a.cpp", "@gone.rsp"), self.entry("b.cpp", "@self.rsp"), self.entry("gone.cpp"))
        problems = [unit["problem"] for unit in self.show("commands")["units"]]
        for problem, cause in zip(problems, ["gone.rsp", "name itself", "does not exist"], strict=True):
            self.assertIn(cause, problem)

    def test_none(self):
        self.assert_refused("CMAKE_EXPORT_COMPILE_COMMANDS", "commands")

    def test_bad_ones(self):
        for text, cause in [
            ("[\n{", "compile_commands.json:2:"),
            ("{}", "a list of entries"),
            ("[]", "lists no C++ files"),
            ("[1]", "entry 1: it is not an object"),
            ('[{"file": "a.cpp"}]', 'no "directory"'),
            ('[{"file": "a.cpp", "directory": "."}]', "neither"),
            ('[{"file": "a.cpp", "directory": ".", "arguments": [1]}]', "not a string"),
            ('[{"file": "a.cpp", "directory": ".", "command": "c++ \'a"}]', "quote is not closed"),
        ]:
            with self.subTest(text):
                self.write("compile_commands.json", text)
                self.assert_refused(cause, "commands")


class Selection(Workspace):
    FILES = ["a.cpp", "src/b.cpp", "src/b.hpp", "src/deep/c.cc", "build/made.cpp", "/usr/include/d.cpp"]

    def listed(self, configuration):
        self.write(".esaudit.yaml", configuration)
        self.database(self.entry("a.cpp"), at="build/compile_commands.json")
        return self.show("commands", *self.FILES)["listed"]

    def test_by_default_the_sources_and_headers_outside_build_folders(self):
        self.assertEqual(self.listed(""), ["a.cpp", "src/b.cpp", "src/b.hpp", "src/deep/c.cc"])

    def test_globs(self):
        for glob, expected in [
            ("*.cpp", ["a.cpp"]),
            ("**/*.cpp", ["a.cpp", "src/b.cpp", "build/made.cpp"]),
            ("src/*.{cpp,hpp}", ["src/b.cpp", "src/b.hpp"]),
            ("./src/**/?.c[c]", ["src/deep/c.cc"]),
            ("src", ["src/b.cpp", "src/b.hpp", "src/deep/c.cc"]),
            ("/usr/include/**", ["/usr/include/d.cpp"]),
        ]:
            with self.subTest(glob):
                self.assertEqual(self.listed(f"include: ['{glob}']"), expected)

    def test_exclude_wins(self):
        self.assertEqual(self.listed("include: [src]\nexclude: [src/deep, '**/*.hpp']"), ["src/b.cpp"])

    def test_a_bad_glob(self):
        self.database(self.entry("a.cpp"))
        self.write(".esaudit.yaml", "exclude: ['src/{a,b']")
        self.assert_refused('exclude: bad glob "src/{a,b": a { is not closed', "commands")


if __name__ == "__main__":
    unittest.main()
