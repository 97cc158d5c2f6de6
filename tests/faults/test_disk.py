"""A kill at each change of the disk, a disk that fills up at each, a read-only checkout and a damaged cache."""
import os
import shutil
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

from faulty import REVIEW, FaultTest
from project import ESAUDIT, SOURCES

NOBODY = 65534
CART, RUSH = SOURCES["src/cart.cpp"].split("void rush")
PRICE, PRICE_BODY = SOURCES["src/price.cpp"].split("int price")


class OneFile(FaultTest):
    def setUp(self):
        super().setUp()
        self.esaudit("init")
        self.esaudit(*REVIEW)
        self.esaudit("review", "price", "--by", "Ada")
        self.reviewed = self.reviews()

    def swap_functions(self):
        """Whichever file is written first, a review is on its way to the other."""
        self.write("src/cart.cpp", CART + "int price" + PRICE_BODY)
        self.write("src/price.cpp", PRICE + "void rush" + RUSH)

    def assert_survives(self, what, *arguments):
        before = self.files()
        self.esaudit(*arguments)
        after = self.files()
        self.assertNotEqual(before, after)
        for status, errors in self.at_each_call(what, lambda: self.restore(before), *arguments):
            self.assertLessEqual(self.reviewed, self.reviews())
            left = {name: text for name, text in self.files().items() if name.endswith(".tsv")}
            if what == "kill":
                self.assertEqual(status, -signal.SIGKILL)
            elif status == 0:
                self.assertEqual(self.files(), after)
            else:
                self.assertEqual(status, 2)
                self.assertIn("No space left on device", errors)
                self.assertEqual(self.files(), left if "only in part" in errors else before)
            if self.baseline.endswith(".tsv"):
                self.assertIn(left, [before, after])
            self.esaudit(*arguments)
            self.assertEqual(self.files(), after)

    def test_an_update_is_killed(self):
        self.swap_functions()
        self.assert_survives("kill", "update")

    def test_an_update_fills_the_disk(self):
        self.swap_functions()
        self.assert_survives("full", "update")

    def test_a_review_is_killed(self):
        self.assert_survives("kill", "review", "price", "--level", "Strong", "--reason", "harsh", "--by", "Ada")

    def test_a_review_fills_the_disk(self):
        self.assert_survives("full", "review", "sell", "--by", "Ada")

    def test_a_source_that_is_renamed(self):
        (self.root / "src/cart.cpp").rename(self.root / "src/trolley.cpp")
        self.write_database()
        self.assert_survives("kill", "update")

    def test_the_first_baseline(self):
        self.restore({})
        self.esaudit("init")
        whole = self.files()
        for _ in self.at_each_call("kill", lambda: self.restore({}), "init"):
            self.esaudit("update" if any(name.endswith(".tsv") for name in self.files()) else "init")
            self.assertEqual(self.files(), whole)

    def unprivileged(self, *arguments, status):
        """Permissions do not bind root, and another user may not reach the build folder."""
        with tempfile.TemporaryDirectory() as folder:
            Path(folder).chmod(0o755)
            user = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}
            run = subprocess.run([shutil.copy(ESAUDIT, folder), *arguments], cwd=self.root, capture_output=True,
                                 text=True, **user)
        self.assertEqual(run.returncode, status, run.stdout + run.stderr)
        return run.stderr

    def chmod(self, mode):
        subprocess.run(["chmod", "-R", mode, self.root], check=True)

    def test_a_read_only_checkout(self):
        before = self.files()
        self.esaudit("check")
        self.chmod("a=rX")
        self.unprivileged("check", status=0)
        self.unprivileged("update", status=0)
        self.assertIn("Permission denied", self.unprivileged("review", "sell", "--by", "Ada", status=2))
        self.chmod("u+w")
        self.weaken_sell()
        self.chmod("a=rX")
        self.unprivileged("check", status=1)
        self.assertIn("Permission denied", self.unprivileged("update", "--allow-weaker", "--reason", "x", status=2))
        self.chmod("u+w")
        shutil.rmtree(self.root / ".esaudit")
        self.chmod("a=rX")
        self.unprivileged("check", status=1)
        self.assertEqual(self.files(), before)


class Folder(OneFile):
    baseline = "baselines/rows/"

    def test_a_part_that_cannot_be_read_is_not_taken_for_absent(self):
        self.chmod("a=rwX")
        (self.root / "baselines/rows/src").chmod(0o444)
        self.assertIn("Permission denied", self.unprivileged("check", status=2))


class Cache(FaultTest):
    def setUp(self):
        super().setUp()
        self.esaudit("init")
        self.esaudit("check")
        self.before = self.files()
        self.cache = self.root / ".esaudit/cache.sqlite"
        self.passing = self.cache.read_bytes()
        self.weaken_price()

    def put_back(self, content=None):
        Path(f"{self.cache}-journal").unlink(missing_ok=True)
        self.cache.write_bytes(content or self.passing)

    def assert_still_fails(self):
        self.assertIn(("weakened", "total"), self.news("check", status=1))
        self.esaudit("check", status=1)

    def test_a_kill_while_it_is_written(self):
        for _ in self.at_each_call("kill", self.put_back, "check", step=7):
            self.assert_still_fails()

    def test_a_full_disk_changes_no_verdict(self):
        for status, errors in self.at_each_call("full", self.put_back, "check", step=7):
            self.assertEqual(status, 1, errors)
            self.assert_still_fails()

    def test_damage_to_a_remembered_failure(self):
        output = self.esaudit("check", status=1).stdout
        whole = self.cache.read_bytes()
        verdict = whole.index(output[:40].encode()) - 24  # the status, before two sizes and the output
        self.assertEqual(whole[verdict], 1)
        for damaged in [whole[:verdict] + b"\0" + whole[verdict + 1:], whole[:len(whole) // 2], whole[::-1]]:
            self.put_back(damaged)
            self.esaudit("check", status=1)
            self.esaudit("update", status=1)
            self.assertEqual(self.files(), self.before)


class Outputs(FaultTest):
    def test_a_pipe_is_not_replaced_by_a_file(self):
        os.mkfifo(self.root / "pipe")
        self.assertIn("not a regular file", self.refusal("extract", "-o", "pipe"))
        self.assertTrue((self.root / "pipe").is_fifo())

    def test_a_merge_leaves_our_side_whole(self):
        self.esaudit("init")
        base = self.read(self.baseline)
        self.write("base", base)
        self.esaudit(*REVIEW)
        for what in ["kill", "full"]:
            for status, _ in self.at_each_call(what, lambda: self.write("ours", base), "merge", "base", "ours",
                                               self.baseline):
                self.assertIn(self.read("ours"), [self.read(self.baseline)] + [base] * (status != 0))


if __name__ == "__main__":
    unittest.main()
