"""`extract --shard` and `--facts`."""
import shlex
import shutil
import subprocess
import unittest

from audited import ESAUDIT, FILES, THROWING, Audited, outcome

BOTH = ("--facts", "1.facts", "--facts", "2.facts")


class Shards(Audited):
    def extract(self, *arguments):
        for number in "12":
            self.esaudit("extract", "--shard", f"{number}/2", "-o", f"{number}.facts", *arguments)

    @unittest.skipUnless(shutil.which("parallel"), "GNU parallel is not installed; see scripts/setup --test")
    def test_through_gnu_parallel(self):
        self.write("second/lib/check.hpp", THROWING)
        shutil.rmtree(self.cache.parent)
        job = f"{shlex.quote(ESAUDIT)} extract -j1 --shard {{}}/4 -o facts/{{}}.facts"
        subprocess.run(["parallel", "--halt", "now,fail=1", job, ":::", *"1234"], cwd=self.root, check=True,
                       stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, timeout=120)
        facts = ["--no-cache", *(f"--facts=facts/{number}.facts" for number in "3142")]
        self.assertFalse(self.parses("check", *facts, status=1))
        for command, status in [(("check",), 1), (("check", "--format=sarif"), 1), (("scan", "--format=json"), 0)]:
            self.assertEqual(outcome(self.esaudit(*command, *facts, status=status)),
                             outcome(self.esaudit(*command, "--no-cache", status=status)))

    def test_a_file_is_the_same_cold_or_warm_and_for_any_jobs(self):
        self.extract()
        warm = (self.root / "1.facts").read_bytes()
        self.extract("--no-cache", "-j3")
        self.assertEqual((self.root / "1.facts").read_bytes(), warm)

    def test_in_another_checkout(self):
        self.extract()
        self.root = shutil.move(self.root, self.outside / "other")
        self.lay_out()
        self.assertFalse(self.parses("check", "--no-cache", *BOTH))

    def test_a_set_that_is_not_whole(self):
        self.extract()
        self.esaudit("extract", "--shard=2/3", "-o", "third.facts")
        self.esaudit("check", *BOTH)
        self.assertIn("shard 2/2 is missing", self.refusal("check", *BOTH[:2]))
        self.assertIn("shard 1/2 is given twice", self.refusal("check", *BOTH, *BOTH[:2]))
        self.assertIn("one of 3 shards", self.refusal("check", *BOTH[:2], "--facts=third.facts"))
        (self.root / "2.facts").unlink()
        self.assertIn("cannot read 2.facts", self.refusal("check", *BOTH))

    def test_outdated(self):
        self.extract()
        self.write("first/lib/check.hpp", THROWING)
        self.assertIn("1.facts is out of date: src/a.cpp", self.refusal("check", *BOTH))
        shutil.rmtree(self.root / "first")
        self.write_keeping_size_and_time("second/lib/check.hpp", THROWING)
        self.assertIn("1.facts is out of date: src/a.cpp", self.refusal("check", *BOTH))
        self.lay_out("-DOTHER")
        self.assertIn("their flags differ", self.refusal("check", *BOTH))
        self.lay_out()
        self.assertIn("another esaudit, libclang", self.esaudit("check", *BOTH, status=2, ESAUDIT_LIBCLANG="x").stderr)

    def test_damaged(self):
        self.extract()
        file = self.root / "2.facts"
        whole = file.read_bytes()
        for damaged in [whole[:20], whole[:-1], whole[:90] + bytes([whole[90] ^ 1]) + whole[91:]]:
            file.write_bytes(damaged)
            self.assertIn("2.facts is damaged", self.refusal("check", *BOTH))
        file.write_bytes(b"")
        self.assertIn("not a file that `esaudit extract` wrote", self.refusal("check", *BOTH))

    def test_a_file_that_does_not_compile(self):
        self.write("src/c.cpp", FILES["src/c.cpp"] + "int broken = nowhere;")
        self.assertIn("nowhere", self.refusal("extract", "--shard=1/2", "-o", "1.facts"))
        self.assertFalse((self.root / "1.facts").exists())
        self.write(".esaudit.yaml", "tolerate_errors: src/c.cpp")
        self.extract()
        self.assertEqual(outcome(self.esaudit("scan", "--no-cache", *BOTH)), outcome(self.esaudit("scan")))
        self.write(".esaudit.yaml", "")
        self.assertIn("nowhere", self.refusal("check", *BOTH))

    def test_usage(self):
        for shard in ["0/2", "3/2", "1", "1/", "1/2x", "1/99999999999"]:
            self.assertIn("--shard takes K/N", self.refusal("extract", "--shard", shard, "-o", "x"))
        self.assertIn("-o FILE", self.refusal("extract"))
        self.assertIn("neither --facts nor a path", self.refusal("extract", "src", "-o", "x"))
        self.assertIn("is an option of `extract`", self.refusal("check", "--shard=1/2"))


if __name__ == "__main__":
    unittest.main()
