"""esaudit check."""
import unittest

from project import BASELINE, LEAK, ProjectTest


class Check(ProjectTest):
    def setUp(self):
        super().setUp()
        self.esaudit("init")
        self.recorded = self.read(BASELINE)

    def test_comments_and_layout_do_not_count(self):
        self.edit("src/cart.cpp", "(int item)\n{", "( int /* an id */\n    item ) { // begins\n\n")
        self.edit("src/cart.cpp", "\n", "\r\n")
        self.assertEqual(self.news("check", "--strict"), set())
        self.assertIn("is up to date", self.esaudit("update").stdout)
        self.assertEqual(self.read(BASELINE), self.recorded)

    def test_a_new_function(self):
        self.append("src/price.cpp", "int zero() { return 0; }\n")
        self.assertEqual(self.news("check", status=1), {("unclassified", "zero")})
        output = self.esaudit("check", status=1).stdout
        self.assertIn("src/price.cpp:7:5: error: zero() is not in the baseline; it is NoThrow [unclassified]", output)
        self.assertEqual(self.read(BASELINE), self.recorded)
        self.follow_advice(output, "update")
        self.assertEqual(self.news("check"), set())

    def test_an_edited_body(self):
        self.edit("src/price.cpp", "* 2", "* 3")
        self.assertEqual(self.news("check", status=1), {("changed", "price")})
        self.assertEqual(self.news("check", "src/cart.cpp"), set())

    def test_a_throw_in_another_file_weakens_the_caller(self):
        self.weaken_price()
        self.assertEqual(self.news("check", status=1),
                         {("changed", "price"), ("weakened", "price"), ("weakened", "total")})
        output = self.esaudit("check", "src/cart.cpp", status=1).stdout
        self.assertIn("total(int) fell from NoThrow to Strong: it calls price(int) in src/price.cpp", output)
        self.assertIn("Strong: total(int)", self.follow_advice(output, "explain"))
        self.follow_advice(output, "update")
        self.assertEqual(self.news("check", "src/cart.cpp"), set())

    def test_a_throw_in_a_header_without_rows(self):
        self.leave_header_unaudited()
        self.edit("src/shop.h", "return amount", "if (amount < 0) throw amount; return amount")
        self.assertIn("total(int) fell from NoThrow to Strong: it can throw through tax",
                      self.esaudit("check", status=1).stdout)

    def test_a_mutation_in_a_header_without_rows(self):
        self.edit("src/cart.cpp", "    if (item < 0)", "    tax(item);\n    if (item < 0)")
        self.esaudit("update")
        self.edit("src/shop.h", "return amount", "sold++; return amount")
        self.assertIn("sell(int) fell from Strong to Basic: it changes state through tax, and can then throw [",
                      self.esaudit("check", status=1).stdout)

    def test_the_cause_is_named_behind_a_callee_that_kept_its_level(self):
        self.append("src/cart.cpp", "void fill(int &n) { n = 1; if (price(sold)) throw 1; }\n"
                                    "int trial() { int n; fill(n); return n; }\n")
        self.esaudit("update")
        self.edit("src/price.cpp", "    return", "    sold++;\n    if (item == 3) throw item;\n    return")
        self.assertIn("trial() fell from Strong to Basic: it reaches price(int) in src/price.cpp, which fell",
                      self.esaudit("check", "--format", "json", status=1).stdout)

    def test_a_function_that_a_macro_declares(self):
        self.append("src/price.cpp", "#define CASE(name) int line_##name() { return __LINE__; } void case_##name()\n"
                                     "CASE(one) { sold = 1; }\n")
        self.esaudit("update")
        self.edit("src/price.cpp", "CASE(one) {", "// moved down\nCASE( one )\n{")
        self.assertEqual(self.news("check", "--strict"), set())
        self.edit("src/price.cpp", "sold = 1", "sold = 2")
        self.assertEqual(self.news("check", status=1), {("changed", "case_one")})

    def test_a_new_defect(self):
        self.append("src/price.cpp", LEAK)
        self.assertEqual(self.news("check", status=1), {("unclassified", "keep"), ("unsafe", "keep")})

    def test_a_stale_row_fails_only_a_strict_check(self):
        self.write("src/cart.cpp", self.read("src/cart.cpp").split("void rush")[0])
        self.assertEqual(self.news("check"), {("stale", "rush")})
        self.esaudit("check", "--strict", status=1)

    def test_an_improvement_is_a_note(self):
        self.set_cells("sell(int)", level="Basic", derived="Basic")
        self.assertEqual(self.news("check", "--strict"), {("improved", "sell")})

    def test_another_revision_excuses_only_untouched_code(self):
        self.set_cells("rush(int)", level="Strong", derived="Strong")
        self.set_revision(+1)
        self.assertEqual(self.news("check"), {("reassessed", "rush")})
        self.weaken_price()
        self.assertIn(("weakened", "total"), self.news("check", status=1))

    def test_a_file_that_does_not_compile(self):
        self.append("src/price.cpp", "#error not today\n")
        for command in "scan", "check", "update":
            self.assertRegex(self.refusal(command), r"src/price\.cpp:7:\d+: error: not today\n +7 \| #error")
        error = self.json("check", status=2)["errors"][0]
        self.assertEqual((error["file"], error["line"], error["message"]), ("src/price.cpp", 7, "not today"))
        self.assertEqual(self.read(BASELINE), self.recorded)

    def test_a_baseline_saved_by_a_spreadsheet(self):
        lines = self.recorded.replace("NoThrow", "nothrow").splitlines()
        quoted = ["\t".join(f'"{cell}"' for cell in line.split("\t")) for line in lines[:3] + lines[:2:-1]]
        self.write(BASELINE, "\ufeff" + "\r\n\r\n".join(quoted))
        self.assertEqual(self.news("check", "--strict"), set())
        self.esaudit("update")
        self.assertEqual(self.read(BASELINE), self.recorded)

    def test_a_damaged_baseline_is_refused_and_kept(self):
        self.append(BASELINE, "<<<<<<< HEAD\n")
        for command in "check", "update":
            self.assertIn(f"{BASELINE}:9: a merge conflict", self.refusal(command))
        self.assertEqual(self.read(BASELINE), self.recorded + "<<<<<<< HEAD\n")

    def test_a_misspelt_path_is_no_pass(self):
        self.assertIn("no file or folder src/crat.cpp", self.refusal("check", "src/crat.cpp"))


if __name__ == "__main__":
    unittest.main()
