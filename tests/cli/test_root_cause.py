"""How a None is told: once for a chain of callers, and with its witness for every kind."""
import unittest

from project import BASELINE, LEAK, SOURCES, ProjectTest

SAFE = "void keep(int item) { if (item == 7) throw item; }\n"
CALLERS = "void inner(int n) { keep(n); }\nvoid outer(int n) { inner(n); }\n"
KINDS = """\
int *cell, depth, left, right;
void fail(int n) { if (n) throw n; }
void dangle(int n) { delete cell; fail(n); cell = nullptr; }
void publish(int n) { int *own = new int; cell = own; delete own; fail(n); cell = nullptr; }
void nest(int n) { ++depth; fail(n); --depth; }
void step(int n) { left = n; fail(n); right = n; }
"""


class RootCause(ProjectTest):
    def test_scan(self):
        self.append("src/price.cpp", LEAK + CALLERS)
        text = self.esaudit("scan").stdout
        self.assertIn("None (callee): outer(int): the root cause is keep(int)\n", text)
        self.assertRegex(text, r"^src/price\.cpp:7:6: root cause: keep\(int\) makes 2 callers None: .*\n"
                               r"  inner\(int\)\n  outer\(int\)\n")

    def test_check_shows_the_witness_once(self):
        self.append("src/price.cpp", SAFE + CALLERS)
        self.esaudit("init")
        self.edit("src/price.cpp", SAFE, LEAK)
        text = self.esaudit("check", status=1).stdout
        self.assertEqual(text.count("acquire:"), 1)
        self.assertRegex(text, r"makes 2 more functions None:\n.*inner\(int\) \[weakened\]\n.*outer\(int\) \[weakened")
        self.assertIn(("weakened", "outer"), self.news("check", status=1))

    def test_a_refusal_leads_with_the_cause_and_fits_a_screen(self):
        callers = "".join(f"void call{i}(int n) {{ {f'call{i - 1}' if i else 'keep'}(n); }}\n" for i in range(60))
        self.write("src/a_first.cpp", "void keep(int);\n" + callers)
        self.write_database()
        for before, after, cause in [(SAFE, LEAK, "makes 60 more functions None"),
                                     ("void keep(int) {}\n", SAFE, "weakens 60 more functions")]:
            self.write("src/price.cpp", SOURCES["src/price.cpp"] + before)
            (self.root / BASELINE).unlink(missing_ok=True)
            self.esaudit("init")
            self.edit("src/price.cpp", before, after + "".join(f"void fresh{i}() {{}}\n" for i in range(40)))
            for command in "check", "update":
                with self.subTest(cause=cause, command=command):
                    lines = self.esaudit(command, status=1).stdout.splitlines()
                    self.assertRegex(lines[0], r"^src/price\.cpp:7:6: error: keep\(int\)")
                    self.assertIn(cause, "".join(lines))
                    self.assertLessEqual(len(lines), 24)
                    self.assertIn(" update --allow-weaker", lines[-1])
            everything = self.esaudit("check", "--verbose", status=1).stdout
            self.assertTrue("call59(int)" in everything and "fresh39()" in everything)

    def test_a_defect_without_a_row_is_told_once(self):
        self.leave_header_unaudited()
        self.append("src/shop.h", "inline " + SAFE)
        self.append("src/price.cpp", "".join(f"void use{i}(int n) {{ keep(n); }}\n" for i in range(9)))
        self.esaudit("init")
        self.edit("src/shop.h", SAFE, LEAK)
        text = self.esaudit("check", "--verbose", status=1).stdout
        self.assertEqual(text.count("error:"), 1)
        self.assertIn("makes 8 more functions None", text)

    def test_explain_gives_the_witness_and_the_fix_of_each_kind(self):
        self.append("src/price.cpp", LEAK + CALLERS + KINDS)
        self.write(".esaudit.yaml", "invariants: [{name: even, fields: [left, right]}]")
        for name, kind, steps in [
            ("keep", "leak", ["acquire", "throw"]),
            ("outer", "callee", ["acquire: in keep", "throw: in keep", "root cause"]),
            ("dangle", "dangling", ["release", "throw: in fail"]),
            ("publish", "dangling", ["mutation", "throw: in fail"]),
            ("nest", "unbalanced", ["mutation", "throw: in fail", "skipped"]),
            ("step", "out-of-sync", ["mutation", "throw: in fail", "skipped"]),
        ]:
            path = "".join(rf".*\nsrc/price\.cpp:\d+:\d+: {step}: " for step in steps)
            self.assertRegex(self.esaudit("explain", name).stdout, rf"(?s)None \({kind}\){path}.*\n  fix: \w")


if __name__ == "__main__":
    unittest.main()
