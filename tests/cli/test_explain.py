"""esaudit explain and esaudit dump."""
import unittest

from project import UNKNOWN_CALLEE, ProjectTest


class Explain(ProjectTest):
    def test_mutation_then_throw_with_source_lines(self):
        text = self.esaudit("explain", "rush").stdout
        self.assertRegex(text, r"(?s)^src/cart\.cpp:11:6: Basic: rush\(int\)\n"
                               r".*src/cart\.cpp:13:\d+: mutation: .*13 \|     sold = item;\n"
                               r".*src/cart\.cpp:14:\d+: throw: .*14 \|     if \(item > 9\) throw item;\n")
        for target in "rush(int)", "src/cart.cpp:14", "./src/cart.cpp:11:6:":
            self.assertEqual(self.esaudit("explain", target).stdout, text)

    def test_the_path_goes_down_through_callees(self):
        self.weaken_price()
        self.assertRegex(self.esaudit("explain", "total").stdout,
                         r"(?s)src/cart\.cpp:4:\d+: throw: .*src/price\.cpp:5:\d+: throw: in price: ")

    def test_the_level_is_stated_once(self):
        self.assertEqual(self.esaudit("explain", "price").stdout,
                         "src/price.cpp:3:5: NoThrow: price(int)\n"
                         "     3 | int price(int item)\n"
                         "       |     ^\n"
                         "  No exception reaches its caller.\n")

    def test_the_rule_that_it_prints_settles_the_assumption(self):
        self.append("src/price.cpp", UNKNOWN_CALLEE)
        self.assertIn("settles it:", self.esaudit("explain", "announce").stdout)
        [function] = self.json("explain", "announce")["functions"]
        self.assertTrue(function["assumed"])
        self.write(".esaudit.yaml", next(step["settle"] for step in function["evidence"] if step["settle"]))
        self.assertFalse(self.json("explain", "announce")["functions"][0]["assumed"])

    def test_a_function_without_a_row(self):
        self.assertIn("src/shop.h:4:12: NoThrow: tax(int)", self.esaudit("explain", "tax").stdout)

    def test_without_a_database(self):
        self.assertIn("Basic: rush", self.esaudit("explain", "rush", "src/cart.cpp", "--").stdout)
        self.assertIn("Basic: rush", self.esaudit("explain", "src/cart.cpp:12", "--", "-std=c++17").stdout)

    def test_nothing_matches(self):
        self.assertIn("did you mean total?", self.refusal("explain", "totla"))
        self.assertIn("no function is defined at src/cart.cpp:1", self.refusal("explain", "src/cart.cpp:1"))
        self.assertIn("there is no file cart.cpp", self.refusal("dump", "cart.cpp:3"))

    def test_dump(self):
        text = self.esaudit("dump", "total").stdout
        [body] = self.json("dump", "total")["bodies"]
        self.assertIn("price", body["ir"])
        self.assertNotEqual(body["summary"], "")
        self.assertIn(body["ir"], text)
        self.assertIn(body["summary"], text)


if __name__ == "__main__":
    unittest.main()
