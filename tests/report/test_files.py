"""esaudit report: the command, and the Markdown, CSV and SQLite forms."""
import re
import resource
import unittest
from pathlib import Path

from audited import BOTH, FORMULA, MARKUP, AuditedTest
from project import BASELINE, LEAK


class FilesTest(AuditedTest):
    def test_database_agrees_with_scan(self):
        query = self.database()
        scanned = [(each["id"], each["level"], each["hash"]) for each in self.json("scan")["functions"]]
        self.assertEqual(query("SELECT signature, derived, hash FROM functions ORDER BY id"), scanned)
        self.assertEqual(query("PRAGMA foreign_key_check"), [])
        self.assertEqual(query("SELECT f.name, r.name FROM functions f JOIN functions r ON r.id = f.root_id"),
                         [("keep", "keep"), ("outer", "keep")])
        self.assertEqual(query("SELECT name FROM queue JOIN functions ON id = function_id ORDER BY place"),
                         [("keep",), ("outer",), ("announce",)])
        self.assertEqual(query("SELECT level, derived, reviewer, reason FROM functions WHERE name = 'quoted'"),
                         [("Strong", "Basic", FORMULA, MARKUP)])

    def test_scope(self):
        query = self.database()
        self.assertEqual(dict(query("SELECT * FROM scope"))["Commit"], self.git("rev-parse", "HEAD").strip())
        self.assertEqual(query("SELECT file, bodies FROM unclassified"),
                         [("tools/uncompiled.cpp", None), ("src/shop.h", 1)])
        grounds = dict(query("SELECT name, description FROM grounds JOIN functions ON id = function_id"))
        self.assertEqual(grounds["trusting"], 'Rule at .esaudit.yaml:2: "trusted" does not throw')
        self.assertIn("raised quoted from Basic to Strong", grounds["quoted"])
        self.weaken_sell()
        self.assertIn("with uncommitted changes", self.report("r.md").read_text())

    def test_lapsed_review_raises_nothing(self):
        self.edit("src/more.cpp", "item > 3", "item > 4")
        row = self.sheet()["quoted(int)"]
        self.assertEqual((row["level"], row["status"]), ("Basic", "needs-review"))

    def test_schema_is_documented(self):
        manual = (Path(__file__).parents[2] / "docs/report.md").read_text()
        query = self.database()
        for table, in query("SELECT name FROM sqlite_master WHERE type = 'table'"):
            [line] = re.findall(rf"^\| `{table}` \|.*", manual.split("## SQLite")[1], re.M)
            for column in query(f"PRAGMA table_info({table})"):
                self.assertIn(f"`{column[1]}`", line)

    def test_csv_holds_no_formula(self):
        row = self.sheet()["quoted(int)"]
        self.assertEqual((row["reviewer"], row["reason"]), ("'=1+1;'@SUM(A1)", MARKUP))

    def test_markdown_holds_no_markup(self):
        text = self.report("r.md").read_text()
        [row] = [line for line in text.splitlines() if line.startswith("| Strong | `quoted(int)`")]
        cells = re.split(r"(?<!\\)\|", row)[1:-1]
        self.assertEqual(re.sub(r"\\(.)", r"\1", cells[5].strip()), MARKUP)
        self.assertNotRegex(cells[5], r"(?<!\\)[<>*`\[]")
        self.assertNotRegex(text, r"(?<!\\)<(img|b|/script)")
        self.assertIn("  - Makes `outer(int)` None\n", text)

    def test_since(self):
        self.change()
        self.assertEqual({name: row["change"] for name, row in self.sheet("--since", "HEAD").items()},
                         {"sell(int)": "weakened", "fresh()": "added", "one()": "added",
                          "trusting()": "removed"})
        self.assertIn(("sell(int)", "was Strong, now Basic"),
                      self.database("--since", "HEAD")("SELECT signature, message FROM changes"))
        self.assertIn("nowhere", self.refusal("report", "-o", "r.md", "--since", "nowhere"))

    def test_an_own_defect_goes_before_a_callees(self):
        self.append("src/more.cpp", BOTH)
        row = self.sheet()["both(int)"]
        self.assertEqual((row["kind"], row["root_cause"]), ("leak", "both(int)"))
        self.assertRegex(row["defect"], r"^the long from new .*; it also depends on keep,")
        self.assertEqual(self.database()("SELECT name FROM defects JOIN functions ON id = function_id"),
                         [("keep",), ("both",)])

    def test_a_leak_in_a_header_is_one_defect(self):
        self.write("src/hold.h", "template <class T>\n" + LEAK.replace("keep(int", "hold(T").replace("int", "T"))
        for kind in "int", "long", "char":
            self.write(f"src/{kind}.cpp", f'#include "hold.h"\nvoid use({kind} item) {{ hold(item); }}\n')
        self.write_database()
        for config in "{}", "unaudited: [src/hold.h]":
            self.write(".esaudit.yaml", config)
            self.assertEqual(self.database()("SELECT file FROM defects ORDER BY file"),
                             [("src/hold.h",), ("src/more.cpp",)])

    def test_markdown_groups_many_files_by_folder(self):
        for number in range(12):
            self.write(f"src/unit/part{number}/a.cpp", "void a() {}\n")
            self.write(f"src/fuzz/{number}.cpp", "void b() {}\n")
        self.write("src/unused.h", "void c();\nvoid d();\n")
        self.commit()
        text = self.report("r.md").read_text()
        for row in ("| `src/unit/` (12 files) | unknown |", "| `src/fuzz/` (12 files) | unknown |",
                    "| `tools/uncompiled.cpp` | unknown |", "| uncompiled |  | `src/unit/` (12 files) |",
                    "does not compile them: 26 files with 27 lines."):
            self.assertIn(row, text)
        self.assertNotIn("part7", text.split("## Scope")[1])
        self.assertEqual(self.database()("SELECT count(*) FROM unclassified WHERE lines = 1"), [(25,)])

    def test_paths_narrow_and_no_baseline_is_needed(self):
        (self.root / BASELINE).unlink()
        self.assertEqual({name: row["status"] for name, row in self.sheet("src/price.cpp").items()},
                         {"price(int)": "unrecorded"})

    def test_same_input_gives_same_bytes(self):
        for extension in "html", "md", "csv", "sqlite":
            self.assertEqual(self.report(f"a.{extension}").read_bytes(), self.report(f"b.{extension}").read_bytes())

    def test_failure_keeps_the_old_file(self):
        self.assertIn("-o FILE", self.refusal("report"))
        self.assertIn(".html, .md, .csv or .sqlite", self.refusal("report", "-o", "r.pdf"))
        self.assertIn("--staged", self.refusal("report", "-o", "r.md", "--staged"))
        self.write("out/r.html", "old")
        message = self.refusal("report", "-o", "out/r.html", "--no-cache",
                               preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20000, 20000)))
        self.assertIn("cannot write out/r.html", message)
        self.append("src/cart.cpp", "not C++")
        self.refusal("report", "-o", "out/r.html")
        self.assertEqual([file.read_text() for file in (self.root / "out").iterdir()], ["old"])


if __name__ == "__main__":
    unittest.main()
