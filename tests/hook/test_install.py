"""The installed hook, under real commits."""
import os
import shutil
import unittest

from project import BASELINE
from hooked import RepositoryTest

HOOK = ".git/hooks/pre-commit"


class InstallTest(RepositoryTest):
    def write_hook(self, name, text):
        self.write(name, text)
        (self.root / name).chmod(0o755)

    def test_a_commit_is_refused_until_the_advice_is_followed(self):
        self.install()
        self.weaken_sell()
        output = self.commit_all(status=1)
        self.assertIn("[weakened]", output)
        self.follow_advice(output, "update")
        self.git("commit", "-m", "The advice has staged the baseline")

    def test_an_existing_hook_runs_under_its_name_and_comes_back(self):
        earlier = '#!/bin/sh\necho "ran as $(basename "$0")"\ntest ! -e veto\n'
        self.write_hook(HOOK, earlier)
        self.write(".git/info/attributes", "*.png binary\n")
        settings = self.read(".git/config")
        self.install()
        self.install()
        self.write("veto", "")
        self.assertEqual(self.commit_all(status=1), "ran as pre-commit\n")
        self.git("mv", "veto", "notes")
        self.assertIn("Check passed", self.commit_all())
        self.write(".esaudit.yaml", "broken: [")
        self.esaudit("hook", "uninstall")
        self.assertEqual(self.read(HOOK), earlier)
        self.assertEqual(self.read(".git/config"), settings)
        self.assertEqual(self.read(".git/info/attributes"), "*.png binary\n")
        self.esaudit("hook", "uninstall")
        self.assertEqual(self.read(HOOK), earlier)

    def test_a_linked_hook_keeps_its_target(self):
        self.write_hook("lint", "#!/usr/bin/env python3\nprint('linted')\n")
        (self.root / HOOK).symlink_to("../../lint")
        self.install()
        self.assertIn("linted", self.commit_all())
        self.esaudit("hook", "uninstall")
        self.assertEqual(os.readlink(self.root / HOOK), "../../lint")

    def test_hooks_path(self):
        self.git("config", "core.hooksPath", "tools/hooks")
        self.install(folder="src")
        self.assertFalse((self.root / HOOK).exists())
        self.weaken_sell()
        self.assertIn("[weakened]", self.commit_all(status=1))
        self.esaudit("hook", "uninstall")
        self.commit_all()

    def test_a_linked_work_tree_with_the_project_in_a_folder(self):
        top = self.root
        (top / "shop").mkdir()
        self.git("mv", "src", "baselines", ".esaudit.yaml", "shop")
        self.commit_all()
        self.git("worktree", "add", "build/other")
        self.root = top / "build/other/shop"
        self.write_database()
        self.install("--update")
        self.assertTrue((top / HOOK).exists())
        self.edit_price()
        self.assertIn("1 changed", self.commit_all())
        self.assertEqual(self.git("status", "--porcelain"), "")
        self.weaken_sell()
        self.assertIn("[weakened]", self.commit_all(status=1))

    def test_a_branch_without_esaudit_is_not_gated(self):
        self.install()
        self.git("rm", "-r", ".esaudit.yaml", "baselines")
        self.assertNotIn("Check", self.commit_all())

    def test_update_records_an_edit_however_it_is_committed(self):
        self.install("--update")
        for step, how in enumerate([["-a"], ["src/price.cpp"], ["-a", "--amend"]], 2):
            self.edit("src/price.cpp", f"item * {step}", f"item * {step + 1}")
            self.git("commit", "-m", "Edit", *how)
            self.assertEqual(self.git("status", "--porcelain"), "")
            self.esaudit("check")

    def test_update_refuses_a_weakening(self):
        self.install("--update")
        self.weaken_price()
        self.assertIn("[weakened]", self.commit_all(status=1))
        self.assertEqual(self.git("status", "--porcelain"), "M  src/price.cpp\n")

    def test_update_neither_stages_nor_loses_an_unstaged_review(self):
        self.install("--update")
        self.set_cells("rush(int)", status="reviewed", reviewer="Grace")
        self.edit_price()
        self.git("add", "src")
        self.git("commit", "-m", "Edit")
        self.assertNotIn("Grace", self.git("show", f"HEAD:{BASELINE}"))
        self.assertEqual(self.rows()["rush(int)"]["reviewer"], "Grace")
        self.esaudit("check")
        self.esaudit("check", "--staged")

    def test_the_script_gets_the_options(self):
        self.install("-j1", "--no-cache", "--color", "--variant=debug", "--budget", "0")
        self.assertIn(" hook run -j 1 --no-cache --color always --budget 0 --variant debug\n", self.read(HOOK))
        shutil.rmtree(self.root / ".esaudit")
        self.assertIn("\033[", self.git("commit", "--allow-empty", "-m", "Empty"))
        self.assertFalse((self.root / ".esaudit").exists())

    def test_strict_refuses_a_new_warning(self):
        self.write("src/cart.cpp", self.read("src/cart.cpp").partition("void rush")[0])
        self.install("--strict")
        self.assertIn("[stale]", self.commit_all(status=1))
        self.install()
        self.commit_all()

    def test_options_that_a_hook_cannot_honour_are_refused(self):
        for options, reason in ((["--facts", "all.facts"], "one state of the sources"),
                                (["--no-cache", "--budget", "5"], "nothing for the next one"),
                                (["--strict", "--update"], "records them"),
                                (["--since", "main"], "an option of `check`")):
            self.assertIn(reason, self.refusal("hook", "install", *options))
        self.assertFalse((self.root / HOOK).exists())

    def test_bad_usage(self):
        self.assertIn("install, uninstall", self.refusal("hook"))
        self.assertIn("seconds", self.refusal("hook", "install", "--budget", "soon"))
        self.git("rm", ".esaudit.yaml")
        self.assertIn("esaudit init", self.refusal("hook", "install"))


if __name__ == "__main__":
    unittest.main()
