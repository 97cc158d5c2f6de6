"""Which defects matter: what sets each off, how they are counted, and the worst first in every format."""
import csv
import json
import re
import sqlite3
import unittest
from contextlib import closing
from xml.etree import ElementTree

from defective import DefectTest

# In the reverse of their order.
RANKED = """\
int depth, *cell;
struct Parser { int level = 0; void dropped(int n) { ++level; check(n); --level; } };
void parse(int n) { Parser parser; parser.dropped(n); }
void rare_leak() { int *p = new int; grow(); delete p; }
void rare_dangling() { delete cell; grow(); cell = nullptr; }
void count(int n) { ++depth; check(n); --depth; }
void leak(int n) { int *p = new int; check(n); delete p; }
void wide_leak(int n) { int *p = new int; check(n); delete p; }
void caller(int n) { wide_leak(n); }
void dangling(int n) { delete cell; check(n); cell = nullptr; }
"""
WORST_FIRST = ["dangling", "wide_leak", "leak", "count", "rare_dangling", "rare_leak", "Parser::dropped"]
BOTH = """\
int depth;
void inner() { int *p = new int; grow(); delete p; }
void both(int n) { ++depth; check(n); --depth; inner(); }
"""


def leaking(**throws):
    return "".join(f"void {name}(int n) {{ int *p = new int; {code}; delete p; }}\n" for name, code in throws.items())


class Triggers(DefectTest):
    def test_an_ordinary_exception_is_preferred(self):
        defects = self.defects("std::vector<int> v;\n" + leaking(
            second="grow(); check(n)", first="check(n); grow()", library="grow(); v.at(n)",
            written="if (n == 1) throw std::bad_alloc(); check(n)",
        ) + "int depth; void apart(int n) { int *p = new int; grow(); ++depth; check(n); delete p; }\n"
            "template <class T> void each(T t) { int *p = new int; t(); delete p; }\n"
            "void use() { each([] { grow(); }); each([] { check(-1); }); }\n")
        self.assertEqual({name: (defect["trigger"], defect["exception"]) for name, defect in defects.items()},
                         {**dict.fromkeys(["second", "first", "written", "apart", "each"], ("ordinary", "Error")),
                          "library": ("ordinary", "std::out_of_range")})
        for function in self.json("scan")["functions"]:
            if function["level"] == "None":
                self.assertNotIn("bad_alloc", json.dumps(function["evidence"]), function["name"])

    def test_running_out_of_memory_has_many_spellings(self):
        defects = self.defects(
            "struct Full : std::bad_alloc {}; struct Fuller : Full {}; std::vector<int> v;\n"
            "[[noreturn]] void refuse() { throw std::length_error(\"long\"); }\n"
            + leaking(allocates="grow()", written="if (n) throw std::bad_alloc()", derived="if (n) throw Fuller()",
                      helper="if (n) refuse()", reserves="v.reserve(n)"))
        self.assertEqual([defect["when"] for defect in defects.values()], ["only when memory runs out"] * 5)
        self.assertEqual(defects["derived"]["evidence"][-1]["note"], "throws Fuller")

    def test_a_position_that_was_found_is_no_ordinary_trigger(self):
        defects = self.defects("#include <string>\nstd::string s;\n" + leaking(
            found="auto at = s.find(':'); if (at != s.npos) s.substr(at + 1)", fixed="s.substr(8)"))
        self.assertEqual(defects["found"]["when"], "only when memory runs out")
        self.assertEqual(defects["fixed"]["exception"], "std::out_of_range")

    def test_the_classic_locale_is_no_ordinary_trigger(self):
        defects = self.defects("#include <locale>\n" + leaking(classic='std::locale("C")', named='std::locale("de")'))
        self.assertEqual(defects["classic"]["when"], "only when memory runs out")
        self.assertEqual(defects["named"]["exception"], "std::runtime_error")

    def test_unseen_code_is_not_ruled_out(self):
        defects = self.defects("void unseen();\n" + leaking(f="grow(); unseen()"))
        self.assertEqual(defects["f"]["when"], "only when memory runs out, unless code out of sight throws")


class Lists(DefectTest):
    def test_scan(self):
        self.assertEqual(list(self.defects(RANKED)), WORST_FIRST)
        text = self.esaudit("scan").stdout
        self.assertEqual(re.findall(r"root cause: ([\w:]+)\(", text), WORST_FIRST)
        self.assertIn("\n7 defects, reaching 8 functions: 5 on an ordinary exception, 2 when memory runs out; 1 ", text)
        self.assertEqual(self.esaudit("scan", "--no-cache").stdout, text)

    def test_check_and_the_formats_for_ci(self):
        self.program("")
        self.esaudit("init")
        self.program(RANKED)
        text = self.esaudit("check", "--verbose", status=1).stdout
        self.assertEqual(re.findall(r"error: ([\w:]+)\(.*\[unsafe\]\n  when: ", text), WORST_FIRST)
        self.assertIn("\n7 defects, reaching 8 functions", text)
        for command, status in ("scan", 0), ("check", 1):
            for form in "sarif", "github", "gitlab", "junit":
                with self.subTest(command=command, form=form):
                    text = self.esaudit(command, "--format", form, status=status).stdout
                    if form == "junit":
                        text = "".join(ElementTree.fromstring(text).itertext())
                    told = re.findall(r"(\w[\w:]*)\(\w*\) is None: .*?When: (on an ordinary|only when memory)", text)
                    self.assertEqual([name.replace("unsafe::", "") for name, _ in told], WORST_FIRST)
                    self.assertEqual(told[4][1], "only when memory")

    def test_report(self):
        self.program(RANKED)
        for extension in "md", "csv", "sqlite":
            self.esaudit("report", "-o", f"audit.{extension}")
        text = self.read("audit.md")
        self.assertIn("7 defects, reaching 8 functions", text)
        self.assertEqual(re.findall(r"\*\* in `([\w:]+)\(.*\n  - When: ", text), WORST_FIRST)
        self.assertEqual(re.findall(r"\| None \| `([\w:]+)\(", text)[:7], WORST_FIRST)  # the review queue
        rows = {row["function"]: row for row in csv.DictReader(self.read("audit.csv").splitlines())}
        self.assertEqual([rows["Parser::dropped(int)"][key] for key in ("rank", "trigger", "discarded")],
                         ["7", "ordinary", "yes"])
        with closing(sqlite3.connect(self.root / "audit.sqlite")) as database:
            found = database.execute("SELECT name, (SELECT count(*) FROM reaches WHERE place = defects.place) "
                                     "FROM defects JOIN functions ON id = function_id ORDER BY place").fetchall()
        self.assertEqual(found, [(name, 2 if name == "wide_leak" else 1) for name in WORST_FIRST])

    def test_two_defects_in_one_function_count_twice(self):
        self.program("void two(int n) { int *a = new int; int *b = new int; check(n); delete b; delete a; }")
        self.assertIn("\n2 defects, reaching 1 function:", self.esaudit("scan").stdout)

    def test_a_defect_of_its_own_shows_beside_a_callees(self):
        self.program("")
        self.esaudit("init")
        self.assertEqual(list(self.defects(BOTH)), ["both", "inner"])
        self.assertRegex(self.esaudit("scan").stdout, r"both\(int\): the root cause is inner\(\); and here, depth is")
        self.assertRegex(self.esaudit("explain", "both").stdout,
                         r"(?s)Defect 1 of 2: unbalanced in both.*when: on an ordinary.*fix: Keep the count"
                         r".*Defect 2 of 2: leak in inner.*when: only when memory.*fix: Hold")
        self.assertEqual(self.json("explain", "both")["functions"][0]["defects"], [1, 2])
        self.assertRegex(self.esaudit("check", status=1).stdout, r"both\(int\) is None: depth is .*; and in inner, ")
        self.assertEqual(len(json.loads(self.esaudit("scan", "--format", "gitlab").stdout)), 2)


if __name__ == "__main__":
    unittest.main()
