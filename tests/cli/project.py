"""A small C++ project in a temporary folder, and esaudit run on it. $ESAUDIT is the program."""
import csv
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ESAUDIT = os.path.abspath(os.environ["ESAUDIT"])
BASELINE = "baselines/esaudit.tsv"

SOURCES = {
    "src/shop.h": """\
#pragma once
extern int sold;
int price(int item);
inline int tax(int amount) { return amount / 5; }
""",
    "src/price.cpp": """\
#include "shop.h"
int sold;
int price(int item)
{
    return item * 2;
}
""",
    "src/cart.cpp": """\
#include "shop.h"
int total(int item)
{
    return price(item) + tax(item);
}
void sell(int item)
{
    if (item < 0) throw item;
    sold = item;
}
void rush(int item)
{
    sold = item;
    if (item > 9) throw item;
}
""",
}
LEAK = """\
void keep(int item)
{
    int *copy = new int(item);
    if (item == 7) throw item;
    delete copy;
}
"""
UNKNOWN_CALLEE = """\
void notify();
void announce()
{
    notify();
}
"""


class ProjectTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="esaudit ")
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name).resolve()
        (self.root / ".git").mkdir()  # ends the search for a configuration
        for name, text in SOURCES.items():
            self.write(name, text)
        self.write_database()

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def append(self, name, text):
        self.write(name, self.read(name) + text)

    def edit(self, name, old, new):
        self.assertIn(old, self.read(name))
        self.write(name, self.read(name).replace(old, new))

    def write_database(self, name="build/compile_commands.json"):
        entries = [
            {"directory": str(self.root), "file": str(file), "arguments": ["c++", "-std=c++17", "-c", str(file)]}
            for file in sorted(self.root.glob("src/*.cpp"))
        ]
        self.write(name, json.dumps(entries))

    def leave_header_unaudited(self):
        """Takes the row from `tax`, as if its header were vendored."""
        config = self.root / ".esaudit.yaml"
        self.write(config.name, (config.read_text() if config.exists() else "") + "unaudited: [src/shop.h]\n")
        if (self.root / BASELINE).exists():
            self.esaudit("update")

    def weaken_sell(self):
        self.edit("src/cart.cpp", "    if (item < 0)", "    sold = 0;\n    if (item < 0)")

    def weaken_price(self):
        self.edit("src/price.cpp", "    return", "    if (item < 0) throw item;\n    return")

    def esaudit(self, *arguments, status=0, folder=".", **options):
        run = subprocess.run([ESAUDIT, *arguments], cwd=self.root / folder, capture_output=True, text=True, **options)
        self.assertEqual(run.returncode, status, run.stdout + run.stderr)
        return run

    def json(self, *arguments, **options):
        return json.loads(self.esaudit("--format", "json", *arguments, **options).stdout)

    def refusal(self, *arguments, **options):
        """The message of a run that could not be done."""
        run = self.esaudit(*arguments, status=2, **options)
        self.assertEqual(run.stdout, "")
        return run.stderr

    def news(self, *arguments, **options):
        """The findings that are not recorded debt, as (check, function)."""
        findings = self.json(*arguments, **options)["findings"]
        return {(finding["check"], finding["function"]) for finding in findings if not finding["recorded"]}

    def rows(self):
        lines = [line for line in self.read(BASELINE).splitlines() if not line.startswith("#")]
        return {row["function"]: row for row in csv.DictReader(lines, delimiter="\t")}

    def set_cells(self, function, **cells):
        row = self.rows()[function]
        self.edit(BASELINE, "\t".join(row.values()), "\t".join({**row, **cells}.values()))

    def set_revision(self, step):
        line = self.read(BASELINE).splitlines()[1]
        self.edit(BASELINE, line, f"# analysis {int(line.split()[-1]) + step}")

    def follow_advice(self, output, word):
        """Runs the suggested command that has `word` in it."""
        [command] = [line for line in output.splitlines() if ESAUDIT in line and f" {word}" in line]
        run = subprocess.run(command, shell=True, cwd=self.root, capture_output=True, text=True)
        self.assertEqual(run.returncode, 0, run.stdout + run.stderr)
        return run.stdout
