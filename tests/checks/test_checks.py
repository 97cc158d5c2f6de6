"""Each file in cases/ is named after a check, which must report the lines marked `// reported` and no others.

A line marked `// noted` must get a note, whatever the check's severity.
"""
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ESAUDIT = os.path.abspath(os.environ["ESAUDIT"])
CASES = Path(__file__).resolve().parent / "cases"


def esaudit(*arguments, folder):
    run = subprocess.run([ESAUDIT, "--format", "json", "--no-cache", *arguments], cwd=folder, capture_output=True)
    if run.returncode:
        raise AssertionError(run.stderr.decode())
    return json.loads(run.stdout)


class Checks(unittest.TestCase):
    def test_every_check_reports_its_cases_and_not_their_twins(self):
        with tempfile.TemporaryDirectory() as folder:
            checks = [check for check in esaudit("rules", folder=folder)["checks"] if not check["gate"]]
        of_packs = {case.stem for case in CASES.parent.parent.glob("packs/fonline_checks/*.cpp")}
        checks = [check for check in checks if check["name"] not in of_packs]
        self.assertEqual({check["name"] for check in checks}, {case.stem for case in CASES.glob("*.cpp")})
        for check in checks:
            with self.subTest(check["name"]):
                self.run_case(check, CASES / (check["name"] + ".cpp"))

    def run_case(self, check, case):
        with tempfile.TemporaryDirectory() as folder:
            shutil.copy(case, folder)
            rules = case.with_suffix(".yaml")
            Path(folder, ".esaudit.yaml").write_text(rules.read_text() if rules.exists() else "")
            findings = esaudit("scan", case.name, "--", "-std=c++17", folder=folder)["findings"]
        own = [finding for finding in findings if finding["check"] == check["name"]]
        lines = case.read_text().splitlines()
        self.assertEqual([lines[finding["line"] - 1] for finding in own],
                         [line for line in lines if line.endswith(("// reported", "// noted"))])
        severity = "error" if check["default"] == "off" else check["default"]  # as the case's rules turn it on
        for finding in own:
            line = lines[finding["line"] - 1]
            self.assertEqual(finding["severity"], "note" if line.endswith("// noted") else severity, line)
            self.assertTrue(finding["fix"] and finding["evidence"], finding)


if __name__ == "__main__":
    unittest.main()
