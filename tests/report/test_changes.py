"""esaudit report --since: what each kind of change says."""
import unittest

from audited import FORMULA, AuditedTest
from project import BASELINE

SHAPES = """\
int twin() { return 1; }
struct Box {
    int a, b;
    Box(int n) : a{n},
                 b(1) {}
    int twin() { return 1; }
};
template <class T>
int guarded(T n) try {
    return n;
} catch (...) {
    return 2;
}
#define DEFINE(name) int name() { return 5; }
DEFINE(made)
"""


class ChangesTest(AuditedTest):
    def changes(self, since):
        return self.sheet("--since", since, "--table", "changes")

    def diffs(self, since):
        return dict(self.database("--since", since)("SELECT signature, diff FROM changes"))

    def assert_says(self, row, **cells):
        self.assertEqual({name: row[name] for name in cells}, cells)

    def test_a_review_and_its_callers(self):
        self.esaudit("review", "keep", "--level", "Basic", "--reason", "freed at exit", "--by", "Safety board")
        self.commit()
        rows = self.changes("HEAD~")
        self.assert_says(rows["keep(int)"], change="reviewed", level_before="None", level_after="Basic",
                         reason="freed at exit", accepted_by="Safety board", recorded="yes")
        self.assert_says(rows["outer(int)"], change="improved", level_before="None", accepted_by=self.user)
        self.assertIn("keep(int), which Safety board has reviewed as Basic", rows["outer(int)"]["details"])
        self.assertRegex(self.report("r.md", "--since", "HEAD~").read_text(),
                         r"\| reviewed \| `keep.* was None, now Basic .* by Safety board.* freed at exit \|")

    def test_a_caller_that_stays_none_says_why_its_row_changed(self):
        self.append("src/more.cpp", "void both(int item) { keep(item); long *p = new long; quoted(item); delete p; }\n")
        self.esaudit("update", "--allow-weaker", "--reason", "later")
        self.commit()
        self.esaudit("review", "keep", "--level", "Basic", "--reason", "freed at exit")
        row = self.changes("HEAD")["both(int)"]
        self.assert_says(row, change="row changed", message="still None")
        self.assertRegex(row["details"], r"lost 1 of 2 defects.*keep\(int\), which .* has reviewed as Basic")

    def test_a_weakening_from_the_edit_to_the_commit(self):
        self.weaken_sell()
        self.assert_says(self.changes("HEAD")["sell(int)"], change="weakened", recorded="no", accepted_by="")
        self.esaudit("update", "--allow-weaker", "--reason", "callers reset it")
        row = self.changes("HEAD")["sell(int)"]
        self.assert_says(row, recorded="yes", reason="callers reset it", accepted_by="")
        self.assertIn("no commit was found", row["acceptance"])
        self.git("commit", "-qam", "Weaken", "--author", "Release team <team@example.invalid>")
        self.assert_says(self.changes("HEAD~")["sell(int)"], accepted_by="Release team",
                         acceptance=f"Committed by Release team in {self.git('rev-parse', 'HEAD')[:10]}.")
        self.assertEqual(self.diffs("HEAD~")["sell(int)"], " void sell(int item)\n {\n+    sold = 0;\n"
                         "     if (item < 0) throw item;\n     sold = item;\n }")

    def test_a_row_that_a_spreadsheet_saved_has_its_author(self):
        self.weaken_sell()
        self.esaudit("update", "--allow-weaker", "--reason", "callers reset it")
        self.edit(BASELINE, "\tsell(int)\tBasic\t", '\t"sell(int)"\tbasic\t')
        self.git("commit", "-qam", "Weaken", "--author", "Release team <team@example.invalid>")
        self.assert_says(self.changes("HEAD~")["sell(int)"], accepted_by="Release team")

    def test_added_removed_and_moved_in_a_baseline_folder(self):
        self.append(".esaudit.yaml", "baseline: rows/\n")
        (self.root / BASELINE).unlink()
        self.esaudit("init")
        self.commit()
        self.edit("src/more.cpp", "void trusting() { trusted(); }", "long fresh(long n) { return n + 7; }")
        self.edit("src/more.cpp", "int zero()", "int nought()")
        self.assertEqual({row["recorded"] for row in self.changes("HEAD").values()}, {"no"})
        self.esaudit("update")
        self.commit()
        rows = self.changes("HEAD~").values()
        self.assertEqual([(row["change"], row["message"], row["accepted_by"]) for row in rows],
                         [("removed", "was NoThrow; it is gone, or out of scope", self.user),
                          ("added", "new, NoThrow", self.user),
                          ("moved", "still NoThrow; formerly zero() in src/more.cpp", self.user)])
        self.assertEqual(self.diffs("HEAD~")["nought()"], "-int zero() { return 0; }\n+int nought() { return 0; }")

    def test_a_review_that_lapses_through_a_callee(self):
        self.append("src/cart.cpp", "void relay(int item) { rush(item); }\n")
        self.esaudit("update")
        self.esaudit("review", "relay", "--level", "Strong", "--reason", "a counter", "--by", FORMULA)
        self.commit()
        self.edit("src/cart.cpp", "    if (item > 9)", "    if (item == 5) throw 'x';\n    if (item > 9)")
        row = self.changes("HEAD")["relay(int)"]
        self.assert_says(row, change="lapsed", message="was Strong, now Basic", recorded="no")
        self.assertRegex(row["details"], r"review as Strong by .* has lapsed.*rush\(int\), which is new or edited")

    def test_a_function_with_a_new_finding_is_listed(self):
        self.append("src/cart.cpp", "int quiet(int item) noexcept { return price(item); }\n")
        self.esaudit("update")
        self.commit()
        self.weaken_price()
        row = self.changes("HEAD")["quiet(int)"]
        self.assert_says(row, change="affected", recorded="no")
        self.assertIn("A new finding of throw-in-noexcept", row["details"])
        self.assertEqual(self.database("--since", "HEAD")("SELECT * FROM findings WHERE function_id IS NULL"), [])

    def test_the_earlier_code_is_found_by_its_hash(self):
        self.write("src/shapes.cpp", SHAPES)
        self.write_database()
        self.esaudit("update")
        self.commit()
        for old, new in (("b(1)", "b(2)"), ("    int twin() { return 1", "    int twin() { return 3"),
                         ("return 2", "return 4"), ("return 5", "return 6"), ("int twin", "\n\nint twin")):
            self.write("src/shapes.cpp", self.read("src/shapes.cpp").replace(old, new, 1))
        diffs = {name.split("(")[0]: diff for name, diff in self.diffs("HEAD").items()}
        self.assertEqual(diffs, {
            "Box::Box": "     Box(int n) : a{n},\n-                 b(1) {}\n+                 b(2) {}",
            "Box::twin": "-    int twin() { return 1; }\n+    int twin() { return 3; }",
            "guarded": "@@\n int guarded(T n) try {\n     return n;\n } catch (...) {\n"
                       "-    return 2;\n+    return 4;\n }",
            "made": None})
        self.assertIn("There is no diff", self.changes("HEAD")["made()"]["details"])

    def test_options_that_do_not_fit(self):
        self.assertIn("needs --since", self.refusal("report", "-o", "r.csv", "--table", "changes"))
        self.assertIn("goes with a .csv", self.refusal("report", "-o", "r.md", "--table", "functions"))
        self.assertIn("functions, compliance or changes", self.refusal("report", "-o", "r.csv", "--table", "x"))


if __name__ == "__main__":
    unittest.main()
