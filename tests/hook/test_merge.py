"""Baselines under real merges."""
import unittest

from project import BASELINE
from hooked import RepositoryTest


class BranchTest(RepositoryTest):
    def record(self, change):
        change()
        self.esaudit("update", "--allow-weaker", "--reason", "agreed")
        self.commit_all()

    def merge(self, ours, theirs, status=0):
        self.git("switch", "-c", "side")
        self.record(theirs)
        self.git("switch", "main")
        self.record(ours)
        return self.git("merge", "--no-edit", "side", status=status)

    def edit_sell(self):
        self.edit("src/cart.cpp", "item < 0", "item < 1")

    def edit_rush(self):
        self.edit("src/cart.cpp", "item > 9", "item > 8")

    def edit_total(self):
        self.edit("src/cart.cpp", "+ tax", "- tax")


class DriverTest(BranchTest):
    def test_neighbouring_rows_conflict_without_the_driver(self):
        self.merge(self.edit_sell, self.edit_rush, status=1)
        self.assertRegex(self.refusal("check"), BASELINE + r":\d+: a merge conflict")
        self.assertIn("unresolved merge conflict", self.refusal("check", "--staged"))

    def test_neighbouring_rows_merge_with_it(self):
        self.install()
        self.merge(self.edit_sell, self.edit_rush)
        self.assertIn("up to date", self.esaudit("update").stdout)

    def test_one_side_edits_a_caller_and_the_other_weakens_its_callee(self):
        self.install()
        self.merge(self.edit_total, self.weaken_price)
        self.assertIn("up to date", self.esaudit("update").stdout)
        self.assertEqual(self.rows()["total(int)"]["reason"], "agreed")

    def test_a_review_is_not_carried_to_another_body(self):
        self.install()
        output = self.merge(self.edit_sell, lambda: self.set_cells("sell(int)", status="reviewed", reviewer="Grace"), 1)
        self.assertIn("both sides changed the row of sell(int)", output)
        self.assertRegex(self.read(BASELINE), r"<{7} ours\n.*sell.*\n={7}\n.*sell.*Grace.*\n>{7} theirs\n")
        self.assertEqual(self.read(BASELINE).count("sell(int)"), 2)

    def test_a_side_that_cannot_be_read_is_merged_by_lines(self):
        for name, text in (("base", "a\n"), ("ours", "b\n"), ("theirs", "c\n")):
            self.write(name, text)
        self.assertIn("line by line", self.esaudit("merge", "base", "ours", "theirs", status=1).stderr)
        self.assertIn("b\n=======\nc\n", self.read("ours"))


class FolderTest(BranchTest):
    configuration = "baseline: levels/\n"

    def files(self):
        return self.git("ls-files", "levels").split()

    def test_different_files_merge_without_a_driver(self):
        self.assertEqual(self.files(), ["levels/esaudit.tsv", "levels/src/cart.cpp.tsv", "levels/src/price.cpp.tsv",
                                        "levels/src/shop.h.tsv"])
        self.merge(self.edit_price, self.edit_rush)
        self.assertIn("up to date", self.esaudit("update").stdout)

    def test_the_driver_covers_the_folder(self):
        self.install()
        self.merge(self.edit_sell, self.edit_rush)
        self.esaudit("check")

    def test_the_hook_follows_a_renamed_source(self):
        self.install("--update")
        self.git("mv", "src/price.cpp", "src/cost.cpp")
        self.write_database()
        self.commit_all()
        self.assertEqual(self.files(), ["levels/esaudit.tsv", "levels/src/cart.cpp.tsv", "levels/src/cost.cpp.tsv",
                                        "levels/src/shop.h.tsv"])
        self.assertEqual(self.git("status", "--porcelain"), "")

    def test_markers_name_their_file(self):
        self.append("levels/src/cart.cpp.tsv", "<<<<<<< HEAD\n")
        self.assertRegex(self.refusal("check"), r"levels/src/cart.cpp.tsv:\d+: a merge conflict")
        self.esaudit("check", "--staged")


class MigrationTest(RepositoryTest):
    def test_one_file_becomes_a_folder(self):
        self.set_cells("rush(int)", status="reviewed", reviewer="Grace")
        self.write(".esaudit.yaml", "baseline: baselines/\n")
        self.esaudit("update")
        self.assertIn("Grace", self.read("baselines/src/cart.cpp.tsv"))
        self.assertEqual(self.rows(), {})


if __name__ == "__main__":
    unittest.main()
