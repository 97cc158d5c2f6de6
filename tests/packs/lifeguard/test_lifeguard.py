"""The lifeguard pack on the stand-in in this folder, and its rule keys with a project's own names."""
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ESAUDIT = os.path.abspath(os.environ["ESAUDIT"])
CASES = Path(__file__).resolve().parent
CHECKS = {"checklist-step-on-throw", "checklist-order", "postcondition-on-unwind", "contract-side-effect"}

ACCOUNT = """\
#define FIELD(...)
struct Account {
    FIELD(must = Gte0) int cash;
    int debt;
    bool valid() const { return cash >= debt; }
};
void overdraw(Account &a, int n) { a.cash = -1; if (n) throw n; }
void borrow(Account &a, int n) { a.cash = 5; if (n) throw n; a.debt = 5; }
"""
ANNOTATED = "annotations: [{macro: FIELD, key: must}]"
DEBT = """\
void leak(int n) { int *p = new int; if (n) throw n; delete p; }
void caller(int n) { leak(n); }
void doomed(int n) noexcept { if (n) throw n; }
"""


class Project(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name).resolve()

    def make(self, source, rules):
        (self.root / "a.cpp").write_text(source)
        (self.root / ".esaudit.yaml").write_text(rules)
        command = {"directory": str(self.root), "file": "a.cpp", "arguments": ["c++", "-std=c++20", "-c", "a.cpp"]}
        (self.root / "compile_commands.json").write_text(json.dumps([command]))

    def esaudit(self, *arguments, status=0):
        run = subprocess.run([ESAUDIT, *arguments], cwd=self.root, capture_output=True, text=True)
        self.assertEqual(run.returncode, status, run.stdout + run.stderr)
        return run

    def json(self, *arguments, status=0):
        return json.loads(self.esaudit("--format", "json", *arguments, status=status).stdout)

    def kinds(self):
        return {row["name"]: row["kind"] for row in self.json("scan")["functions"] if row["level"] == "None"}


class Pack(Project):
    def scan(self, case, marker):
        shutil.copytree(CASES, self.root, dirs_exist_ok=True)
        self.make((CASES / case).read_text(), "packs: [lifeguard]\ninclude: [a.cpp]")
        lines = enumerate((CASES / case).read_text().splitlines()[1:], 2)
        return self.json("scan"), {number: line.split(marker)[1] for number, line in lines if marker in line}

    def test_levels(self):
        result, expected = self.scan("levels.cpp", "// is ")
        self.assertEqual({row["line"]: f"{row['level']} {row.get('kind') or ''}".strip()
                          for row in result["functions"] if row["line"] in expected}, expected)

    def test_checks_report_their_cases_and_not_the_twins(self):
        result, expected = self.scan("checks.cpp", "// reports ")
        self.assertEqual([(finding["line"], finding["check"]) for finding in result["findings"]
                          if finding["check"] in CHECKS], list(expected.items()))


class Conditions(Project):
    def test_holds_needs_no_pack_and_ties_no_fields(self):
        self.make(ACCOUNT, "invariants: [{name: funds, fields: ['Account::cash', 'Account::debt'], holds: Gte0}]")
        self.assertEqual(self.kinds(), {"overdraw": "invariant"})
        self.assertIn('"funds" (Gte0) is broken: Account::cash is -1', self.esaudit("explain", "overdraw").stdout)

    def test_holds_of_a_global(self):
        self.make("int stock; void sell(int n) { stock = 0; if (n) throw n; }",
                  "invariants: [{name: stock, fields: [stock], holds: 'Range(0, 9]'}]")
        self.assertEqual(self.kinds(), {"sell": "invariant"})

    def test_a_predicate_ties_what_it_reads(self):
        self.make(ACCOUNT, "invariants: [{name: funds, fields: ['Account::cash'], holds: valid()}]")
        self.assertEqual(self.kinds(), {"borrow": "out-of-sync"})

    def test_writers_go_with_holds(self):
        self.make(ACCOUNT, "invariants: [{name: funds, fields: ['Account::cash'], holds: Gte0, writers: [borrow]}]")
        self.assertEqual([finding["line"] for finding in self.json("scan")["findings"]
                          if finding["check"] == "unauthorised-writer"], [7])

    def test_an_annotation_that_cannot_be_used_is_named(self):
        for value, message in ("Gte1", "Gte1 is neither a condition"), ('"Range[1]"', '"Range[1]" is no range'):
            self.make(ACCOUNT.replace("Gte0", value), ANNOTATED)
            self.assertIn(f"a.cpp:3: {message}", self.esaudit("scan").stderr)

    def test_staged_annotations_count_and_not_the_work_trees(self):
        self.make(ACCOUNT.replace("Gte0", "Lt0").replace("= 5", "= -5"), ANNOTATED)
        self.esaudit("init")
        self.make(ACCOUNT, ANNOTATED)
        for command in ["init", "-q"], ["add", "."]:
            subprocess.run(["git", *command], cwd=self.root, check=True)
        self.make(ACCOUNT.replace("must = Gte0", ""), ANNOTATED)
        self.assertEqual(self.kinds(), {})
        self.assertIn("unsafe", {finding["check"] for finding in self.json("check", "--staged", status=1)["findings"]})

    def test_bad_rules_are_refused(self):
        for rules, message in [
            ("invariants: [{name: a, fields: [b], holds: Gte1}]", 'did you mean "Gte0"'),
            ("invariants: [{name: a, fields: [b], holds: 'Range[2, 1]'}]", "no value lies in"),
            ("invariants: [{name: a, fields: [b], holds: 'Range[1, x]'}]", "is no range"),
            ("budget: {warning: 1}", 'needs the key "limit"'),
            ("budget: {limit: 0}", "whole number from 1"),
            ("budget: {limit: 5, error: -3}", "whole number from 0"),
        ]:
            self.make("", rules)
            self.assertRegex(self.esaudit("rules", status=2).stderr, r"\.esaudit\.yaml:1: .*" + message)


class Budget(Project):
    def setUp(self):
        super().setUp()
        self.make(DEBT, "")
        self.esaudit("init")

    def test_shows_what_is_left(self):
        self.make(DEBT, "budget: {limit: 5}")
        self.assertIn("4 of the error budget's 5 points are spent, and 1 left", self.esaudit("check").stdout)

    def test_fails_at_the_limit_in_every_format(self):
        self.make(DEBT, "budget: {limit: 12, warning: 2, error: 10}")
        for form in "text", "json", "sarif", "github", "gitlab", "junit":
            self.assertIn("are spent, and 0 left", self.esaudit("check", "--format", form, status=1).stdout)


if __name__ == "__main__":
    unittest.main()
