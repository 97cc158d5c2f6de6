"""The cache, and the remembered `check`, notice a header that appears where `__has_include` looks."""
import json
import os
import unittest

from project import LEAK, ProjectTest

STRINGIZE = "#define TEXT(x) #x\n#define STR(x) TEXT(x)\n"
# The definitions, the condition, the header that it asks for, and the flags.
SHAPES = [
    ('#define LOCAL "local.h"', "__has_include(LOCAL)", "src/local.h"),
    ("", "__has_include(LOCAL)", "include/deep/local.h", "-DLOCAL=<deep/local.h>"),
    ('#include "names.h"', "__has_include_next(NAMED)", "include/named.h"),
    ("#define HAS(x) __has_include(x)\n#define ASK(x) HAS(x)", "ASK(<wrapped.h>)", "include/wrapped.h"),
    ("#define HAS(x) \\\n  __has_include(<x.h>)", "HAS(inner)", "include/inner.h"),
    ("#define HAS __has_include", 'HAS("alias.h")', "include/alias.h"),
    ("", 'HAS("flag.h")', "include/flag.h", "-DHAS(x)=__has_include(x)"),
    (STRINGIZE + "#define OF(x) STR(port/x##_config.h)", "__has_include(OF(board))", "include/port/board_config.h"),
    ('#define FILE_A "picked.h"\n#define PICK(x) FILE_##x', "__has_include(PICK(A))", "include/picked.h"),
    ('#define UP "../above.h"', "1 && \\\n __has_include ( UP )", "above.h"),
    ("", "__has_include(<late.h>)", "sdk/usr/include/late.h", "--sysroot=sdk"),
]


class Queries(ProjectTest):
    def prepare(self, definitions, condition, *flags):
        self.write("include/names.h", '#define NAMED "named.h"\n')
        self.write("src/a.cpp", f"{definitions}\nvoid f() {{}}\n#if {condition}\n{LEAK}#endif\n")
        self.write("build/compile_commands.json", json.dumps(
            [{"directory": str(self.root), "file": "src/a.cpp", "arguments": ["c++", "-Iinclude", *flags]}]))
        self.esaudit("check")

    def setUp(self):
        super().setUp()
        for name in "src/cart.cpp", "src/price.cpp":
            (self.root / name).unlink()
        self.write("src/a.cpp", "void f() {}\n")
        self.write_database()
        self.esaudit("init")

    def test_each_shape(self):
        for definitions, condition, header, *flags in SHAPES:
            with self.subTest(condition):
                self.prepare(definitions, condition, *flags)
                self.write(header, "")
                self.assertIn("keep(int)", self.esaudit("check", status=1).stdout)
                (self.root / header).unlink()
                self.esaudit("check")

    def test_another_file_parses_nothing(self):
        self.prepare(*SHAPES[0][:2])
        self.write("include/unrelated.h", "")
        run = self.esaudit("scan", env={**os.environ, "ESAUDIT_STATISTICS": "1"})
        self.assertIn("0 parsed, 1 cached", run.stderr)


if __name__ == "__main__":
    unittest.main()
