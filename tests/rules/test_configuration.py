"""What a configuration file means, and what is said about a bad one."""
import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]

EVERY_KEY = """\
compile_commands: build
include: ['src/**/*.cpp']
exclude: ['src/tests/**', '**/*.template.cpp']
tolerate_errors: src/windows.cpp
baseline: audit/levels.tsv
allocation: terminates
world: open
functions:
  - {match: 'journal::append', effect: nothrow, mutates: [global, arg0, arg2]}
  - {match: die, effect: terminates}
  - {match: peek, mutates: []}
allocators: [{match: SafeAllocator, failure: terminates}]
macros: [{match: 'VALIDATE_.*', effect: ignore}]
guards: [{match: scope_fail, runs: on-throw, dismiss: release}]
types: [{match: table, like: 'std::vector'}]
pairs: [{acquire: push_clip, release: pop_clip}]
by_design: [{match: create, reason: throws as a signal}]
unobservable: ['Stats::hits_', 'log::.*']
invariants: [{name: listed, fields: [items, slot], writers: [transfer], restored_by: [reinfer]}]
checks: {throw-in-noexcept: error, weakened: off}
"""


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name)

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_bytes(text if isinstance(text, bytes) else text.encode())

    def run_on(self, text, *names):
        self.write(".esaudit.yaml", text)
        return subprocess.run([os.environ["SHOW_RULES"], ".esaudit.yaml", *names], cwd=self.root, capture_output=True,
                              text=True, errors="replace")

    def load(self, text, *names):
        result = self.run_on(text, *names)
        self.assertEqual(result.returncode, 0, result.stderr)
        return json.loads(result.stdout)

    def assert_refused(self, text, *parts, names=()):
        result = self.run_on(text, *names)
        self.assertEqual(result.returncode, 2, result.stdout)
        for part in parts:
            self.assertIn(part, result.stderr)


class Meaning(Case):
    def test_an_empty_file_gives_the_defaults(self):
        for text in ["", "# nothing yet\n", "---\n", "functions:\ninclude:\nchecks:\n"]:
            rules = self.load(text)
            self.assertEqual(rules["packs"], ["std", "posix"])
            self.assertEqual(rules["baseline"], "baselines/esaudit.tsv")
            self.assertFalse(rules["allocation_terminates"])

    def test_every_key(self):
        rules = self.load(EVERY_KEY)
        self.assertEqual(rules["compile_commands"], "build")
        self.assertEqual(rules["exclude"], ["src/tests/**", "**/*.template.cpp"])
        self.assertEqual(rules["tolerate_errors"], ["src/windows.cpp"])
        self.assertEqual(rules["baseline"], "audit/levels.tsv")
        self.assertTrue(rules["allocation_terminates"] and rules["world_is_open"])
        self.assertEqual(rules["functions"][0], {
            "match": "journal::append", "effect": "nothrow", "file": ".esaudit.yaml", "line": 9, "says_mutates": True,
            "this": False, "global": True, "arguments": 0b101})
        self.assertEqual([rule["says_mutates"] for rule in rules["functions"]], [True, False, True])
        self.assertEqual(rules["patterns"], ["SafeAllocator", "VALIDATE_.*", "scope_fail", "table", "pop_clip",
                                             "create", "Stats::hits_", "log::.*", "items"])
        self.assertEqual(rules["checks"], {"throw-in-noexcept": "error", "weakened": "off"})

    def test_as_editors_save_it(self):
        expected = self.load(EVERY_KEY)
        self.assertEqual(self.load("\ufeff" + EVERY_KEY.replace("\n", "\r\n")), expected)
        self.assertEqual(self.load(EVERY_KEY.encode("utf-16")), expected)

    def test_the_examples_in_the_manual_load(self):
        manual = "".join((SOURCE / page).read_text("utf-8") for page in ("docs/configuration.md", "docs/rules.md"))
        examples = re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL)
        self.assertTrue(examples)
        self.write("rules/engine.yaml", "")
        for example in examples:
            with self.subTest(example):
                self.load(example)

    def test_a_pattern_that_backtracks_badly_still_decides(self):
        names = ["a" * 60 + "b", "a" * 60 + "c"]
        self.assertEqual(self.load("unobservable: ['(a+)+[bd]']", *names)["matched"], names[:1])

    def test_a_pattern_that_cannot_decide_is_an_error(self):
        self.assert_refused("\nunobservable: ['(a+)+\\1[bd]']", ".esaudit.yaml:2:", "simplify", names=["a" * 60 + "c"])


class Packs(Case):
    def test_the_project_comes_after_its_packs(self):
        self.write("rules/engine.yaml", "packs: [base.yaml]\nallocation: terminates\ninclude: [a]\nexclude: [b]\n"
                                        "checks: {weakened: note}\nfunctions: [{match: engine, effect: basic}]")
        self.write("rules/base.yaml", "functions: [{match: base, effect: basic}]")
        rules = self.load("functions: [{match: own, effect: basic}]\nallocation: throws\ninclude: [c]\nexclude: [d]\n"
                          "checks: {weakened: error}\npacks: [rules/engine.yaml, rules/base.yaml, std]")
        self.assertEqual(rules["packs"], ["std", "posix", "rules/base.yaml", "rules/engine.yaml"])
        self.assertEqual([rule["match"] for rule in rules["functions"]], ["base", "engine", "own"])
        self.assertFalse(rules["allocation_terminates"])
        self.assertEqual((rules["include"], rules["exclude"]), (["c"], ["b", "d"]))
        self.assertEqual(rules["checks"], {"weakened": "error"})

    def test_an_error_names_the_pack(self):
        self.write("pack.yaml", "\n\nallocation: never")
        self.assert_refused("packs: [pack.yaml]", "pack.yaml:3:")

    def test_a_cycle(self):
        self.write("a.yaml", "packs: [b.yaml]")
        self.write("b.yaml", "packs: [a.yaml]")
        self.assert_refused("packs: [a.yaml]", "b.yaml:1:", "a.yaml -> b.yaml -> a.yaml")


class Errors(Case):
    def test_each_names_its_line_and_its_cause(self):
        for text, cause in [
            ("fuctions: []", 'did you mean "functions"?'),
            ("tolerate-errors: []", 'did you mean "tolerate_errors"?'),
            ("functions: [{mach: f, effect: basic}]", 'did you mean "match"?'),
            ("functions: [{match: f, effect: NoThrow}]", 'did you mean "nothrow"?'),
            ("functions: [{match: f, mutates: [globl]}]", 'did you mean "global"?'),
            ("functions: [{match: f, mutates: [arg64]}]", "arg0 to arg63"),
            ("functions: [{match: f, mutates: }]", "write [] for nothing"),
            ("functions: [{match: f}]", '"effect" or "mutates"'),
            ("functions: [{effect: basic}]", 'needs the key "match"'),
            ("functions: [f]", "must be a mapping"),
            ("allocation: sometimes", "expected throws or terminates"),
            ("baseline: [a, b]", "needs a text, but has a list"),
            ("packs: [posx]", 'did you mean "posix"?'),
            ("packs: [gone.yaml]", "cannot read gone.yaml"),
            ("checks: {weakend: error}", 'did you mean "weakened"?'),
            ("checks: {weakened: eror}", 'did you mean "error"?'),
            ("types: [{match: t, like: 'std::vectr'}]", 'did you mean "std::vector"?'),
            ("invariants: [{name: n, fields: []}]", "needs 1 to 32 patterns"),
            ("models: []", "built-in packs only"),
            ("unobservable: ['log::(a']", "missing closing parenthesis"),
            ("unobservable: ['log::*']", 'did you mean "log::.*"?'),
            ("include: [**/*.cpp]", "put quotes around"),
            ("exclude: !tests", "put quotes around"),
            ("\tinclude: a", "not tabs"),
            ("world: closed", "duplicate key"),
            ("baseline: " + "[" * 100 + "]" * 100, "nest more than"),
        ]:
            with self.subTest(text):
                self.assert_refused(f"world: open\n{text}\n" if "\t" not in text else f"\n{text}", ".esaudit.yaml:2: ",
                                    cause)

    def test_another_encoding(self):
        self.assert_refused("\n# caf\xe9 au lait\n".encode("latin-1"), ".esaudit.yaml:2:", "UTF-8")

    def test_aliases_cannot_multiply(self):
        lines = ["a0: &a0 [x]"] + [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 20)]
        self.assert_refused("\n".join(lines), "counting what aliases repeat")

    def test_a_huge_file(self):
        self.assert_refused("#" * (5 << 20), "larger than 4 MiB")


if __name__ == "__main__":
    unittest.main()
