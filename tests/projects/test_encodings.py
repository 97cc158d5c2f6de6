"""Sources in other encodings and with other line ends, and our own files after a spreadsheet or a paste."""
import json
import sqlite3
import unittest
from contextlib import closing
from xml.etree import ElementTree

from project import BASELINE, ProjectTest

SOURCE = """\
// WORD
#define REFUSE(item) \\
    throw item /* WORD */
int sold;
/** WORD. Exception safety: strong guarantee. */
void rush(int item)
{
    sold = /* WORD */ item; // WORD
    if (item > 9) REFUSE(item);
}
const char *motto()
{
    return R"(two
lines)" "spl\\
iced";
}
void keep(int item) // WORD
{
    int *copy = new /* WORD */ int(item);
    if (item == 7) throw /* WORD */ "seven";
    delete copy;
}
"""
WORDS = {"latin-1": "déjà ÿ", "cp1251": "привет я", "utf-8": "déjà привет", "utf-8-sig": "déjà"}


class Sources(ProjectTest):
    def setUp(self):
        super().setUp()
        (self.root / "src/price.cpp").unlink()
        self.write_database()

    def save(self, text, encoding, line_end="\n"):
        text = text.replace("WORD", WORDS.get(encoding, "word")).replace("\n", line_end)
        (self.root / "src/cart.cpp").write_bytes(text.encode(encoding))

    def baseline(self):
        self.esaudit("init")
        text = self.read(BASELINE)
        (self.root / BASELINE).unlink()
        return text

    def test_comments_and_line_ends_change_no_row(self):
        self.save(SOURCE, "ascii")
        expected = self.baseline()
        self.assertRegex(expected, r"(?s)keep\(int\)\tNone.*motto\(\)\tNoThrow.*rush\(int\)\tBasic")
        for encoding in WORDS:
            for line_end in "\n", "\r\n":
                with self.subTest(encoding=encoding, line_end=line_end):
                    self.save(SOURCE, encoding, line_end)
                    self.assertEqual(self.baseline(), expected)

    def test_a_function_right_after_the_mark(self):
        self.save("int first() { return 1; }\n", "ascii")
        expected = self.baseline()
        self.save("int first() { return 1; }\n", "utf-8-sig")
        self.assertEqual(self.baseline(), expected)

    def test_strings_change_no_level_and_each_output_is_utf_8(self):
        for encoding in "latin-1", "cp1251":
            with self.subTest(encoding):
                self.save(SOURCE.replace("seven", "WORD"), encoding, "\r\n")
                found = self.json("scan", encoding="utf-8")["functions"]
                self.assertEqual([function["level"] for function in found], ["Basic", "NoThrow", "None"])
                self.assertIn("\ufffd", json.dumps(found, ensure_ascii=False))
                for form, parse in [("sarif", json.loads), ("gitlab", json.loads), ("junit", ElementTree.fromstring),
                                    ("github", str), ("text", str)]:
                    output = self.esaudit("scan", "--format", form, encoding="utf-8").stdout
                    self.assertIn("keep", output)
                    parse(output)
                self.assertIn("throw", self.esaudit("explain", "keep", encoding="utf-8").stdout)
                for name in "report.html", "report.md", "report.csv":
                    self.esaudit("report", "-o", name)
                    self.assertIn("keep", self.read(name))
                self.esaudit("report", "-o", "report.sqlite")
                with closing(sqlite3.connect(self.root / "report.sqlite")) as database:
                    self.assertIn("keep", "".join(database.iterdump()))
                self.assertIn("keep", self.baseline())

    def test_utf_16_is_named(self):
        self.save(SOURCE, "utf-16")
        self.assertIn("UTF-16", self.refusal("scan"))


class Spreadsheets(ProjectTest):
    def test_a_hash_that_was_taken_for_a_number(self):
        self.append("src/cart.cpp", "".join(f"int f{n}() {{ return {n}; }}\n" for n in range(100)))
        self.esaudit("init")
        row = next(row for row in self.rows().values() if row["hash"][0] == "0" and row["hash"][-1] != "0")
        self.set_cells(row["function"], hash=row["hash"].lstrip("0"))
        self.esaudit("check", "--strict")
        self.set_cells(row["function"], hash=row["hash"][:-1] + "0")
        self.assertIn("a spreadsheet may have rounded", self.esaudit("check", status=1).stdout)

    def test_a_configuration_with_a_no_break_space(self):
        self.write(".esaudit.yaml", "# pasted\ninclude:\u00a0[src]\n# from a page\nexclude: [tests]\n")
        self.assertRegex(self.refusal("scan"), "line 2 has a no-break space")


if __name__ == "__main__":
    unittest.main()
