"""The pack's names, on a stand-in. tests/checks/cases has the cases of the checks themselves."""
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ESAUDIT = os.path.abspath(os.environ["ESAUDIT"])
SOURCE = Path(__file__).resolve().parent / "cosmos.cpp"
CHECKS = ("stale-cache", "sensitive-write", "impure-getter")


def scan(rules):
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(SOURCE, folder)
        Path(folder, ".esaudit.yaml").write_text(rules)
        return subprocess.run([ESAUDIT, "scan", "--format", "json", "--no-cache", SOURCE.name, "--", "-std=c++20"],
                              cwd=folder, capture_output=True, text=True)


def reported(results):
    return sorted((finding["line"], finding["check"]) for finding in results["findings"] if finding["check"] in CHECKS)


class Hypersomnia(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.results = json.loads(scan("packs: [hypersomnia]").stdout)
        cls.levels = {function["name"]: function["level"] for function in cls.results["functions"]}

    def test_the_marked_lines_are_reported_and_no_others(self):
        lines = SOURCE.read_text().splitlines()
        marked = [(number, check) for number, line in enumerate(lines, 1) for check in CHECKS
                  if line.endswith("// " + check)]
        self.assertEqual({check for _, check in marked}, set(CHECKS))
        self.assertEqual(reported(self.results), marked)

    def test_nothing_is_reported_without_the_pack(self):
        self.assertEqual(reported(json.loads(scan("").stdout)), [])

    def test_a_throw_between_a_write_and_its_reinference_is_none(self):
        self.assertEqual(self.levels["transfer"], "None")

    def test_a_failed_reinference_alone_is_no_defect(self):
        self.assertEqual(self.levels["assign_parenthood"], "Strong")

    def test_a_predictor_needs_a_reinference(self):
        run = scan("invariants:\n  - name: slots\n    fields: [slot]\n    predicted_by: [fits]\n")
        self.assertEqual(run.returncode, 2)
        self.assertIn('.esaudit.yaml:4: "predicted_by" needs the keys "inferred" and "restored_by"', run.stderr)

    def test_a_read_only_rule_may_be_a_bare_pattern(self):
        run = scan("invariants: [{name: charges, fields: ['components::item::charges']}]\nread_only: ['find_.*']\n")
        self.assertEqual([check for _, check in reported(json.loads(run.stdout))], ["impure-getter"])


if __name__ == "__main__":
    unittest.main()
