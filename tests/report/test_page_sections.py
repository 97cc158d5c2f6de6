"""What the page says, in Chromium: its opening, changes, compliance, reviews and invariants."""
from audited import BOTH, MARKUP
from shown import BrowserTest, main

TILL = """\
void rush(int item);
struct Till {
    int count = 0, sum = 0;
    void add(int item) { count++; rush(item); sum += item; }
};
"""
STACK = """\
void rush(int item);
struct Stack {
    int depth = 0;
    void push_scope() { depth++; }
    void pop_scope() { depth--; }
};
void visit(Stack &stack, int item) { stack.push_scope(); rush(item); stack.pop_scope(); }
"""
MACROS = """\
void rush(int item);
#define HANDLER(name) void name(int n) { long *p = new long; rush(n); delete p; }
#define ALIAS(name) HANDLER(name)
HANDLER(first)
ALIAS(second)
#define GRAB char *p = new char
void third(int n) { GRAB; rush(n); delete p; }
void fourth(int n) { GRAB; rush(n); delete p; }
"""


class SectionsTest(BrowserTest):
    def add_source(self, text):
        self.write("src/added.cpp", text)
        self.write_database()

    def review_keep(self):
        self.esaudit("review", "keep", "--level", "Basic", "--reason", MARKUP, "--by", "Safety board")
        self.commit()

    def adopt_cert(self):
        self.append(".esaudit.yaml", "standards: [cert]\ndeviations:\n"
                    "  - {rule: ERR57-CPP, match: keep, reason: <b>tiny</b>, by: <i>QA</i>}\n")

    def test_the_first_screen(self):
        self.show()
        self.assertRegex(self.text("#headline"), "^1 defect found")
        self.assertIn("2 of 10 functions unsafe", self.text("#verdict"))
        for words in "10 functions in 3 files", "1 function in 1 file, of the 11", "compile them: 1 file with 1 line":
            self.assertIn(words, self.text("#coverage"))
        self.assertEqual(self.page.texts("#leads a"), ["keep"])
        self.assertNotRegex(self.text("#opening"), "None|Basic|Strong|NoThrow|assumed|baseline|invariant")
        self.assertTrue(self.page.run("opening.getBoundingClientRect().bottom < innerHeight"))
        self.assertEqual(self.page.texts("section[hidden] > h2")[1], "Compliance")
        self.show("src/price.cpp")
        self.assertRegex(self.text("#headline.clean"), "^No defect found: ")
        self.assertIn("only the 1 in the paths", self.text("#coverage"))

    def test_a_review_since(self):
        self.review_keep()
        self.show("--since", "HEAD~")
        [card] = [text for text in self.page.texts("#changes .change") if text.startswith("reviewed keep(int)")]
        for words in "was None, now Basic", "Reviewed by Safety board", MARKUP:
            self.assertIn(words, card)
        self.assertIn("other than what a reviewer has accepted", self.text("#headline"))
        self.assertEqual(self.page.texts("#findings span.name, img"), [])

    def test_an_edit_shows_its_diff(self):
        self.edit("src/more.cpp", "item > 3", "item > 4")
        self.show("--since", "HEAD")
        self.assertEqual(self.page.texts(".unaccepted del, .unaccepted ins"),
                         ["-    if (item > 3) throw item;", "+    if (item > 4) throw item;"])
        self.assertIn(MARKUP, self.text(".diff"))
        self.page.activate("#changes a")
        self.assertEqual(self.printed("#function ins"), ["+    if (item > 4) throw item;"])

    def test_a_reviewed_function_has_one_level(self):
        self.review_keep()
        self.show()
        self.go("#file=src/more.cpp&function=keep(int)")
        self.assertEqual(self.page.texts("header .badge"), ["Basic"])
        self.assertNotRegex(self.text("header"), "None|leak|No broken invariant")
        self.assertRegex(self.text(".overruled"), "it would be None.*leak: ")

    def test_a_lapsed_review(self):
        self.edit("src/more.cpp", "item > 3", "item > 4")
        self.show()
        self.assertIn("quoted", self.page.texts("#leads a"))
        self.go("#show=lapsed")
        self.assertEqual(self.page.texts("#rows a"), ["quoted(int)"])
        self.page.activate("#rows a")
        self.assertEqual(self.page.texts("header .badge"), ["Basic"])
        self.assertRegex(self.text("header"), "its review has lapsed.*Earlier review by")
        self.assertEqual(self.page.texts(".overruled"), [])

    def test_an_own_leak_beside_a_callees(self):
        self.append("src/more.cpp", BOTH)
        self.show()
        self.assertEqual(self.page.texts(".defect a"), ["keep(int)", "both(int)"])
        fix = self.page.texts(".defect > .hint")[1].removeprefix("Fix: ")
        self.page.activate(".defect a", "both")
        self.assertRegex(self.text("header"), "Defectleak: the long from new")
        self.assertEqual(self.page.texts("header dd")[-1], fix)
        self.assertNotIn("Root cause", self.text("header"))
        self.assertEqual(self.page.texts("#function .defect a"), ["both(int)", "keep(int)"])

    def test_a_leak_in_a_macro_has_one_card(self):
        self.add_source(MACROS)
        self.show()
        self.assertCountEqual(self.page.texts(".defect a"), ["keep(int)", "first(int)", "third(int)", "fourth(int)"])
        self.assertIn("4 places to repair", self.text("#verdict"))
        self.page.activate(".defect summary", "1 other use")
        self.page.activate(".defect a", "second")
        self.assertIn("written in the macro HANDLER", self.text("#function .defect"))
        self.assertIn("  - The same in `second(int)` at `src/added.cpp:5`", self.report("r.md").read_text())

    def test_a_declared_invariant(self):
        self.add_source(TILL)
        self.show()
        self.assertIn("sales <b>agree</b>", self.text("#invariants"))
        self.page.activate(".defect a", "Till::add")
        self.assertIn("sales <b>agree</b>", self.text("header"))
        self.assertIn("count++", self.page.texts("mark"))

    def test_an_inferred_invariant(self):
        self.add_source(STACK)
        self.show()
        self.page.activate(".defect a", "visit")
        self.assertIn("unbalanced: ", self.text("header"))
        self.assertIn("pop_scope", self.text(".step.as-grounds, .step.as-skipped"))

    def test_compliance(self):
        self.adopt_cert()
        self.show()
        cells = self.page.run("[...standards.querySelectorAll('tbody tr')].map((row) => "
                              "[...row.cells].map((cell) => cell.textContent))")
        rules = {row[0]: row[2:] for row in cells}
        self.assertEqual(rules["ERR56-CPP"], ["in part", "1", "0", "1"])
        self.assertEqual(rules["ERR57-CPP"], ["in part", "0", "1", "1"])
        self.assertEqual(rules["ERR52-CPP"], ["not at all", *"\u2013" * 3])
        self.assertIn("Left to clang-tidy: cert-err52-cpp.", self.text("#standards"))
        self.assertIn("open findings under 1 of its 15 rules", self.text("#verdict"))
        self.page.activate("#standards summary", "deviation")
        self.assertEqual(self.page.texts("#standards details td")[-2:], ["<b>tiny</b>", "<i>QA</i>"])
        self.assertEqual(self.printed("#standards details a"), ["keep(int)", "keep(int)"])

    def test_narrow_screens_keep_cells_readable(self):
        self.adopt_cert()
        self.change()
        self.show("--since", "HEAD")
        self.addCleanup(self.page.call, "Emulation.clearDeviceMetricsOverride")
        for width in 360, 760, 800:
            self.page.resize(width)
            widths = self.page.run("[...document.querySelectorAll('td:not(.tight, .number) > div, .change dd')]"
                                   ".map((cell) => cell.offsetWidth)")
            self.assertGreater(min(widths), 110, width)
            self.assertLessEqual(self.page.run("document.documentElement.scrollWidth"), width)


if __name__ == "__main__":
    main()
