"""--staged sees the index, whatever the work tree holds."""
import csv
import shutil
import sqlite3
import unittest
from contextlib import closing

from project import BASELINE, LEAK, SOURCES
from hooked import RepositoryTest


class StagedTest(RepositoryTest):
    def stage_only(self, name):
        self.git("add", name)
        self.write(name, SOURCES[name])

    def cached(self):
        with closing(sqlite3.connect(self.root / ".esaudit/cache.sqlite")) as cache:
            return list(cache.iterdump())

    def test_a_partly_staged_file_and_nothing_is_touched(self):
        self.weaken_sell()
        self.stage_only("src/cart.cpp")
        watched = [self.root / name for name in (".git/index", "src/cart.cpp", BASELINE)]
        before = [(path.read_bytes(), path.stat().st_mtime_ns) for path in watched]
        self.assertIn("sold = 0;", self.esaudit("check", "--staged", status=1, folder="src").stdout)
        self.assertEqual(before, [(path.read_bytes(), path.stat().st_mtime_ns) for path in watched])
        self.esaudit("check")

    def test_unstaged_edits_do_not_count(self):
        for name in ("src/cart.cpp", "src/shop.h", ".esaudit.yaml", BASELINE):
            self.write(name, "broken: [")
        self.git("update-index", "--assume-unchanged", "src/shop.h")
        self.esaudit("check", "--staged", "--no-cache")

    def test_files_that_only_the_index_has(self):
        shutil.rmtree(self.root / "src")
        shutil.rmtree(self.root / "baselines")
        (self.root / ".esaudit.yaml").unlink()
        self.assertEqual(len(self.json("check", "--staged", "--no-cache")["functions"]), 5)

    def test_a_staged_header_and_a_staged_callee_reach_callers(self):
        self.edit("src/shop.h", "{ return", "{ if (!amount) throw 0; return")
        self.stage_only("src/shop.h")
        self.assertEqual(self.news("check", "--staged", status=1),
                         {("changed", "tax"), ("weakened", "tax"), ("weakened", "total")})
        self.git("add", "src")
        self.weaken_price()
        self.stage_only("src/price.cpp")
        self.assertIn(("weakened", "total"), self.news("check", "--staged", status=1))

    def test_staged_text_is_cached_by_its_content(self):
        self.edit_price()
        edited = self.read("src/price.cpp")
        self.stage_only("src/price.cpp")
        cold = self.cached()
        self.esaudit("check", "--staged", status=1)
        warm = self.cached()
        self.assertNotEqual(cold, warm)
        self.esaudit("check", "--staged", status=1)
        self.write("src/price.cpp", edited)
        self.esaudit("scan")  # a check would add its remembered output
        self.assertEqual(self.cached(), warm)

    def test_untracked_files(self):
        self.write("src/new.cpp", LEAK)
        self.write_database()
        self.esaudit("check", "--staged")
        self.git("add", "--intent-to-add", "src/new.cpp")
        self.esaudit("check", "--staged")
        self.write("src/new.h", "")
        self.append("src/price.cpp", '#include "new.h"\n')
        self.git("add", "src/price.cpp")
        self.assertRegex(self.refusal("check", "--staged"), r"new\.h.*not staged")
        self.git("add", "src/new.h")
        self.esaudit("check", "--staged")

    def test_a_staged_source_that_the_database_lacks(self):
        self.write("src/new.cpp", LEAK)
        self.git("add", "src")
        self.assertIn("src/new.cpp is not audited", self.esaudit("check", "--staged", status=1).stdout)

    def test_update_records_what_is_staged(self):
        self.edit_price()
        self.git("add", "src")
        self.weaken_price()
        self.esaudit("update", "--staged")
        self.esaudit("check", "--staged", status=1)
        self.git("add", BASELINE)
        self.esaudit("check", "--staged")
        self.esaudit("check", status=1)

    def test_a_baseline_saved_as_csv_is_named(self):
        rows = [line.split("\t") for line in self.read(BASELINE).splitlines()]
        for separator, name in ((",", "commas"), (";", "semicolons")):
            for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_ALL):
                with open(self.root / BASELINE, "w", newline="") as file:
                    csv.writer(file, delimiter=separator, quoting=quoting).writerows(rows)
                self.git("add", BASELINE)
                self.assertIn(f"CSV, with {name}; save it as tab-separated", self.refusal("check", "--staged"))

    def test_what_is_missing_is_named(self):
        self.git("rm", "--cached", BASELINE)
        self.assertIn(f"git add {BASELINE}", self.refusal("check", "--staged"))
        shutil.rmtree(self.root / ".git/objects")
        self.assertIn("git work tree", self.refusal("check", "--staged"))


if __name__ == "__main__":
    unittest.main()
