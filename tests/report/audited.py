"""A project in git with every level, a chain of Nones, a rule, a review, and text that looks like markup."""
import csv
import sqlite3

from project import LEAK, UNKNOWN_CALLEE
from repository import RepositoryTest

MARKUP = '</script><img src=x onerror="document.title=1"> <!-- [a](b) | `c` *d*'
FORMULA = "=1+1;@SUM(A1)"
CONFIG = """\
functions:
  - {match: 'trusted', effect: nothrow}
invariants:
  - {name: 'sales <b>agree</b>', fields: ['Till::count', 'Till::sum']}
unaudited: [src/shop.h]
"""
MORE = f"""\
#include "shop.h"
{LEAK}void outer(int item) {{ keep(item); }}
{UNKNOWN_CALLEE}void trusted();
void trusting() {{ trusted(); }}
int zero() {{ return 0; }}
void quoted(int item)
{{
    /* \u00e9 */ sold = item; // {MARKUP} \u202e
    if (item > 3) throw item;
}}
"""
BOTH = "void both(int item) { long *own = new long; keep(item); delete own; }\n"


class AuditedTest(RepositoryTest):
    def setUp(self):
        super().setUp()
        self.write("src/more.cpp", MORE)
        self.write("tools/uncompiled.cpp", "void tool() {}\n")
        self.write(".esaudit.yaml", CONFIG)
        self.write_database()
        self.esaudit("init")
        self.esaudit("review", "quoted", "--level", "Strong", "--reason", MARKUP, "--by", FORMULA)
        self.git("add", ".")
        self.git("commit", "-qm", "Start")

    def report(self, name, *arguments):
        self.esaudit("report", "-o", name, *arguments)
        return self.root / name

    def database(self, *arguments):
        connection = sqlite3.connect(self.report("r.sqlite", *arguments))
        self.addCleanup(connection.close)
        return lambda sql: connection.execute(sql).fetchall()

    def sheet(self, *arguments):
        return {row["function"]: row for row in self.records(*arguments)}

    def records(self, *arguments):
        with self.report("r.csv", *arguments).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def change(self):
        """Weakens `sell`, removes `trusting` and adds `one` and `fresh`, which calls an old defect."""
        self.weaken_sell()
        self.edit("src/more.cpp", "void trusting() { trusted(); }", "")
        self.append("src/price.cpp", "void keep(int item);\nint fresh() { keep(sold); return 1; }\n")
        self.append("src/cart.cpp", "int one() { return 1; }\n")
