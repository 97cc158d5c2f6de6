"""Sources far larger than usual get their level, or an assumed one that says why, within a cap on memory."""
import json
import os
import resource
import subprocess
import tempfile
import unittest
from pathlib import Path

ESAUDIT = os.path.abspath(os.environ["ESAUDIT"])
PRELUDE = """extern const volatile bool due;
inline int risk() { if (due) throw 1; return 0; }
struct Guard { int *at; ~Guard() { *at = 0; } };
"""


def cap_memory():
    # AddressSanitizer reserves terabytes.
    if not os.environ.get("ESAUDIT_SANITIZED"):
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))


def repeated(text, count=5000):
    return "".join(text.replace("@", str(i)) + "\n" for i in range(count))


class Sizes(unittest.TestCase):
    def run_on(self, source, command, *arguments):
        with tempfile.TemporaryDirectory() as root:
            Path(root, "a.cpp").write_text(PRELUDE + source)
            return subprocess.run([ESAUDIT, command, "--no-cache", *arguments, "a.cpp", "--"], cwd=root, text=True,
                                  capture_output=True, preexec_fn=cap_memory)

    def scan(self, source):
        done = self.run_on(source, "scan", "--format", "json")
        self.assertEqual(done.returncode, 0, done.stderr)
        return [function for function in json.loads(done.stdout)["functions"] if function["name"].startswith("f")]

    def assert_proved(self, body, level):
        function, = self.scan(f"void f(int &n, int x) {{ {body} }}")
        self.assertEqual((function["level"], function["assumed"]), (level, False))

    def assert_assumed(self, body, why):
        function, = self.scan(f"void f(int &n, int x) {{ {body} }}")
        self.assertTrue(function["assumed"])
        self.assertIn(why, json.dumps(function))

    def test_100000_lines(self):
        functions = self.scan(repeated("void f@(int &n) {\n if (n > @)\n risk();\n ++n;\n}", 20000))
        self.assertEqual([function["level"] for function in functions], ["Strong"] * 20000)

    def test_else_if(self):
        self.assert_proved(repeated("if (x == @) { risk(); n = @; } else") + "{ ++n; risk(); }", "Basic")

    def test_switch(self):
        self.assert_proved("switch (x) {" + repeated("case @: risk(); n = @; break;") + "}", "Strong")

    def test_calls_with_temporaries(self):
        self.assert_proved(repeated("[&] { risk(); }();") + "++n;", "Strong")

    def test_nesting(self):
        self.assert_proved(repeated("if (x > @)") + "{ risk(); ++n; }", "Strong")

    def test_50000_terms(self):
        self.assert_proved("n = risk()" + " + x" * 50000 + ";", "Strong")

    def test_too_many_cleanups(self):
        self.assert_assumed(repeated("Guard g@{&x}; if (x == @) return;"), "more than a million operations")

    def test_too_many_values_at_once(self):
        self.assert_assumed("n = x" + " + risk()" * 10000 + ";", "too intricate to follow")

    def test_too_many_brackets(self):
        done = self.run_on("void f()" + "{" * 3000 + "}" * 3000, "scan")
        self.assertEqual(done.returncode, 2)
        self.assertIn("bracket nesting level exceeded", done.stderr)


if __name__ == "__main__":
    unittest.main()
