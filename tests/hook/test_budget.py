"""The hook while a unit is slow. Its header is a pipe, so the parse lasts until the test ends it."""
import fcntl
import json
import os
import subprocess
import unittest

from project import BASELINE, ESAUDIT
from hooked import RepositoryTest

HEADER = "build/slow.h"
LOCK = ".esaudit/background.lock"


class SlowUnitTest(RepositoryTest):
    def setUp(self):
        super().setUp()
        os.mkfifo(self.root / HEADER)
        self.pipe = open(self.root / HEADER, "r+b", buffering=0)
        self.addCleanup(self.finish_parse)
        self.append("src/price.cpp", f'#include "../{HEADER}"\n')

    def release_header(self):
        if not self.pipe.closed:
            self.write("build/quick.h", "")
            os.replace(self.root / "build/quick.h", self.root / HEADER)
            self.pipe.close()

    def wait_for_job(self):
        if (self.root / LOCK).exists():
            with open(self.root / LOCK, "w") as lock:
                fcntl.lockf(lock, fcntl.LOCK_EX)

    def finish_parse(self):
        self.release_header()
        self.wait_for_job()

    def assert_all_is_cached(self):
        run = subprocess.run([ESAUDIT, "scan", "--staged"], cwd=self.root, capture_output=True, text=True,
                             env={**os.environ, "ESAUDIT_STATISTICS": "1"})
        self.assertIn("units: 0 parsed, 2 cached", run.stderr)

    def start_hook(self, *options):
        self.git("add", "-A")
        hook = subprocess.Popen([ESAUDIT, "hook", "run", *options], cwd=self.root, text=True, stdout=subprocess.PIPE,
                                stderr=subprocess.PIPE)
        self.addCleanup(hook.communicate)
        self.addCleanup(self.release_header)
        self.assertIn("still auditing", hook.stderr.readline())
        return hook

    def test_without_a_budget_the_wait_is_explained_and_the_verdict_given(self):
        self.weaken_sell()
        hook = self.start_hook()
        self.release_header()
        self.assertIn("[weakened]", hook.stdout.read())
        self.assertEqual(hook.wait(), 1)

    def test_the_work_goes_on_and_the_next_commit_catches_what_slipped_through(self):
        self.install("--budget", "1")
        self.weaken_sell()
        output = self.git("commit", "-a", "-m", "Through a temporary index")
        self.assertIn("Left to CI:\n  src/cart.cpp\n  src/price.cpp\nThe parsing goes on in the background", output)
        self.write("src/price.cpp", "an edit that is not staged")
        self.finish_parse()
        self.assert_all_is_cached()
        self.install("--budget", "600")
        self.assertIn("[weakened]", self.git("commit", "--allow-empty", "-m", "Next", status=1))

    def test_the_job_records_nothing_and_the_next_commit_does(self):
        self.install("--update", "--budget", "1")
        self.edit_price()
        self.assertIn("no rows are recorded", self.commit_all())
        watched = [self.root / ".git/index", self.root / BASELINE]
        before = [path.read_bytes() for path in watched]
        self.finish_parse()
        self.assertEqual([path.read_bytes() for path in watched], before)
        self.install("--update", "--budget", "600")
        self.assertIn("1 changed", self.git("commit", "--allow-empty", "-m", "Next"))
        self.assertEqual(self.git("status", "--porcelain"), "")
        self.esaudit("check")

    def test_one_job_serves_two_commits(self):
        self.install("--budget", "1")
        self.commit_all()
        self.append("src/cart.cpp", f'#include "../{HEADER}"\n')
        self.assertIn("An earlier commit's parsing still goes on", self.commit_all())
        self.finish_parse()
        self.assert_all_is_cached()

    def test_the_job_ends_with_its_lock_file(self):
        self.install("--budget", "1")
        self.commit_all()
        with open(self.root / LOCK, "w") as lock:
            (self.root / LOCK).unlink()
            fcntl.lockf(lock, fcntl.LOCK_EX)

    def test_there_is_no_job_without_a_cache(self):
        self.git("add", "-A")
        self.assertIn("cannot go on", self.esaudit("hook", "run", "--budget", "1", "--no-cache").stderr)
        self.assertFalse((self.root / LOCK).exists())


class InTimeTest(RepositoryTest):
    def test_a_budget_that_is_met_changes_no_output(self):
        for change, status in ((lambda: None, 0), (self.weaken_sell, 1), (lambda: self.append("src/shop.h", "?"), 2)):
            change()
            self.git("add", "-A")
            plain, timed = (self.esaudit("hook", "run", "--format", "json", *budget, status=status)
                            for budget in ([], ["--budget", "600"]))
            self.assertEqual(json.loads(timed.stdout), json.loads(plain.stdout))
            self.assertEqual(timed.stderr.count("error"), plain.stderr.count("error"))


if __name__ == "__main__":
    unittest.main()
