"""One branch moves or renames a function, and the other passes a verdict on it."""
import re
import unittest

from project import BASELINE, SOURCES
from hooked import RepositoryTest

RUSH = SOURCES["src/cart.cpp"][SOURCES["src/cart.cpp"].index("void rush"):]
REASON = "callers start over"


class MoveTest(RepositoryTest):
    def setUp(self):
        super().setUp()
        self.install()

    def record(self, change):
        self.write_database()
        change()
        self.write_database()
        self.esaudit("update", "--allow-weaker", "--reason", "agreed")
        self.commit_all()

    def branch(self, ours, theirs):
        self.git("switch", "-c", "side")
        self.record(theirs)
        self.git("switch", "main")
        self.record(ours)

    def review(self):
        self.esaudit("review", "rush", "--level", "Strong", "--reason", REASON, "--by", "Grace")

    def move(self, text=RUSH):
        self.edit("src/cart.cpp", RUSH, "")
        self.append("src/price.cpp", text)

    def rename(self):
        self.edit("src/cart.cpp", "void rush", "void hurry")

    def assert_reviewed(self, function, file):
        self.write_database()
        self.assertIn("up to date", self.esaudit("update").stdout)
        row = self.rows()[function]
        self.assertEqual((row["file"], row["status"], row["reason"]), (file, "reviewed", REASON))

    def assert_either_side_keeps(self, word):
        for side in (1, 2):
            pattern = r"(?ms)^<{7} ours\n(.*?)^={7}\n(.*?)^>{7} theirs\n"
            text, count = re.subn(pattern, lambda sides: sides[side], self.read(BASELINE))
            self.assertEqual((count, text.count(word)), (1, 1))

    def test_a_merge_of_a_move(self):
        self.branch(self.review, self.move)
        self.git("merge", "--no-edit", "side")
        self.assert_reviewed("rush(int)", "src/price.cpp")

    def test_a_cherry_pick_across_a_rename(self):
        self.branch(self.rename, self.review)
        self.git("cherry-pick", "side")
        self.assert_reviewed("hurry(int)", "src/cart.cpp")

    def test_a_rebase_across_a_renamed_file(self):
        self.branch(self.review, lambda: self.git("mv", "src/cart.cpp", "src/basket.cpp"))
        self.git("rebase", "side")
        self.assert_reviewed("rush(int)", "src/basket.cpp")

    def test_a_revert_of_a_move(self):
        self.record(self.move)
        self.record(self.review)
        self.git("revert", "--no-edit", "HEAD^")
        self.assert_reviewed("rush(int)", "src/cart.cpp")

    def test_both_sides_make_the_same_move(self):
        self.branch(self.move, lambda: (self.review(), self.move()))
        self.git("merge", "--no-edit", "side")
        self.assert_reviewed("rush(int)", "src/price.cpp")

    def test_an_accepted_weakening_follows_a_rename(self):
        self.branch(self.weaken_price, lambda: self.edit("src/cart.cpp", "int total", "int sum"))
        self.git("merge", "--no-edit", "side")
        self.assertIn("up to date", self.esaudit("update").stdout)
        self.assertEqual(self.rows()["sum(int)"]["reason"], "agreed")

    def test_a_move_with_an_edit_is_a_conflict_that_keeps_the_review(self):
        self.branch(lambda: self.move(RUSH.replace("9", "8")), self.review)
        output = self.git("merge", "side", status=1)
        self.assertIn(f"their side has a review of rush(int) as Strong by Grace: {REASON}", output)
        self.assert_either_side_keeps("Grace")

    def test_two_copies_get_no_review(self):
        self.branch(self.review, lambda: self.move(RUSH.replace("rush", "hurry") + RUSH.replace("rush", "dash")))
        self.assertIn("Grace", self.git("merge", "side", status=1))
        self.assert_either_side_keeps("Grace")
        self.assertNotRegex(self.read(BASELINE), "(hurry|dash).*Grace")

    def test_a_reason_is_not_dropped_with_an_edited_move(self):
        self.branch(self.weaken_price, lambda: self.edit("src/cart.cpp", "total(int item)\n{", "sum(int item)\n{ ;"))
        self.assertIn("our side accepts Strong: agreed", self.git("merge", "side", status=1))
        self.assert_either_side_keeps("total(int)")


if __name__ == "__main__":
    unittest.main()
