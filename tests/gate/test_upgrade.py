"""A baseline from another revision of the analysis, which took `price` for NoThrow."""
import unittest

from project import BASELINE
from repository import RepositoryTest


class UpgradeTest(RepositoryTest):
    def setUp(self):
        super().setUp()
        self.weaken_price()
        self.append("src/cart.cpp", "".join(f"int price{n}(int item) {{ return price(item); }}\n" for n in range(30)))
        self.esaudit("init")
        self.write(BASELINE, self.read(BASELINE).replace("Strong", "NoThrow"))
        self.set_cells("sell(int)", level="Basic", derived="Basic")
        self.set_revision(1)

    def test_results_are_grouped_by_cause(self):
        findings = [finding for finding in self.json("check")["findings"] if not finding["recorded"]]
        self.assertEqual([finding["check"] for finding in findings], ["reassessed"] * 33)
        self.assertEqual(len({finding["cause"] for finding in findings}), 2)
        text = self.esaudit("check").stdout
        self.assertRegex(text, r"^warning: 32 results: now weaker: .*\[reassessed\]")
        self.assertIn("and 27 more", text)
        self.assertLess(len(text.splitlines()), 20)
        self.esaudit("check", "--strict", status=1)

    def test_since_adds_no_errors(self):
        self.commit()
        self.assertEqual(self.json("check", "--since", "HEAD"), self.json("check"))

    def test_an_edit_is_not_excused(self):
        self.edit("src/price.cpp", "* 2", "* 3")
        self.assertLessEqual({("weakened", "total"), ("reassessed", "sell")}, self.news("check", status=1))


if __name__ == "__main__":
    unittest.main()
