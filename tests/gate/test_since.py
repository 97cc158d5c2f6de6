"""Each way round the gate passes `check`, and is shown by `check --since`."""
import unittest

from project import BASELINE, LEAK
from repository import RepositoryTest

CONFIG = ".esaudit.yaml"
SELL = "void sell(int item)\n{\n    if (item < 0) throw item;\n    sold = item;\n}\n"


class SinceTest(RepositoryTest):
    def setUp(self):
        super().setUp()
        self.esaudit("init")
        self.commit()

    def assert_shown(self, expected, status=0):
        self.esaudit("check")
        self.assertLessEqual(expected, self.news("check", "--since", "HEAD", status=status))
        return self.esaudit("check", "--since", "HEAD", "--strict", status=1).stdout

    def start_over(self):
        (self.root / BASELINE).unlink()
        self.esaudit("init")

    def test_honest_work_passes_strictly(self):
        self.edit("src/price.cpp", "* 2", "* 3")
        self.edit("src/cart.cpp", "void rush", "void hurry")
        self.edit("src/cart.cpp", SELL, "")
        self.esaudit("update")
        self.assertEqual(self.news("check", "--since", "HEAD", "--strict"), {("removed", "sell")})

    def test_a_plain_weakening_is_told_once(self):
        self.weaken_sell()
        self.assertEqual(self.json("check", "--since", "HEAD", status=1), self.json("check", status=1))

    def test_a_row_deleted_and_recorded_anew(self):
        self.weaken_sell()
        self.delete_row("sell(int)")
        self.esaudit("update")
        self.assertIn("fell from Strong to Basic", self.assert_shown({("weakened", "sell")}, status=1))

    def test_a_row_lowered_with_the_code(self):
        self.weaken_sell()
        self.set_cells("sell(int)", level="Basic", derived="Basic")
        self.esaudit("update")
        self.assert_shown({("weakened", "sell")}, status=1)

    def test_a_row_lowered_ahead_of_the_code(self):
        for cells in ({"level": "Basic"}, {"derived": "Basic"}):
            self.set_cells("sell(int)", **cells)
            self.assertIn("lowered from Strong to Basic", self.assert_shown({("weakened", "sell")}, status=1))

    def test_a_baseline_made_anew(self):
        self.append("src/cart.cpp", LEAK + "void stop() noexcept { throw 1; }\n")
        self.start_over()
        self.assert_shown({("unsafe", "keep"), ("throw-in-noexcept", "stop")}, status=1)

    def test_another_baseline_file(self):
        self.weaken_sell()
        self.write(CONFIG, "baseline: other.tsv\n")
        self.esaudit("init")
        self.assert_shown({("weakened", "sell")}, status=1)

    def test_a_rename_in_two_updates(self):
        self.edit("src/cart.cpp", SELL, "")
        self.esaudit("update")
        self.append("src/cart.cpp", SELL.replace("sell(int item)", "sell(int item, int)"))
        self.weaken_sell()
        self.esaudit("update")
        self.assert_shown({("weakened", "sell")}, status=1)

    def test_a_forged_upgrade(self):
        self.leave_header_unaudited()
        self.commit()
        self.edit("src/shop.h", "{ return amount", "{ if (amount < 0) throw amount; return amount")
        self.set_revision(1)
        for since in [], ["--since", "HEAD"]:
            self.assertIn(("weakened", "total"), self.news("check", *since, status=1))

    def test_an_accepted_weakening_shows_its_reason(self):
        self.weaken_sell()
        self.esaudit("update", "--allow-weaker", "--reason", "sold is a hint")
        self.assertIn("sold is a hint", self.assert_shown({("accepted", "sell")}))

    def test_a_function_moved_into_a_header(self):
        self.leave_header_unaudited()
        self.commit()
        self.edit("src/cart.cpp", SELL, "")
        self.append("src/shop.h", "inline " + SELL)
        self.append("src/cart.cpp", "void use() { sell(1); }\n")
        self.esaudit("update")
        self.assertIn("src/shop.h", self.assert_shown({("out-of-scope", "sell")}))

    def test_a_function_moved_into_an_excluded_file(self):
        self.write(CONFIG, "exclude: ['src/old*']\n")
        self.commit()
        self.edit("src/cart.cpp", SELL, "")
        self.write("src/old.cpp", '#include "shop.h"\n' + SELL)
        self.write_database()
        self.esaudit("update")
        self.assertIn("src/old.cpp", self.assert_shown({("out-of-scope", "sell")}))

    def test_a_file_excluded(self):
        self.write(CONFIG, "exclude: [src/cart.cpp]\n")
        self.esaudit("update")
        self.assert_shown({("out-of-scope", name) for name in ("total", "sell", "rush")})

    def test_a_file_taken_out_of_the_build(self):
        (self.root / "src/cart.cpp").rename(self.root / "cart")
        self.write_database()
        (self.root / "cart").rename(self.root / "src/cart.cpp")
        self.esaudit("update", "--allow-weaker", "--reason", "not built any more")
        self.assertIn("src/cart.cpp is not audited", self.assert_shown({("out-of-scope", None)}))

    def test_a_rule_that_hides_a_weakening(self):
        self.weaken_sell()
        self.write(CONFIG, "unobservable: [sold]\n")
        self.esaudit("update")
        self.assertIn("would be Basic", self.assert_shown({("raised", "sell"), ("raised", "rush")}))

    def test_a_rule_in_a_pack(self):
        self.write(CONFIG, "packs: [packs/own.yaml]\n")
        self.write("packs/own.yaml", "unobservable: [nothing]\n")
        self.commit()
        self.assertEqual(self.news("check", "--since", "HEAD"), set())
        self.write("packs/own.yaml", "unobservable: [sold]\n")
        self.assert_shown({("raised", "rush")})

    def test_a_check_turned_off(self):
        self.weaken_sell()
        self.write(CONFIG, "checks: {weakened: off, changed: off, relaxed: off}\n")
        text = self.assert_shown({("weakened", "sell"), ("relaxed", None)}, status=1)
        self.assertIn("the check weakened went from error to off", text)

    def test_errors_tolerated(self):
        self.write(CONFIG, "tolerate_errors: ['src/**']\n")
        self.assert_shown({("relaxed", None)})

    def test_a_review_that_raises(self):
        self.esaudit("review", "rush", "--level", "Strong", "--reason", "a statistic")
        self.assertIn("reviewed as Strong by Kim: a statistic", self.assert_shown({("raised", "rush")}))
        self.commit()
        self.assertEqual(self.news("check", "--since", "HEAD", "--strict"), set())

    def test_a_harsh_review_deleted(self):
        self.esaudit("review", "sell", "--level", "Basic", "--reason", "it logs")
        self.commit()
        self.start_over()
        self.assert_shown({("relaxed", "sell")})

    def test_an_assumption_recorded_as_debt(self):
        self.edit("src/cart.cpp", "void sell", "void note() noexcept;\nvoid sell")
        self.edit("src/cart.cpp", "    if (item < 0)", "    note();\n    if (item < 0)")
        self.esaudit("update", "--allow-weaker", "--reason", "notes")
        self.assertTrue(self.function("sell")["assumed"])
        self.assertIn("sell(int)", self.esaudit("check", "--since", "HEAD", "--strict", status=1).stdout)

    def test_a_revision_that_cannot_be_used(self):
        self.assertIn("--since nowhere", self.refusal("check", "--since", "nowhere"))
        self.write(CONFIG, "colour: red\n")
        self.commit()
        self.write(CONFIG, "")
        self.assertIn("the configuration at HEAD", self.refusal("check", "--since", "HEAD"))

    def test_a_revision_before_the_first_baseline(self):
        self.git("rm", "-q", "--cached", BASELINE, CONFIG)
        self.git("commit", "-qm", "without")
        self.assertIn("there is no baseline at HEAD:", self.esaudit("check", "--since", "HEAD", "--strict").stderr)


if __name__ == "__main__":
    unittest.main()
