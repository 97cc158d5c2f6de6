"""A library that has headers, and neither sources nor a compilation database."""
import os
import shutil
import unittest

from project import BASELINE
from repository import RepositoryTest

LIBRARY = {
    "include/box/box.hpp": """\
#pragma once
namespace box { struct Box { int size; void grow(int by); void clear(); }; }
#include <box/detail/clear.hpp>
#include "box.ipp"
""",
    "include/box/box.ipp": """\
#include "box.hpp"
inline void box::Box::grow(int by)
{
    if (by < 0) throw by;
    size += by;
}
""",
    "include/box/detail/clear.hpp": "inline void box::Box::clear() { size = 0; }\n",
    "tests/main.cpp": "#include <framework.h>\nint main() {}\n",
    "tests/helper.hpp": "#include <framework.h>\ninline void help() {}\n",
    "benchmarks/timer.hpp": "#include <framework.h>\ninline void tick() {}\n",
    "examples/first.cpp": "int main() {}\n",
    "third_party/old.h": "#error not for this platform\n",
}
FUNCTIONS = {"box::Box::clear()", "box::Box::grow(int)"}
NEEDS_FLAGS = """\
#include <settings.h>
static_assert(__cplusplus >= 202002L && LIMIT == 3);
inline int limit() { return LIMIT; }
"""


class LibraryTest(RepositoryTest):
    def setUp(self):
        super().setUp()
        shutil.rmtree(self.root / "src")
        shutil.rmtree(self.root / "build")
        for name, text in LIBRARY.items():
            self.write(name, text)

    def stored_flags(self):
        [line] = [line for line in self.read(".esaudit.yaml").splitlines() if line.startswith("header_flags:")]
        return line.removeprefix("header_flags: ")

    def start_over(self):
        (self.root / ".esaudit.yaml").unlink()
        (self.root / BASELINE).unlink()

    def weaken_grow(self):
        self.edit("include/box/box.ipp", "    if (by < 0)", "    size = 0;\n    if (by < 0)")

    def units(self):
        log = self.esaudit("scan", "--no-cache", env={**os.environ, "ESAUDIT_STATISTICS": "1"}).stderr
        return int(log.split("units: ")[1].split()[0])


class Init(LibraryTest):
    def test_it_needs_no_argument(self):
        output = self.esaudit("init").stdout
        self.assertEqual(set(self.rows()), FUNCTIONS)
        self.assertEqual(self.stored_flags(), "[]")
        self.assertIn("Left out by `unaudited`: benchmarks/**, examples/**, tests/**, third_party/**", output)
        self.assertIn("Check passed", self.follow_advice(output, "check"))

    def test_a_source_that_is_a_test_or_a_module_is_named_and_does_not_stop_it(self):
        self.write("box_test.cpp", "#include <framework.h>\n")
        self.write("src/box.cpp", "module;\n#include <box/box.hpp>\nexport module box;\n")
        self.assertIn("no header includes them: box_test.cpp, src/box.cpp", self.esaudit("init").stdout)
        self.assertEqual(self.news("check", "--strict"), set())

    def test_a_project_with_sources_must_ask_for_it(self):
        self.write("src/box.cpp", "void own() {}\n")
        self.assertIn("esaudit init -- FLAGS", self.refusal("init"))
        self.assertIn("no header includes them: src/box.cpp", self.esaudit("init", "--").stdout)

    def test_it_says_when_git_would_ignore_its_files(self):
        self.assertEqual(self.esaudit("init").stderr, "")
        self.start_over()
        self.write(".gitignore", "/*\n!/include\n")
        self.assertRegex(self.esaudit("init").stderr, f"git add -f .esaudit.yaml\n.*git add -f {BASELINE}\n")

    def test_an_empty_database_counts_as_none(self):
        self.write("build/compile_commands.json", "[\n]\n")
        self.assertIn("header-only", self.refusal("scan"))
        self.esaudit("init")
        self.assertEqual(self.news("check", "--strict"), set())

    def test_a_damaged_database_does_not(self):
        self.write("build/compile_commands.json", "[{")
        self.assertIn("compile_commands.json", self.refusal("init"))

    def test_cmake_is_not_advised_after_it_has_run(self):
        self.write("build/CMakeCache.txt", "CMAKE_EXPORT_COMPILE_COMMANDS:BOOL=\n")
        self.assertIn("cmake -B", self.refusal("scan"))
        self.write("build/CMakeCache.txt", "CMAKE_EXPORT_COMPILE_COMMANDS:UNINITIALIZED=ON\n")
        for arguments in [], ["-p", "build"]:
            message = self.refusal("scan", *arguments)
            self.assertNotIn("cmake -B", message)
            self.assertRegex(message, r"(?s)wrote none.*header-only library.*esaudit init -- FLAGS")

    def test_a_header_that_does_not_compile_can_be_excluded_afterwards(self):
        self.write("include/box/windows.hpp", "#include <no_such_header.h>\n")
        self.assertIn("include/box/windows.hpp could not be parsed", self.refusal("init", "--", "-std=c++20"))
        self.assertFalse((self.root / ".esaudit.yaml").exists())
        self.write(".esaudit.yaml", "# Ours\r\nexclude: [include/box/windows.hpp]")
        self.assertIn("added `header_flags` to .esaudit.yaml", self.esaudit("init", "--", "-std=c++20").stdout)
        self.assertRegex(self.read(".esaudit.yaml"), r"\A# Ours\r\n(.*\r\n)+\Z")
        self.assertEqual(self.stored_flags(), "['-std=c++20']")
        self.assertEqual(self.news("check", "--strict"), set())

    def test_it_does_not_contradict_a_configuration(self):
        self.write(".esaudit.yaml", "header_flags: [-std=c++20]\ninclude: [include]\n")
        self.assertIn("other `header_flags` (-std=c++20)", self.refusal("init", "--", "-std=c++17"))
        self.esaudit("init", "--", "-std=c++20")
        self.assertEqual(set(self.rows()), FUNCTIONS)

    def test_bad_configurations(self):
        for text, complaint in [("header_flags:\n", "write [] for no flags"),
                                ("header_flags: []\ncompile_commands: build\n", "keep one of them"),
                                ("compile_commands: build\n", "has `compile_commands`"),
                                ("{world: open}\n", "cannot append `header_flags`"),
                                ("include: [nowhere]\n", "no header to audit")]:
            with self.subTest(text):
                self.write(".esaudit.yaml", text)
                self.assertIn(complaint, self.refusal("init", "--"))
                self.assertEqual(self.read(".esaudit.yaml"), text)


class Flags(LibraryTest):
    def setUp(self):
        super().setUp()
        self.write("my config/settings.h", "")
        self.write("include/box/limit.hpp", NEEDS_FLAGS)

    def test_paths_are_stored_from_the_root(self):
        self.write("flags.rsp", "-DLIMIT=3 -o out.o -Wall\n")
        output = self.esaudit("init", "--", "-std=c++20", f"-I{self.root}/my config", "@flags.rsp", "-I../sibling",
                              "-isystem", "/opt/sdk", "-include", f"{self.root}/my config/settings.h",
                              "-DWORDS=a -b").stdout
        self.assertEqual(self.stored_flags(), "['-std=c++20', '-I', 'my config', '-DLIMIT=3', '-I../sibling', "
                         "'-isystem', '/opt/sdk', '-include', 'my config/settings.h', '-D', 'WORDS=a -b']")
        self.assertTrue(output.rstrip().endswith(" check"), output)
        self.assertEqual(set(self.rows()), {*FUNCTIONS, "limit()"})

    def test_a_forced_header_is_not_compiled_twice(self):
        self.write("first.hpp", "#pragma once\n#include <box/box.hpp>\n#define LIMIT 3\ninline void first() {}\n")
        self.esaudit("init", "--", "-std=c++20", "-Imy config", "-include", "first.hpp")
        self.assertEqual(set(self.rows()), {*FUNCTIONS, "first()", "limit()"})

    def test_paths_are_taken_from_the_working_directory(self):
        self.write(".esaudit.yaml", "")
        self.esaudit("init", "--", "-std=c++20", "-DLIMIT=3", "-I../my config", "-I.", folder="include")
        self.assertEqual(self.stored_flags(), "['-std=c++20', '-DLIMIT=3', '-I', 'my config', '-Iinclude']")

    def test_compile_flags_txt_as_people_save_it(self):
        for text in ["-std=c++20\n-Imy config\n-DLIMIT=3\n",
                     "\ufeff-std=c++20\r\n\r\n-xc++\r\n-I\r\n\r\nmy config\r\n  -DLIMIT=3 \t",
                     "-x\rc++-header\r--std=c++20\r-I./my config/\r-D\rLIMIT=3\r",
                     "# not -DLIMIT=4\n-x c++\n-std=c++20 -Wall\n-I my config\n-D LIMIT=3\n"]:
            with self.subTest(text):
                self.write("compile_flags.txt", text)
                self.assertIn("from compile_flags.txt", self.esaudit("init").stdout)
                self.assertEqual(self.stored_flags(), "['-std=c++20', '-I', 'my config', '-DLIMIT=3']")
                self.start_over()

    def test_compile_flags_txt_that_cannot_be_read(self):
        (self.root / "compile_flags.txt").write_text("-std=c++20\n", "utf-16")
        self.assertRegex(self.refusal("init"), "compile_flags.txt .*save it as UTF-8")
        self.write("compile_flags.txt", "@gone.rsp\n")
        self.assertRegex(self.refusal("init"), "compile_flags.txt: response file.*gone.rsp")

    def test_plugins_are_dropped_wherever_they_are_named(self):
        plugins = ["-fplugin=gone.so", "-Xclang", "-load", "-Xclang", "gone.so", "-MD", "-MF", "written.d"]
        self.write("flags.rsp", " ".join(plugins) + " -std=c++20 '-Imy config' -DLIMIT=3")
        self.write("compile_flags.txt", "\n".join([*plugins, "@flags.rsp"]))
        self.esaudit("init")
        stored = self.stored_flags()
        self.assertEqual(stored, "['-std=c++20', '-I', 'my config', '-DLIMIT=3']")
        self.edit(".esaudit.yaml", stored, str([*plugins, "@flags.rsp"]))
        self.assertEqual(self.news("check", "--strict"), set())
        self.assertFalse((self.root / "written.d").exists())


class Headers(LibraryTest):
    def setUp(self):
        super().setUp()
        self.esaudit("init")
        self.commit()
        self.esaudit("check")

    def test_a_header_that_another_includes_is_parsed_only_there(self):
        self.assertEqual(self.units(), 1)
        self.write("include/box/detail/all.hpp", '#include "../box.hpp"\n#include "../other.hpp"\n')
        self.write("include/box/other.hpp", "inline void other() {}\n")
        self.assertEqual(self.units(), 1)
        self.write("include/box/detail/all.hpp", '#include "../box.hpp"\n/*\n#include "../other.hpp"\n*/\n')
        self.assertEqual(self.units(), 2)

    def test_a_new_header_is_audited(self):
        self.write("include/box/added.hpp", "inline void added() {}\n")
        self.write("include/box/Bare", "// No extension.\n#pragma once\ninline void bare() {}\n")
        self.write("Makefile", "# include the rules\nall:\n")
        self.assertEqual(self.news("check", status=1), {("unclassified", "added"), ("unclassified", "bare")})

    def test_a_template_is_judged_by_the_instantiations_in_headers(self):
        for name in "first", "second":
            self.write(f"include/box/{name}.hpp", f"""\
#include <cstddef>
template <class T> void {name}(T &to, const T &from) {{ to = from; }}
inline void use_{name}(int &n) {{ {name}(n, 1); }}
""")
        functions = self.json("scan")["functions"]
        self.assertEqual({(each["level"], each["assumed"]) for each in functions if "Box" not in each["id"]},
                         {("NoThrow", False)})

    def test_what_cannot_be_audited_is_reported(self):
        self.write("include/box/stray.txx", "inline void box::stray() {}\n")
        self.write("include/box/win.hpp", "inline void win(HANDLE) {}\n")
        self.append("include/box/box.hpp", '#ifdef _WIN32\n#include "win.hpp"\n#endif\n')
        self.write("src/box.cpp", "void own() {}\n")
        self.git("add", "-A")
        findings = self.json("check", status=1)["findings"]
        self.assertEqual([(each["check"], each["file"]) for each in findings], [
            ("uncompiled", "include/box/stray.txx"), ("uncompiled", "include/box/win.hpp"),
            ("uncompiled", "src/box.cpp")])
        self.assertNotIn("regenerate", self.esaudit("check", status=1).stdout)

    def test_a_header_that_a_macro_names(self):
        self.write("include/box/detail/picked.hpp", "inline int picked(box::Box box) { return box.size; }\n")
        self.append("include/box/box.hpp", "#define BOX_PICKED <box/detail/picked.hpp>\n#include BOX_PICKED\n")
        self.assertEqual(self.news("check", status=1), {("unclassified", "picked")})

    def test_includes_from_the_root_and_from_src(self):
        self.write("bag/bag.hpp", "#include <bag/part.hpp>\n#include <sack/part.hpp>\n")
        self.write("bag/part.hpp", "inline void bag() {}\n")
        self.write("src/sack/part.hpp", "inline void sack() { bag(); }\n")
        self.assertEqual(self.news("check", status=1), {("unclassified", "bag"), ("unclassified", "sack")})

    def test_an_ignored_copy_is_no_part_of_it(self):
        self.write(".gitignore", "installed/\n")
        self.write("installed/include/box/added.hpp", "inline void added() {}\n")
        self.assertEqual(self.news("check", "--strict"), set())

    def test_a_narrowed_run_keeps_the_umbrella(self):
        for arguments in ["--include", "include/box/detail"], ["include/box/detail"]:
            self.assertEqual([each["id"] for each in self.json("scan", *arguments)["functions"]], ["box::Box::clear()"])


class Gate(LibraryTest):
    def setUp(self):
        super().setUp()
        self.esaudit("init", "--", "-std=c++17", f"-I{self.root}/include")
        self.esaudit("hook", "install")
        self.commit()

    def test_the_hook_judges_what_is_staged(self):
        self.write("include/box/draft.hpp", "not C++ yet\n")
        self.git("commit", "--allow-empty", "-m", "Nothing")
        self.weaken_grow()
        self.assertIn("fell from Strong to Basic", self.git("commit", "-am", "Weaken", status=1))

    def test_only_init_takes_flags_alone(self):
        self.assertIn("only `init` takes flags alone", self.refusal("check", "--", "-std=c++17"))
        self.assertIn("`init` has stored them", self.refusal("hook", "install", "--", "-std=c++17"))

    def test_a_header_that_is_only_in_the_index(self):
        self.write("include/box/added.hpp", "#include <box/box.hpp>\ninline void added() {}\n")
        self.git("add", "-A")
        (self.root / "include/box/added.hpp").unlink()
        self.assertEqual(self.news("check", "--staged", status=1), {("unclassified", "added")})

    def test_another_checkout_uses_the_baseline_and_the_shards(self):
        self.write("include/box/other.hpp", "inline void other() {}\n")
        self.esaudit("update")
        self.commit()
        for number in "12":
            self.esaudit("extract", "--shard", f"{number}/2", "-o", f"{number}.facts")
        self.git("clone", "-q", ".", "elsewhere/clone")
        shutil.rmtree(self.root / "include")
        self.assertEqual(self.news("check", "--strict", "--facts", "../../1.facts", "--facts", "../../2.facts",
                                   folder="elsewhere/clone"), set())

    def test_since_and_the_report(self):
        self.weaken_grow()
        self.esaudit("update", "--allow-weaker", "--reason", "faster")
        self.edit(".esaudit.yaml", "c++17", "c++20")
        self.assertEqual(self.news("check", "--since", "HEAD"), {("accepted", "box::Box::grow"), ("relaxed", None)})
        self.esaudit("report", "-o", "report.md", "--since", "HEAD")
        self.assertRegex(self.read("report.md"), r"1 translation unit from the library.*s headers")


if __name__ == "__main__":
    unittest.main()
