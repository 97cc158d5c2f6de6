"""What a second run is spared, and that it still sees every change."""
import os
import random
import shutil
import subprocess
import time
import unittest
from pathlib import Path

from audited import BASELINE, ESAUDIT, FILES, SAFE, THROWING, Audited, outcome


class NothingIsParsed(Audited):
    def patched(self, old, new):
        """A copy of esaudit with other text in a built-in pack."""
        whole = Path(ESAUDIT).read_bytes()
        self.assertEqual((whole.count(old), len(old)), (1, len(new)))
        copy = self.outside / "patched"
        copy.write_bytes(whole.replace(old, new))
        copy.chmod(0o755)
        return copy

    def test_after_an_edit_to_the_rules(self):
        self.write(".esaudit.yaml", "packs: [fonline]\nfunctions: [{match: c, effect: basic}]")
        self.assertFalse(self.parses("scan"))

    def test_after_an_edit_to_a_built_in_pack_without_models(self):
        pack = (Path(__file__).parents[2] / "rules/fonline.yaml").read_bytes()
        self.write(".esaudit.yaml", "packs: [fonline]")
        self.assertFalse(self.parses("scan", program=self.patched(pack, b"world: open".ljust(len(pack)))))

    def test_but_after_a_new_model(self):
        pack = (Path(__file__).parents[2] / "rules/fonline.yaml").read_bytes()
        self.write(".esaudit.yaml", "packs: [fonline]")
        edited = b"models: [{match: other, does: ''}]".ljust(len(pack))
        self.assertTrue(self.parses("scan", program=self.patched(pack, edited)))

    def test_in_a_fresh_clone_with_the_cache_copied_in(self):
        expected = outcome(self.esaudit("check"))
        original = self.root
        self.root = shutil.copytree(original, self.outside / "ci/clone", copy_function=shutil.copyfile)
        shutil.rmtree(original)
        self.lay_out()
        self.assertFalse(self.parses("check"))
        self.assertEqual(outcome(self.esaudit("check")), expected)


class Remembered(Audited):
    def assert_remembered(self, *arguments, status=0):
        """Without the facts, only a remembered run can do without libclang."""
        shutil.rmtree(self.cache.parent)
        expected = outcome(self.esaudit("check", *arguments, status=status))
        self.assertTrue(self.sql("DELETE FROM facts WHERE CAST(bytes AS TEXT) LIKE 'esfacts%' RETURNING id"))
        self.assertFalse(self.parses("check", *arguments, status=status))
        self.assertEqual(outcome(self.esaudit("check", *arguments, status=status)), expected)
        return expected

    def assert_seen(self, edit, status, *arguments):
        before = outcome(self.esaudit("check", *arguments, status=None))
        edit()
        after = outcome(self.esaudit("check", *arguments, status=status))
        self.assertNotEqual(after, before)
        self.assertEqual(after, outcome(self.esaudit("check", "--no-cache", *arguments, status=status)))

    def test_a_pass_and_a_failure_in_each_kind_of_output(self):
        self.assertIn("Check passed", self.assert_remembered()[1])
        self.write("second/lib/check.hpp", THROWING)
        for arguments in [(), ("--format=json",), ("--format=sarif",)]:
            self.assertIn("src/a.cpp", self.assert_remembered(*arguments, status=1)[1])
        self.assertIn("\033[", self.esaudit("check", "--color", status=1).stdout)

    def test_what_went_to_stderr(self):
        self.write(".esaudit.yaml", "tolerate_errors: src/c.cpp")
        self.write("src/c.cpp", FILES["src/c.cpp"] + "int broken = nowhere;")
        self.assertIn("nowhere", self.assert_remembered(status=None)[2])

    def test_changes_to_files_that_are_old_enough_to_be_known_by_their_status(self):
        (self.root / "first/lib").mkdir(parents=True)
        time.sleep(3.1)
        self.assert_seen(lambda: self.write("first/lib/check.hpp", THROWING), 1)
        (self.root / "first/lib/check.hpp").unlink()
        self.assert_seen(lambda: self.write_keeping_size_and_time("second/lib/check.hpp", THROWING), 1)

    def test_an_edit_at_once_that_keeps_size_and_time(self):
        self.assert_seen(lambda: self.write_keeping_size_and_time("second/lib/check.hpp", THROWING), 1)

    def test_a_new_header_in_a_folder_that_is_asked_for_many(self):
        probes = "".join(f"#if __has_include(<absent{n}.hpp>)\n#endif\n" for n in range(40))
        self.write("first/other.hpp", "")
        self.write("src/c.cpp", probes + "#if __has_include(<late.hpp>)\nvoid late() {}\n#endif\n" + FILES["src/c.cpp"])
        self.assertIn("Check passed", self.assert_remembered()[1])
        self.assert_seen(lambda: self.write("first/late.hpp", ""), 1)

    def test_a_link_that_leads_elsewhere(self):
        link = self.root / "first"
        self.write("v1/lib/check.hpp", SAFE)
        self.write("v2/lib/check.hpp", THROWING)
        link.symlink_to("v1")
        self.assert_seen(lambda: (link.unlink(), link.symlink_to("v2")), 1)

    def test_the_baseline(self):
        rows = (self.root / BASELINE).read_text(encoding="utf-8").splitlines(keepends=True)
        self.assert_seen(lambda: self.write(BASELINE, "".join(rows[:-1])), 1)
        self.assert_seen((self.root / BASELINE).unlink, 2)

    def test_a_new_file_in_a_folder_of_baselines(self):
        self.write(".esaudit.yaml", "baseline: rows/")
        self.esaudit("init")
        self.assert_seen(lambda: self.write("rows/src/new.cpp.tsv", "damaged"), 2)

    def test_a_pack(self):
        self.write(".esaudit.yaml", "packs: [mine.yaml]")
        self.write("mine.yaml", "")
        self.assert_seen(lambda: self.write("mine.yaml", "exclude: src/c.cpp"), None)

    def test_the_database(self):
        self.assert_seen(lambda: self.lay_out("-Dc=renamed"), None)

    def test_a_new_source_in_a_named_folder(self):
        self.assert_seen(lambda: self.write("src/d.cpp", "void d() { throw 1; }"), 1, "src", "--", "-Isecond")

    def test_the_search_path_in_the_environment(self):
        self.write("src/c.cpp", FILES["src/c.cpp"] + "#include <extra.hpp>")
        self.write("extra/extra.hpp", "")
        self.esaudit("check", CPATH="extra")
        self.esaudit("check", status=2)


class SharedHeaders(Audited):
    def test_staged_files_stand_in_for_those_on_the_disk(self):
        body = "int sold%d;\nvoid sell%d(int n) { sold%d = n; CHECK(n); }\n"
        for number in range(2):
            self.write(f"src/{number}.cpp", '#include "own.hpp"\n' + body % (3 * (number,)))
        self.write("src/own.hpp", "#pragma once\n#include <lib/check.hpp>\n")
        self.write("second/lib/check.hpp", "#pragma once\n" + THROWING)
        self.database(*(self.entry(f"src/{number}.cpp", "-Isecond") for number in range(2)))
        expected = self.esaudit("scan", "--no-cache", ESAUDIT_SHARE_HEADERS="0").stdout
        self.assertIn("2 Basic", expected)
        outside_git = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
        for words in [["init", "-q"], ["add", "."]]:
            subprocess.run(["git", *words], cwd=self.root, env=outside_git, check=True)

        self.write("second/lib/check.hpp", "#pragma once\n" + SAFE)
        self.write("src/0.cpp", "#include <vector>")
        (self.root / "src/own.hpp").unlink()
        run = self.esaudit("scan", "--staged", ESAUDIT_STATISTICS="1")
        self.assertEqual(run.stdout, expected)
        self.assertNotIn("shared by", run.stderr)  # libclang's indexer would free the staged text too early

        subprocess.run(["git", "checkout", "-q", "."], cwd=self.root, env=outside_git, check=True)
        self.write("untracked.hpp", "")
        run = self.esaudit("scan", "--staged", "--no-cache", ESAUDIT_STATISTICS="1")
        self.assertEqual(run.stdout, expected)
        self.assertIn("shared by 2 units", run.stderr)


class Limit(Audited):
    def test_unused_rows_go_and_the_project_stays(self):
        for _ in range(30):
            self.sql("INSERT INTO facts (slot, tool, seal, bytes) VALUES (random(), 0, 0, zeroblob(100000))")
        self.esaudit("scan")
        self.assertGreater(self.cache.stat().st_size, 3000000)
        self.write(".esaudit.yaml", "cache_limit: 1")
        self.esaudit("scan")
        self.assertLessEqual(self.cache.stat().st_size, 1 << 20)
        self.assertFalse(self.parses("scan"))

    def test_a_project_that_is_larger_than_the_limit(self):
        self.write("src/c.cpp", "".join(f"int c{n}_{'x' * 3000}() {{ return 0; }}\n" for n in range(400)))
        expected = outcome(self.esaudit("scan"))
        self.assertGreater(self.cache.stat().st_size, 1 << 20)
        self.write(".esaudit.yaml", "cache_limit: 1")
        self.assertEqual(outcome(self.esaudit("scan")), expected)
        self.assertLessEqual(self.cache.stat().st_size, 1 << 20)

    def test_a_bad_limit(self):
        for limit in ["0", "2G", "-1"]:
            self.write(".esaudit.yaml", f"cache_limit: {limit}")
            self.assertIn("whole number of MiB", self.refusal("scan"))


class RandomEdits(Audited):
    """ESAUDIT_SEED picks another sequence."""

    def lay_out(self):
        self.flags = getattr(self, "flags", [])
        self.units = getattr(self, "units", {"src/a.cpp", "src/b.cpp", "src/c.cpp", "src/d.cpp"})
        if not (self.root / "src").exists():
            super().lay_out()
            self.write("second/lib/size.hpp", "inline int size() { return 1; }")
            self.write("second/lib/common.hpp", "#pragma once\n#include <lib/size.hpp>\n")
            for name in "cd":
                self.write(f"src/{name}.cpp", f"#include <lib/common.hpp>\nint {name}() {{\n"
                           "#if LOUD\nthrow 1;\n#endif\nreturn size(); }")
        self.database(*(self.entry(unit, "-Ifirst", "-Isecond", *self.flags) for unit in sorted(self.units)))

    def edit_a_header(self):
        (self.root / "first/lib/size.hpp").unlink(missing_ok=True)
        body = self.chance.choice(["return 2;", "throw 2;", "return *new int;"])
        self.write("second/lib/size.hpp", f"inline int size() {{ {body} }}")

    def edit_a_macro(self):
        self.write("second/lib/check.hpp", self.chance.choice([SAFE, THROWING]))

    def shadow_a_shared_header(self):
        self.write("first/lib/size.hpp", f"inline int size() {{ {self.chance.choice(['return 3;', 'throw 3;'])} }}")

    def edit_a_flag(self):
        self.flags = [] if self.flags else ["-DLOUD"]
        self.lay_out()

    def shadow_a_header(self):
        self.write(self.chance.choice(["first", "src"]) + "/lib/check.hpp", self.chance.choice([SAFE, THROWING]))

    def delete_a_header(self):
        headers = sorted(self.root.glob("*/lib/check.hpp"))
        if headers:
            self.chance.choice(headers).unlink()

    def delete_or_restore_a_source(self):
        self.units ^= {"src/b.cpp"}
        self.write("src/b.cpp", FILES["src/b.cpp"])
        if "src/b.cpp" not in self.units:
            (self.root / "src/b.cpp").unlink()
        self.lay_out()

    def edit_keeping_size_and_time(self):
        for header in sorted(self.root.glob("*/lib/check.hpp")):
            self.write_keeping_size_and_time(header, THROWING if header.read_text() == SAFE else SAFE)

    def sharded(self, *arguments):
        count = self.chance.randint(1, 4)
        for number in range(1, count + 1):
            if self.esaudit("extract", f"--shard={number}/{count}", "-o", f"{number}.facts", status=None).returncode:
                return None
        facts = [f"--facts={number}.facts" for number in self.chance.sample(range(1, count + 1), count)]
        return outcome(self.esaudit(*arguments, "--no-cache", *facts, status=None))

    def test_each_result_is_that_of_a_cold_run(self):
        self.chance = random.Random(int(os.environ.get("ESAUDIT_SEED", "1")))
        edits = 3 * [self.edit_a_header, self.edit_a_macro, self.edit_a_flag, self.shadow_a_header,
                     self.delete_a_header, self.delete_or_restore_a_source, self.edit_keeping_size_and_time,
                     self.shadow_a_shared_header]
        self.chance.shuffle(edits)
        results = set()
        for step, edit in enumerate(edits):
            edit()
            with self.subTest(step=step, edit=edit.__name__):
                for command in [("check", "--format=json"), ("scan",)]:
                    cold = outcome(self.esaudit(*command, "--no-cache", f"-j{self.chance.randint(1, 4)}", status=None,
                                                ESAUDIT_SHARE_HEADERS="0"))
                    for _ in range(2):
                        self.assertEqual(outcome(self.esaudit(*command, status=None)), cold)
                    results.add(cold)
                self.assertEqual(self.sharded(*command), None if cold[0] == 2 else cold)
                self.assertEqual(self.show("uncached")["shared"], 2)
        self.assertGreater(len(results), 8)


if __name__ == "__main__":
    unittest.main()
