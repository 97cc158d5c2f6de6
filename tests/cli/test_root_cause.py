"""How a None is told: once for a chain of callers, and with its witness for every kind."""
import unittest

from project import LEAK, ProjectTest

SAFE = "void keep(int item) { if (item == 7) throw item; }\n"
CALLERS = "void inner(int n) { keep(n); }\nvoid outer(int n) { inner(n); }\n"
KINDS = """\
int *cell, depth, left, right;
void fail(int n) { if (n) throw n; }
void dangle(int n) { delete cell; fail(n); cell = nullptr; }
void nest(int n) { ++depth; fail(n); --depth; }
void step(int n) { left = n; fail(n); right = n; }
"""


class RootCause(ProjectTest):
    def test_scan(self):
        self.append("src/price.cpp", LEAK + CALLERS)
        text = self.esaudit("scan").stdout
        self.assertIn("None (callee): outer(int): the root cause is keep(int)\n", text)
        self.assertRegex(text, r"price\.cpp:7:6: root cause: keep\(int\) makes 2 callers None: .*\n"
                               r"  inner\(int\)\n  outer\(int\)\n")

    def test_check_shows_the_witness_once(self):
        self.append("src/price.cpp", SAFE + CALLERS)
        self.esaudit("init")
        self.edit("src/price.cpp", SAFE, LEAK)
        text = self.esaudit("check", status=1).stdout
        self.assertEqual(text.count("acquire:"), 1)
        self.assertRegex(text, r"makes 2 more functions None:\n.*inner\(int\) \[weakened\]\n.*outer\(int\) \[weakened")
        self.assertIn(("weakened", "outer"), self.news("check", status=1))

    def test_explain_gives_the_witness_and_the_fix_of_each_kind(self):
        self.append("src/price.cpp", LEAK + CALLERS + KINDS)
        self.write(".esaudit.yaml", "invariants: [{name: even, fields: [left, right]}]")
        for name, kind, steps in [
            ("keep", "leak", ["acquire", "throw"]),
            ("outer", "callee", ["acquire: in keep", "throw: in keep", "root cause"]),
            ("dangle", "dangling", ["release", "throw: in fail"]),
            ("nest", "unbalanced", ["mutation", "throw: in fail", "skipped"]),
            ("step", "out-of-sync", ["mutation", "throw: in fail", "skipped"]),
        ]:
            path = "".join(rf".*\nsrc/price\.cpp:\d+:\d+: {step}: " for step in steps)
            self.assertRegex(self.esaudit("explain", name).stdout, rf"(?s)None \({kind}\){path}.*\n  fix: \w")


if __name__ == "__main__":
    unittest.main()
