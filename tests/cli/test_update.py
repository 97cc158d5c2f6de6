"""esaudit update."""
import resource
import unittest

from project import BASELINE, LEAK, ProjectTest


class Update(ProjectTest):
    def setUp(self):
        super().setUp()
        self.esaudit("init")

    def assert_refused(self, objections, *arguments):
        before = self.read(BASELINE)
        self.assertEqual(self.news("update", *arguments, status=1), objections)
        self.assertEqual(self.read(BASELINE), before)

    def move_cart(self):
        (self.root / "src/cart.cpp").rename(self.root / "src/till.cpp")
        self.write_database()

    def test_a_weakening_needs_leave_and_a_reason(self):
        self.weaken_sell()
        self.edit("src/price.cpp", "* 2", "* 3")
        self.assert_refused({("weakened", "sell")})
        self.assertIn("--allow-weaker --reason", self.esaudit("update", status=1).stdout)
        self.assertRegex(self.esaudit("update", "--allow-weaker", "--reason", "=a\tb").stdout,
                         r"accepted:\n.*sell\(int\) fell")
        rows = self.rows()
        self.assertEqual((rows["sell(int)"]["level"], rows["sell(int)"]["reason"]), ("Basic", "\\=a\\tb"))
        self.assertEqual(rows["price(int)"]["reason"], "")
        self.assertEqual(self.news("check", "--strict"), set())

    def test_a_new_defect_needs_leave(self):
        self.append("src/price.cpp", LEAK)
        self.assert_refused({("unsafe", "keep")})
        self.esaudit("update", "--allow-weaker", "--reason", "known")
        self.assertEqual(self.news("check", "--strict"), set())

    def test_a_rename_hides_no_weakening_by_a_callee(self):
        self.edit("src/cart.cpp", "total", "amount")
        self.weaken_price()
        self.assert_refused({("weakened", "amount"), ("weakened", "price")})

    def test_a_new_parameter_hides_no_weakening_edit(self):
        self.weaken_sell()
        self.edit("src/cart.cpp", "void sell(int item", "void sell(int item, bool")
        self.assert_refused({("weakened", "sell")})
        self.move_cart()
        self.assert_refused({("weakened", "sell")})

    def test_a_new_parameter_hides_no_weakening(self):
        self.weaken_sell()
        self.edit("src/cart.cpp", "sell(int item)", "sell(int item, bool)")
        self.assert_refused({("weakened", "sell")})

    def test_a_move_cannot_be_recorded_by_halves(self):
        self.weaken_sell()
        self.move_cart()
        for path in "src/cart.cpp", "src/till.cpp":
            self.assert_refused({("weakened", "sell")}, path)

    def test_a_review_survives_a_move_and_lapses_on_an_edit(self):
        self.set_cells("rush(int)", level="Strong", status="reviewed", reason="a statistic", reviewer="Kim")
        self.edit("src/cart.cpp", "void rush", "void hurry")
        self.move_cart()
        self.assertEqual(self.json("update")["baseline"],
                         {"file": BASELINE, "written": True, "added": 0, "changed": 0, "moved": 3, "removed": 0,
                          "kept": 0, "lapsed_reviews": [], "dropped_reviews": []})
        row = self.rows()["hurry(int)"]
        self.assertEqual((row["file"], row["level"], row["status"]), ("src/till.cpp", "Strong", "reviewed"))

        self.edit("src/till.cpp", "> 9", "> 8")
        self.assertIn('the review of hurry(int) as Strong by Kim ("a statistic") has lapsed',
                      self.esaudit("update").stdout)
        row = self.rows()["hurry(int)"]
        self.assertEqual((row["level"], row["status"], row["reviewer"]), ("Basic", "needs-review", "Kim"))

    def test_a_path_leaves_other_rows_alone(self):
        self.weaken_sell()
        self.edit("src/price.cpp", "* 2", "* 3")
        self.esaudit("update", "src/price.cpp")
        self.assertEqual(self.news("check", "src/price.cpp"), set())
        self.assertIn(("weakened", "sell"), self.news("check", status=1))

    def test_only_the_configuration_drops_the_rows_of_a_file(self):
        self.assertIn("Kept 3 rows", self.esaudit("update", "src/price.cpp", "--").stdout)
        self.assertIn("Kept 4 rows", self.esaudit("update", "--include", "src/price.cpp").stdout)
        self.assertEqual(len(self.rows()), 5)
        self.write(".esaudit.yaml", "exclude: [src/cart.cpp]\n")
        self.esaudit("update")
        self.assertEqual(list(self.rows()), ["price(int)", "tax(int)"])

    def test_a_newer_baseline_is_not_rewritten(self):
        self.set_revision(+1)
        before = self.read(BASELINE)
        self.assertIn("a newer esaudit", self.refusal("update"))
        self.assertEqual(self.read(BASELINE), before)

    def test_a_failed_write_leaves_the_old_baseline(self):
        self.edit("src/price.cpp", "* 2", "* 3")
        before = self.read(BASELINE)
        message = self.refusal("update", "--no-cache",
                               preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
        self.assertRegex(message, f"cannot write .*{BASELINE}")
        self.assertEqual(self.read(BASELINE), before)
        self.assertEqual([path.name for path in (self.root / "baselines").iterdir()], ["esaudit.tsv"])


if __name__ == "__main__":
    unittest.main()
