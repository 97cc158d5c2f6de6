"""Two runs at once. One is stopped before it takes the lock, or while it holds it, so each order is certain."""
import os
import pty
import select
import subprocess
import unittest

from faulty import REVIEW, FaultTest
from project import UNKNOWN_CALLEE

KIMS = ("rush(int)", "Kim")


class OneFile(FaultTest):
    def setUp(self):
        super().setUp()
        self.append("src/cart.cpp", UNKNOWN_CALLEE + "void greet() { notify(); }\n")
        self.esaudit("init")

    def assert_gives_way(self, process, cause):
        theirs = self.files()
        self.assertIn(cause, self.finish(process, status=2))
        self.assertEqual({name: text for name, text in theirs.items() if name.endswith(".tsv")}, self.files())

    def test_an_update_keeps_a_review_that_came_while_it_parsed(self):
        self.edit("src/price.cpp", "* 2", "* 3")
        update = self.stopped_at("flock", "update")
        self.esaudit(*REVIEW)
        self.finish(update)
        self.assertEqual(self.reviews(), {KIMS})
        self.assertEqual(self.news("check", "--strict"), set())

    def test_a_review_keeps_an_update_that_came_while_it_parsed(self):
        self.edit("src/cart.cpp", "item > 9", "item > 8")
        self.edit("src/price.cpp", "* 2", "* 3")
        review = self.stopped_at("flock", *REVIEW)
        self.esaudit("update")
        self.finish(review)
        self.assertEqual(self.reviews(), {KIMS})
        self.assertEqual(self.news("check", "--strict"), set())

    def test_writers_take_turns(self):
        first = self.stopped_at("rename", *REVIEW)
        others = [self.start("review", name, "--by", "Ada") for name in ["sell", "price"]] + [self.start("update")]
        with self.assertRaises(subprocess.TimeoutExpired):
            others[0].wait(1)
        for process in [first, *others]:
            self.finish(process)
        self.assertEqual(self.reviews(), {KIMS, ("sell(int)", "Ada"), ("price(int)", "Ada")})

    def test_an_update_of_older_code_does_not_end_a_review_of_newer(self):
        update = self.stopped_at("flock", "update")
        self.edit("src/cart.cpp", "item > 9", "item > 8")
        self.esaudit(*REVIEW)
        self.assert_gives_way(update, "the row of rush(int) in baselines/")

    def test_nor_drop_one_of_a_function_that_it_never_saw(self):
        update = self.stopped_at("flock", "update", "--allow-weaker", "--reason", "x")
        self.append("src/price.cpp", "long fresh(char) { return 7; }\n")
        self.esaudit("review", "fresh", "--by", "Ada")
        self.finish(update)
        self.assertEqual([function["review"]["reviewer"] for function in self.json("scan")["functions"]
                          if function["name"] == "fresh"], ["Ada"])

    def test_two_reviews_of_one_function(self):
        review = self.stopped_at("flock", *REVIEW)
        self.esaudit("review", "rush", "--by", "Ada")
        self.assert_gives_way(review, "reviewed by Ada while this ran")

    def test_a_review_of_older_code_does_not_lower_a_row(self):
        self.weaken_price()
        self.esaudit("update", "--allow-weaker", "--reason", "for now")
        review = self.stopped_at("flock", "review", "total", "--by", "Kim")
        self.edit("src/price.cpp", "if (item < 0) throw item;", "")
        self.esaudit("update")
        self.assert_gives_way(review, "total(int)")

    def test_two_first_baselines(self):
        self.restore({})
        init = self.stopped_at("flock", "init")
        self.esaudit("init")
        self.esaudit(*REVIEW)
        self.assert_gives_way(init, "exists already")

    def test_an_edit_by_hand_during_the_parse(self):
        [name] = [name for name, text in self.files().items() if "rush" in text]
        review = self.stopped_at("flock", *REVIEW)
        self.append(name, "# looked at in May\n")
        self.finish(review)
        self.assertIn("# looked at in May", "".join(self.files().values()))

    def test_an_edit_by_hand_after_the_lock_is_taken(self):
        review = self.stopped_at("reread", *REVIEW)
        for name in self.files():
            self.append(name, f"# looked at {name}\n")
        self.assert_gives_way(review, "was edited while this ran")

    def screen_up_to(self, terminal, end):
        text = b""
        while end.encode() not in text:
            self.assertTrue(select.select([terminal], [], [], 120)[0], text)
            text += os.read(terminal, 4096)
        return text.decode()

    def test_a_queue_that_sits_open(self):
        terminal, side = pty.openpty()
        self.addCleanup(os.close, terminal)
        self.addCleanup(os.close, side)
        queue = self.start("review", "--by", "Lee", "--color=never", stdin=side, stdout=side)
        self.assertIn("[2 left] announce()", self.screen_up_to(terminal, "[q]uit"))
        self.esaudit(*REVIEW)
        self.esaudit("review", "announce", "--by", "Ada")
        self.append("src/price.cpp", "long fresh(char) { return 7; }\n")
        self.esaudit("update")
        os.write(terminal, b"a\n\na\n\n")
        screen = self.screen_up_to(terminal, "in the queue.")
        self.finish(queue)
        self.assertRegex(screen, r"Not recorded: the row of announce\(\) in .* was reviewed by Ada")
        self.assertIn("Recorded 1 review;", screen)
        self.assertEqual(self.reviews(), {KIMS, ("announce()", "Ada"), ("greet()", "Lee")})
        self.assertEqual(self.news("check", "--strict"), set())


class Folder(OneFile):
    baseline = "baselines/rows/"


if __name__ == "__main__":
    unittest.main()
