"""Two build configurations share one baseline."""
import unittest

from project import BASELINE
from repository import RepositoryTest

DEBUG = ("-p", "debug", "--variant", "debug")
RELEASE = ("-p", "build")
SOURCE = """\
int scale(int item)
{
#ifdef CHECKED
    if (item < 0) throw item;
#endif
    return item * 4;
}
#ifdef CHECKED
void trace_slowly(int item) { if (item) throw item; }
#else
void trace_quickly(int) {}
#endif
"""


class VariantTest(RepositoryTest):
    def setUp(self):
        super().setUp()
        self.write("src/scale.cpp", SOURCE)
        self.write_database()
        database = self.read("build/compile_commands.json")
        self.write("debug/compile_commands.json", database.replace('"-c"', '"-DCHECKED", "-c"'))
        self.esaudit("init", *RELEASE)
        self.shared = self.read(BASELINE)
        self.esaudit("update", *DEBUG, "--allow-weaker", "--reason", "checks throw")

    def own_rows(self):
        return [line.split("\t")[1] for line in self.read(BASELINE).splitlines() if "\tdebug\t" in line]

    def assert_at_rest(self):
        before = self.read(BASELINE)
        for build in (RELEASE, DEBUG, RELEASE):
            self.assertEqual(self.news("check", "--strict", *build), set())
            self.assertIn("up to date", self.esaudit("update", *build).stdout)
            self.assertEqual(self.read(BASELINE), before)

    def test_a_variant_adds_only_what_differs(self):
        self.assertEqual(self.own_rows(), ["scale(int)", "trace_slowly(int)"])
        others = [line for line in self.read(BASELINE).splitlines() if "\tdebug\t" not in line]
        self.assertEqual(others, self.shared.splitlines())
        self.assert_at_rest()

    def test_an_edit_recorded_in_either_order(self):
        for step, builds in enumerate([(RELEASE, DEBUG), (DEBUG, RELEASE)]):
            self.edit("src/price.cpp", f"* {step + 2}", f"* {step + 3}")
            self.edit("src/scale.cpp", f"* {step + 4}", f"* {step + 5}")
            self.append("src/price.cpp", f"int extra{step}() {{ return {step}; }}\n")
            for build in builds:
                self.esaudit("update", *build)
            self.assertEqual(self.own_rows(), ["scale(int)", "trace_slowly(int)"])
            self.assert_at_rest()

    def test_a_weakening_in_one_variant(self):
        self.leave_header_unaudited()
        self.edit("src/shop.h", "{ return amount", "{\n#ifdef CHECKED\nif (!amount) throw 1;\n#endif\nreturn amount")
        self.esaudit("check", *RELEASE)
        self.assertEqual(self.news("check", *DEBUG, status=1), {("weakened", "total")})
        self.assertIn("--variant debug", self.esaudit("update", *DEBUG, status=1).stdout)

    def test_a_row_goes_when_it_stops_differing_or_its_function_goes(self):
        self.write("src/scale.cpp", "int scale(int item) { return item; }\n")
        self.esaudit("update", *RELEASE)
        self.assertIn(("stale", "trace_slowly"), self.news("check", *DEBUG, status=1))
        self.esaudit("update", *DEBUG)
        self.assertEqual(self.own_rows(), [])
        self.assert_at_rest()

    def test_a_review_in_a_variant(self):
        self.esaudit("review", "scale", "--level", "NoThrow", "--reason", "never negative", *DEBUG)
        self.assertEqual(self.function("scale", *DEBUG)["review"]["level"], "NoThrow")
        self.assertNotIn("review", self.function("scale", *RELEASE))
        self.assert_at_rest()

    def test_a_bad_name(self):
        self.assertIn("--variant takes letters", self.refusal("check", "--variant", "a\tb"))


if __name__ == "__main__":
    unittest.main()
