"""The compliance table in Markdown, CSV and SQLite."""
import unittest

from audited import FORMULA, AuditedTest
from project import LEAK

DEVIATIONS = f"""\
deviations:
  - {{rule: ERR57-CPP, match: 'keep.*', reason: 'freed | at <exit>', by: '{FORMULA}'}}
  - {{rule: ERR55-CPP, match: 'close.*', reason: meant to end, by: QA}}
"""
CLOSE = "void close() noexcept { if (sold) throw 1; }\n"


class ComplianceTest(AuditedTest):
    def setUp(self):
        super().setUp()
        self.append(".esaudit.yaml", "standards: [cert]\n")
        self.append("src/more.cpp", CLOSE)
        self.esaudit("update", "--allow-weaker", "--reason", "debt")

    def breaches(self, rule, *arguments):
        return self.database(*arguments)(f"SELECT state, signature, reason, accepted_by FROM breaches "
                                         f"WHERE rule = '{rule}' ORDER BY signature, line")

    def rules(self):
        return {row[0]: row[1:] for row in
                self.database()("SELECT rule, decided, open, deviations, assumed, remark FROM compliance")}

    def test_recorded_findings_are_open(self):
        rules = self.rules()
        self.assertEqual(len(rules), 15)
        self.assertEqual(rules["ERR51-CPP"], ("fully", 0, 0, 0, None))
        self.assertEqual(rules["ERR57-CPP"][:4], ("in part", 1, 0, 1))
        self.assertEqual(rules["ERR52-CPP"], ("not at all", 0, 0, 0, "Left to clang-tidy: cert-err52-cpp."))
        self.assertEqual(self.breaches("ERR55-CPP"), [("open", "close()", None, None)])
        self.assertEqual(self.breaches("CON51-CPP"), [])

    def test_a_deviation_in_each_form(self):
        self.append(".esaudit.yaml", DEVIATIONS)
        self.assertEqual(self.breaches("ERR57-CPP"), [("deviation", "keep(int)", "freed | at <exit>", FORMULA)])
        self.assertEqual(self.breaches("ERR56-CPP"), [("open", "keep(int)", None, None)])
        rule, deviation = [row for row in self.records("--table", "compliance") if row["rule"] == "ERR57-CPP"]
        self.assertEqual([rule[key] for key in ("record", "decided", "open", "deviations", "assumed")],
                         ["rule", "in part", "0", "1", "1"])
        self.assertEqual([deviation[key] for key in ("record", "function", "accepted_by")],
                         ["deviation", "keep(int)", "'=1+1;'@SUM(A1)"])
        text = self.report("r.md").read_text()
        self.assertIn("| ERR57-CPP | An exception leaks no resource. | in part | 0 | 1 | 1 | Only the", text)
        self.assertIn("| not at all | - | - | - | Left to clang-tidy", text)
        still_open, accepted = text.split("### Open findings")[1].split("### Deviations")
        self.assertIn("| ERR56-CPP | `keep(int)` |", still_open)
        self.assertIn(r"| freed \| at \<exit\> | =1+1;\@SUM(A1) |", accepted)

    def test_a_review_is_a_deviation_while_it_holds(self):
        self.esaudit("review", "keep", "--level", "Basic", "--reason", "freed at exit", "--by", "Safety board")
        self.assertEqual(self.breaches("ERR57-CPP"), [("deviation", "keep(int)", "freed at exit", "Safety board")])
        self.edit("src/more.cpp", "item == 7", "item == 8")
        self.assertEqual(self.breaches("ERR57-CPP"), [("open", "keep(int)", None, None)])

    def test_a_review_without_a_reason_is_none(self):
        self.set_cells("keep(int)", status="reviewed", reviewer="QA")
        self.assertEqual(self.breaches("ERR57-CPP"), [("open", "keep(int)", None, None)])

    def test_a_new_finding_stays_open_under_a_matching_pattern(self):
        self.append(".esaudit.yaml", DEVIATIONS)
        self.append("src/more.cpp", LEAK.replace("keep", "keep2") + CLOSE.replace("close", "close2"))
        self.assertEqual([row[:2] for row in self.breaches("ERR55-CPP")],
                         [("deviation", "close()"), ("open", "close2()")])
        self.edit("src/more.cpp", "void keep(int item)\n{", "void keep(int item)\n"
                  "{ long *a = new long; char *b = new char; if (item == 3) throw 1; delete a; delete b;")
        self.assertEqual(sorted(row[:2] for row in self.breaches("ERR57-CPP")),
                         [("deviation", "keep(int)"), ("open", "keep(int)"), ("open", "keep(int)"),
                          ("open", "keep2(int)")])

    def test_a_check_that_is_off_decides_nothing(self):
        self.append(".esaudit.yaml", "checks: {throw-in-noexcept: off, throw-from-main: off}\n")
        rules = self.rules()
        self.assertEqual(rules["ERR55-CPP"][:2], ("not at all", 0))
        self.assertEqual(rules["ERR51-CPP"], ("in part", 0, 0, 0, "The configuration turns off throw-from-main."))

    def test_paths_narrow_it_and_since_does_not(self):
        self.commit()
        self.assertEqual(self.breaches("ERR57-CPP", "src/cart.cpp"), [])
        self.assertEqual(self.breaches("ERR57-CPP", "--since", "HEAD"), [("open", "keep(int)", None, None)])

    def test_without_a_standard(self):
        with_standard = self.report("r.csv").read_bytes()
        self.edit(".esaudit.yaml", "standards: [cert]\n", "")
        self.assertEqual(self.report("r.csv", "--table", "functions").read_bytes(), with_standard)
        self.assertEqual(self.rules(), {})
        self.assertNotIn("Compliance", self.report("r.md").read_text())
        self.assertIn("needs `standards`", self.refusal("report", "-o", "r.csv", "--table", "compliance"))


if __name__ == "__main__":
    unittest.main()
