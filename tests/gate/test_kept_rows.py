"""A row goes only when its function is gone from the source, and no review goes unnamed."""
import re
import unittest

from project import BASELINE
from repository import RepositoryTest

DATABASE = "build/compile_commands.json"
DEBUG_ONLY = """\
#define GETTER(name) int get_##name() { return sold; }
struct Till { int n; Till(int); ~Till(); Till &operator+=(const Till &); void dump(); };
#ifndef NDEBUG
void trace(int item, const char *label = "") { sold = item; if (item) throw label; }
Till::Till(int first) : n(first) {}
Till::~Till() {}
Till &Till::operator+=(const Till &) { return *this; }
template <class T> auto twice(T n) -> decltype(n + n) { return n + n; }
GETTER(sales)
#endif
void trace(char) {}
"""
RUSH = "void rush(int item)\n{\n    sold = item;\n    if (item > 9) throw item;\n}\n"


class KeptRowsTest(RepositoryTest):
    def setUp(self):
        super().setUp()
        self.write("debug/debug.cpp", '#include "../src/shop.h"\n' + DEBUG_ONLY)
        self.write("src/all.cpp", '#include "../debug/debug.cpp"\n')
        self.write_database()
        self.write(".gitignore", "/build/\n")
        self.esaudit("init")
        self.esaudit("review", "rush", "--level", "Strong", "--reason", "a statistic")
        self.commit()
        self.recorded = self.rows()

    def build_for_release(self):
        self.edit(DATABASE, '"-c"', '"-DNDEBUG", "-c"')

    def test_a_release_build_keeps_what_only_debug_compiles(self):
        self.build_for_release()
        self.assertIn("Kept 6 rows", self.esaudit("update").stdout)
        self.assertEqual(self.rows(), self.recorded)
        self.assertEqual({check for check, _ in self.news("check", "--strict")}, {"not-built"})

    def test_even_after_an_edit(self):
        self.build_for_release()
        self.edit("debug/debug.cpp", "sold = item;", "sold = -item;")
        self.esaudit("update")
        self.assertEqual(self.rows(), self.recorded)

    def test_it_drops_what_is_deleted(self):
        self.build_for_release()
        self.edit("debug/debug.cpp", "void trace(char) {}\n", "")
        self.edit("debug/debug.cpp", "Till::~Till() {}\n", "")
        self.esaudit("update")
        self.assertEqual(set(self.recorded) - set(self.rows()), {"trace(char)", "Till::~Till()"})

    def test_a_stale_database_is_refused_and_loses_nothing(self):
        (self.root / "src/cart.cpp").rename(self.root / "cart")
        self.write_database()
        (self.root / "cart").rename(self.root / "src/cart.cpp")
        for command in "check", "update":
            self.assertRegex(self.esaudit(command, status=1).stdout, r"^error: .*regenerate the database")
        self.esaudit("update", "--allow-weaker", "--reason", "not built")
        self.assertEqual(self.rows(), self.recorded)

    def test_a_sparse_checkout(self):
        self.git("sparse-checkout", "set", "--no-cone", "/*", "!/src/cart.cpp")
        self.write_database()
        for staged in [], ["--staged"]:
            self.esaudit("update", *staged)
            self.assertEqual(self.rows(), self.recorded)

    def test_a_sparse_checkout_ends_no_review_of_a_caller(self):
        self.weaken_price()
        self.esaudit("update", "--allow-weaker", "--reason", "it checks")
        self.esaudit("review", "total")
        self.commit()
        self.git("sparse-checkout", "set", "--no-cone", "/*", "!/src/price.cpp")
        self.write_database()
        self.assertIn("the review of total(int) would lapse", self.refusal("update"))

    def test_a_review_moves_out_of_sight(self):
        self.esaudit("review", "debug/debug.cpp:5", "--level", "Strong", "--reason", "a trace")
        self.commit()
        self.git("mv", "debug/debug.cpp", "debug/trace.cpp")
        self.edit("src/all.cpp", "debug.cpp", "trace.cpp")
        self.build_for_release()
        self.esaudit("update")
        self.write_database()
        self.esaudit("update")
        row = self.rows()["trace(int, const char *)"]
        self.assertEqual((row["file"], row["status"]), ("debug/trace.cpp", "reviewed"))

    def test_a_release_build_spoils_no_review(self):
        self.append("src/price.cpp",
                    "#define DEFINE void hidden(int n) { sold = n; throw n; }\n#ifndef NDEBUG\nDEFINE\n"
                    "#define CHECK(x) if (!(x)) throw 0\n#else\n#define CHECK(x)\n#endif\n"
                    "void checked(int n) { sold = n; CHECK(n); }\n")
        for name in "hidden", "checked":
            self.esaudit("review", name, "--level", "Strong", "--reason", "a statistic")
        self.commit()
        before = self.rows()
        self.build_for_release()
        self.esaudit("update")
        self.assertEqual(self.rows(), before)

    def test_another_body_ends_no_review(self):
        self.append("src/price.cpp", "#ifdef NDEBUG\nvoid note(int) {}\n#else\nvoid note(int n) { throw n; }\n#endif\n")
        self.esaudit("review", "note")
        self.commit()
        self.build_for_release()
        self.assertIn("Name this build with --variant", self.refusal("update"))

    def test_a_header_that_is_no_longer_read(self):
        self.write("build/shop.h", self.read("src/shop.h"))
        for name in "src/cart.cpp", "src/price.cpp", "debug/debug.cpp":
            self.write(name, re.sub('".*shop.h"', '"../build/shop.h"', self.read(name)))
        self.esaudit("check", "--strict")
        self.edit("src/shop.h", "/ 5", "/ 6")
        self.assertIn(("uncompiled", None), self.news("check", status=1))

    def test_a_narrower_scope_keeps_reviews(self):
        self.write(".esaudit.yaml", "exclude: [src/cart.cpp]\n")
        self.esaudit("update")
        self.assertEqual(set(self.recorded) - set(self.rows()), {"sell(int)", "total(int)"})
        self.esaudit("check", "--strict")

    def test_a_review_that_goes_is_named(self):
        self.edit("src/cart.cpp", RUSH, "")
        self.assertIn('the review of rush(int) as Strong by Kim ("a statistic") went', self.esaudit("update").stdout)
        self.git("checkout", BASELINE)
        [dropped] = self.json("update")["baseline"]["dropped_reviews"]
        self.assertEqual((dropped["id"], dropped["reviewer"]), ("rush(int)", "Kim"))

    def test_a_review_that_is_replaced_is_named(self):
        self.assertIn('replaces the review of rush(int) as Strong by Kim ("a statistic")',
                      self.esaudit("review", "rush", "--by", "Ada").stdout)

    def test_a_review_that_a_merge_has_left_behind(self):
        reviewed = "\t".join(self.recorded["rush(int)"].values()) + "\n"
        for name in "rush", "hurry":
            with self.subTest(name):
                self.git("checkout", ".")
                self.delete_row("rush(int)")
                self.edit("src/cart.cpp", RUSH, "")
                self.append("src/price.cpp", RUSH.replace("rush", name))
                self.esaudit("update")
                self.append(BASELINE, reviewed)
                self.esaudit("update")
                row = self.rows()[f"{name}(int)"]
                self.assertEqual((row["file"], row["status"], row["reviewer"]), ("src/price.cpp", "reviewed", "Kim"))
                self.assertEqual(self.read(BASELINE).count("\tKim\t"), 1)
                self.esaudit("check", "--strict")


if __name__ == "__main__":
    unittest.main()
