"""What esaudit 0.1.0 wrote opens whole.

released/ has its configuration, with rules added, and its baseline as one file and as a folder. They stand for the
files of users, so they are never written anew."""
import json
import shutil
import unittest
from pathlib import Path

from project import BASELINE, ProjectTest

RELEASED = Path(__file__).parent / "released"
BUILDS = [[], ["-p", "checked", "--variant", "checked"]]


def without_revision(folder):
    return {file.relative_to(folder): [line for line in file.read_bytes().splitlines() if b"# analysis" not in line]
            for file in folder.rglob("*.tsv")}


class OneFile(ProjectTest):
    def setUp(self):
        super().setUp()
        shutil.rmtree(self.root / "src")
        shutil.copytree(RELEASED / "src", self.root / "src")
        shutil.copy(RELEASED / ".esaudit.yaml", self.root)
        self.write_database()
        entries = json.loads(self.read("build/compile_commands.json"))
        for entry in entries:
            entry["arguments"].append("-DCHECKED")
        self.write("checked/compile_commands.json", json.dumps(entries))
        self.place_baseline()

    def place_baseline(self):
        (self.root / "baselines").mkdir()
        shutil.copy(RELEASED / "file.tsv", self.root / BASELINE)

    def test_nothing_is_new_and_the_debt_is_known(self):
        for build in BUILDS:
            findings = self.json("check", "--strict", *build)["findings"]
            self.assertEqual([finding["message"] for finding in findings if not finding["recorded"]], [])
            self.assertLessEqual({("throw-in-noexcept", "Ledger::close"), ("unsafe", "teller::hold"),
                                  ("unsafe", "Ledger::post")},
                                 {(finding["check"], finding["function"]) for finding in findings})

    def test_the_reviews_hold(self):
        functions = {function["name"]: function for function in self.json("scan")["functions"]}
        reviews = {name: function["review"]["level"] for name, function in functions.items() if function.get("review")}
        self.assertEqual(reviews, {"Ledger::find": "Strong", "Ledger::rush": "Strong", "teller::announce": "NoThrow",
                                   "teller::keep": "Basic"})
        self.assertEqual([functions[name]["level"] for name in ("teller::relay", "teller::reset")],
                         ["NoThrow", "Strong"])

    def test_an_update_changes_no_row(self):
        before = without_revision(self.root / "baselines")
        for build in BUILDS:
            self.esaudit("update", *build)
        self.assertEqual(without_revision(self.root / "baselines"), before)


class Folder(OneFile):
    def place_baseline(self):
        shutil.copytree(RELEASED / "folder", self.root / "baselines")
        self.append(".esaudit.yaml", "baseline: baselines/\n")


if __name__ == "__main__":
    unittest.main()
