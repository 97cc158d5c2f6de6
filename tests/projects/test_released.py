"""What earlier releases wrote opens whole.

released/ has the configuration of 0.1.0, with rules added, and its baseline as one file and as a folder. released/0.2/
has a project with the default scope and the baseline of 0.2.0. They stand for the files of users, so they are never
written anew."""
import json
import shutil
import unittest
from pathlib import Path

from project import BASELINE, LEAK, ProjectTest
from repository import RepositoryTest

RELEASED = Path(__file__).parent / "released"
BUILDS = [[], ["-p", "checked", "--variant", "checked"]]


def without_basis(folder):
    """The cells of each row, but for `basis`, which an upgrade adds to."""
    lines = {file.relative_to(folder): file.read_bytes().splitlines() for file in folder.rglob("*.tsv")}
    return {name: [line.split(b"\t")[:6] + line.split(b"\t")[7:] for line in text if b"# analysis" not in line]
            for name, text in lines.items()}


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
        before = without_basis(self.root / "baselines")
        for build in BUILDS:
            self.esaudit("update", *build)
        self.assertEqual(without_basis(self.root / "baselines"), before)
        self.test_the_reviews_hold()
        self.test_nothing_is_new_and_the_debt_is_known()


class Folder(OneFile):
    def place_baseline(self):
        shutil.copytree(RELEASED / "folder", self.root / "baselines")
        self.append(".esaudit.yaml", "baseline: baselines/\n")


class DefaultScope(RepositoryTest):
    """Headers had no rows, leaks were not counted, and nothing listed the sources that the build leaves out."""

    def setUp(self):
        super().setUp()
        shutil.rmtree(self.root / "src")
        shutil.copytree(RELEASED / "0.2", self.root, dirs_exist_ok=True)
        self.write_database()
        self.commit()
        self.reviews = {name: row for name, row in self.rows().items() if row["status"] == "reviewed"}

    def assert_reviews_hold(self):
        holding = {function["id"] for function in self.json("scan")["functions"] if "review" in function}
        self.assertEqual(holding, {"twice(int)", "through_header(int)", "count(int)", "notify_all()"})
        for name, row in self.reviews.items():
            for column in "level", "status", "reason", "reviewer", "hash":
                self.assertEqual(self.rows()[name][column], row[column])

    def test_ci_stays_green_until_the_upgrade(self):
        self.assertEqual({check for check, _ in self.news("check")}, {"reassessed", "validate-first"})
        self.assert_reviews_hold()

    def test_one_command_upgrades(self):
        self.follow_advice(self.esaudit("check").stdout, "update")
        self.assertEqual(self.rows()["hold(int)"]["level"], "None")
        self.assertIn("# uncompiled src/win/console.cpp", self.read(BASELINE))
        self.assert_reviews_hold()
        self.assertEqual(self.news("check", "--strict"), set())
        self.esaudit("check", "--strict", "--since", "HEAD")

    def test_earlier_commits_that_changed_no_row_are_no_obstacle(self):
        self.append("src/till.h", "struct Tag;\n")
        self.append(".esaudit.yaml", "# A comment.\n")
        self.write("src/win/later.cpp", "void later() {}\n")
        self.commit()
        self.esaudit("update")
        self.assert_reviews_hold()

    def test_an_old_review_does_not_cover_an_edited_callee(self):
        self.append("src/till.cpp", "void step(int n) { fail(n); }\nvoid walk(int n) { counted++; step(n); }\n")
        self.esaudit("update", "--allow-weaker", "--reason", "old")
        self.set_cells("walk(int)", level="Strong", status="reviewed", reason="a statistic")
        self.set_revision(-1)
        self.edit("src/till.cpp", "{ fail(n); }\nvoid walk", "{ fail(n); throw 'x'; }\nvoid walk")
        self.assertNotIn("review", self.function("walk"))

    def test_without_git_it_takes_leave(self):
        shutil.rmtree(self.root / ".git/objects")
        self.follow_advice(self.esaudit("update", status=1).stdout, "--allow-weaker")
        self.assert_reviews_hold()
        self.esaudit("check", "--strict")

    def test_new_code_is_not_excused(self):
        self.append("src/till.h", "inline " + LEAK)
        self.write("src/win/fresh.cpp", "void fresh() {}\n")
        self.git("add", "-A")
        self.assertLessEqual({("unsafe", "keep"), ("uncompiled", None)}, self.news("update", status=1))


if __name__ == "__main__":
    unittest.main()
