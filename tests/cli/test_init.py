"""esaudit init."""
import re
import shutil
import unittest

from project import BASELINE, LEAK, UNKNOWN_CALLEE, ProjectTest


class Init(ProjectTest):
    def test_the_baseline(self):
        self.assertIn("Check passed", self.follow_advice(self.esaudit("init").stdout, "check"))
        self.assertRegex(self.read(BASELINE), r"^# esaudit baseline 1\n# analysis \d+\nfile\tfunction\tlevel\t")
        self.assertNotIn(str(self.root), self.read(BASELINE) + self.read(".esaudit.yaml"))
        rows = self.rows().values()
        self.assertEqual([(row["file"], row["function"], row["level"], row["status"]) for row in rows], [
            ("src/cart.cpp", "rush(int)", "Basic", "derived"),
            ("src/cart.cpp", "sell(int)", "Strong", "derived"),
            ("src/cart.cpp", "total(int)", "NoThrow", "derived"),
            ("src/price.cpp", "price(int)", "NoThrow", "derived"),
            ("src/shop.h", "tax(int)", "NoThrow", "derived"),
        ])

    def test_the_first_day_is_green(self):
        self.append("src/price.cpp", LEAK + UNKNOWN_CALLEE)
        self.esaudit("init")
        self.assertEqual(self.rows()["announce()"]["status"], "needs-review")
        self.assertEqual(self.news("check", "--strict"), set())
        self.assertRegex(self.esaudit("check").stdout, "Recorded debt: .*2 needs-review.* 1 unsafe")

    def test_the_commented_settings_are_valid(self):
        self.esaudit("init")
        self.write(".esaudit.yaml", re.sub(r"(?m)^#(?! \S)", "", self.read(".esaudit.yaml")))
        self.assertIn("\nallocation: throws\n", self.read(".esaudit.yaml"))
        self.assertEqual(self.news("check"), set())

    def test_options_go_into_the_configuration(self):
        shutil.rmtree(self.root / "build")
        self.write_database("kim's/db.json")
        self.esaudit("init", "-p", "kim's/db.json", "--include", "src/*.h")
        self.assertEqual(list(self.rows()), ["tax(int)"])
        self.assertEqual(self.news("check"), set())

    def test_a_configuration_is_kept(self):
        self.write(".esaudit.yaml", "baseline: levels.tsv\n")
        self.assertEqual(self.json("init")["baseline"]["added"], 5)
        self.assertEqual(self.read(".esaudit.yaml"), "baseline: levels.tsv\n")
        self.assertIn("sell(int)", self.read("levels.tsv"))

    def test_it_does_not_start_over(self):
        self.esaudit("init")
        self.weaken_sell()
        self.assertIn("exists already", self.refusal("init"))
        self.assertEqual(self.rows()["sell(int)"]["level"], "Strong")

    def test_without_a_database(self):
        shutil.rmtree(self.root / "build")
        self.assertIn("compile_commands.json", self.refusal("init"))
        self.assertFalse((self.root / ".esaudit.yaml").exists())
        output = self.esaudit("init", "src", "--", "-DNAME=a b").stdout
        self.assertIn("Check passed", self.follow_advice(output, "check"))


if __name__ == "__main__":
    unittest.main()
