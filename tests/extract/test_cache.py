"""The cache saves parses, and never changes a result."""
import os
import random
import shutil
import sqlite3
import subprocess
import unittest
from contextlib import closing

from workspace import Workspace, facts

FILES = {
    "src/a.cpp": '#include "lib/value.hpp"\nint a() { return VALUE; }',
    "src/b.cpp": "int b() { return 0; }",
    "second/lib/value.hpp": "#define VALUE 1",
}


class Case(Workspace):
    def setUp(self):
        super().setUp()
        self.lay_out()
        self.file = self.root / ".esaudit/cache.sqlite"
        self.first = self.assert_parses(2)

    def lay_out(self, *flags):
        self.sources(FILES, "-Ifirst", f"-I{self.root}/second", *flags)

    def assert_parses(self, count, **options):
        result = self.show("cached", **options)
        self.assertEqual(facts(result), facts(self.show("uncached", **options)))
        self.assertEqual(result["parsed"], count)
        return result

    def assert_changes_a(self, edit):
        before = self.show("cached")
        edit()
        self.assertNotEqual(facts(self.assert_parses(1)), facts(before))


class Hits(Case):
    def test_nothing_changed(self):
        self.assertEqual(self.assert_parses(0)["cached"], 2)

    def test_new_times_rules_and_unrelated_files(self):
        self.lay_out("-Wall")
        self.write(".esaudit.yaml", "allocation: terminates")
        self.write("first/lib/other.hpp", "")
        self.write("src/notes.txt", "")
        self.assert_parses(0)

    def test_a_checkout_elsewhere(self):
        self.root = shutil.move(self.root, self.outside / "moved")
        self.lay_out()
        self.assert_parses(0)

    def test_going_back_to_earlier_content(self):
        self.write("src/b.cpp", "int b() { return 1; }")
        self.assert_parses(1)
        self.lay_out()
        self.assert_parses(0)

    def test_old_versions_do_not_pile_up(self):
        counts = []
        for number in range(1, 7):
            self.write("src/b.cpp", f"int b() {{ return {number}; }}")
            self.show("cached")
            with closing(sqlite3.connect(self.file)) as database:
                counts += database.execute("SELECT count(*) FROM facts").fetchone()
        self.assertLess(counts[0], counts[2])
        self.assertEqual(counts[2], counts[-1])

    def test_git_ignores_it(self):
        subprocess.run(["git", "init", "-q"], cwd=self.root, check=True)
        status = subprocess.check_output(["git", "status", "--porcelain", "-uall"], cwd=self.root, text=True)
        self.assertIn("src/a.cpp", status)
        self.assertNotIn(".esaudit/", status)

    def test_without_it_nothing_is_written(self):
        shutil.rmtree(self.file.parent)
        self.show("uncached")
        self.assertFalse(self.file.parent.exists())


class Misses(Case):
    def test_an_edit_that_keeps_size_and_time(self):
        header = self.root / "second/lib/value.hpp"
        before = header.stat()
        header.write_text("#define VALUE 2")
        os.utime(header, ns=(before.st_atime_ns, before.st_mtime_ns))
        self.assertNotEqual(facts(self.assert_parses(1)), facts(self.first))

    def test_a_flag(self):
        self.lay_out("-DOTHER")
        self.assert_parses(2)

    def test_a_header_in_an_earlier_folder(self):
        self.assert_changes_a(lambda: self.write("first/lib/value.hpp", "#define VALUE 2"))

    def test_a_header_in_a_folder_where_many_were_sought(self):
        self.write("first/other.hpp", "")
        questions = "".join(f"#if __has_include(<absent{n}.hpp>)\n#endif\n" for n in range(50))
        self.write("src/a.cpp", questions + FILES["src/a.cpp"])
        self.assert_changes_a(lambda: self.write("first/lib/value.hpp", "#define VALUE 2"))
        self.assert_parses(0)

    def test_a_header_beside_the_includer(self):
        self.assert_changes_a(lambda: self.write("src/lib/value.hpp", "#define VALUE 2"))

    def test_a_header_that_a_macro_names(self):
        self.write("src/a.cpp", "#define NAME <lib/value.hpp>\n#include NAME\nint a() { return VALUE; }")
        self.assert_changes_a(lambda: self.write("first/lib/value.hpp", "#define VALUE 2"))

    def test_a_header_that_is_only_asked_about(self):
        self.write("src/a.cpp", "#if __has_include ( <extra.hpp> )\nvoid extra() {}\n#endif")
        self.assert_changes_a(lambda: self.write("first/extra.hpp", ""))

    def test_a_forced_header(self):
        self.write("second/forced.hpp", "")
        self.lay_out("-include", "forced.hpp")
        self.assert_parses(2)
        self.write("forced.hpp", "#define b renamed")
        self.assert_parses(2)

    def test_a_deleted_header_and_its_return(self):
        self.assert_changes_a((self.root / "second/lib/value.hpp").unlink)
        self.assert_changes_a(lambda: self.write("first/lib/value.hpp", "#define VALUE 2"))

    def test_a_link_that_leads_elsewhere(self):
        link = self.root / "first"
        for number in "23":
            self.write(f"v{number}/lib/value.hpp", f"#define VALUE {number}")
        link.symlink_to("v2")
        self.assert_changes_a(lambda: (link.unlink(), link.symlink_to("v3")))

    def test_the_search_path_in_the_environment(self):
        self.write("src/a.cpp", "#include <extra.hpp>")
        self.write("extra/extra.hpp", "")
        self.assertFalse(self.assert_parses(1, CPATH="extra")["has_failed"])
        self.assertTrue(self.assert_parses(1)["has_failed"])

    def test_another_libclang(self):
        self.assert_refused("cannot load libclang", "cached", ESAUDIT_LIBCLANG=str(self.root / "libclang.so"))


class Trouble(Case):
    def assert_same_result(self):
        self.assertEqual(facts(self.show("cached")), facts(self.first))

    def test_a_file_that_is_no_cache_is_replaced(self):
        self.file.write_text("not a database, but long enough to have a header" * 10)
        self.assert_parses(2)
        self.assert_parses(0)

    def test_other_tables_are_replaced(self):
        with closing(sqlite3.connect(self.file)) as database:
            database.executescript("DROP TABLE facts; CREATE TABLE facts (other)")
        self.assert_parses(2)
        self.assert_parses(0)

    def test_rows_that_changed_places(self):
        with closing(sqlite3.connect(self.file)) as database, database:
            rows = database.execute("SELECT id, slot FROM facts").fetchall()
            for (row, _), (_, slot) in zip(rows, reversed(rows)):
                database.execute("UPDATE facts SET slot = ? WHERE id = ?", (slot, row))
        self.assert_parses(2)

    def test_random_damage(self):
        whole = self.file.read_bytes()
        used = [at for at, byte in enumerate(whole) if byte]
        chance = random.Random(1)
        for _ in range(12):
            damaged = bytearray(whole)
            damaged[chance.choice(used)] ^= 1 << chance.randrange(8)
            self.file.write_bytes(damaged)
            self.assert_same_result()
        self.file.write_bytes(whole[:len(whole) // 2])
        self.assert_same_result()

    def test_no_place_for_it(self):
        shutil.rmtree(self.file.parent)
        self.write(".esaudit", "a file where the folder would be")
        self.assert_parses(2)

    def test_a_read_only_cache_still_serves(self):
        # Permissions do not bind root. SQLite only reads a file that asks for a newer writer, whoever runs it.
        with self.file.open("r+b") as file:
            file.seek(18)
            file.write(b"\x09")
        self.file.chmod(0o444)
        self.write("src/b.cpp", "int b() { return 1; }")
        self.assert_parses(1)
        self.assert_parses(1)

    def test_runs_at_once(self):
        shutil.rmtree(self.file.parent)
        for process in [self.start("cached") for _ in range(3)]:
            self.assertEqual(facts(self.result_of(process)), facts(self.first))


if __name__ == "__main__":
    unittest.main()
