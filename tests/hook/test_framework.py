"""Our .pre-commit-hooks.yaml under the pre-commit framework."""
import json
import os
import shutil
import subprocess
import unittest
from pathlib import Path

from project import ESAUDIT, LEAK, SOURCES
from hooked import RepositoryTest

MANIFEST = Path(__file__).resolve().parents[2] / ".pre-commit-hooks.yaml"


@unittest.skipUnless(shutil.which("pre-commit"), "pre-commit is not installed; scripts/setup --test installs it")
class FrameworkTest(RepositoryTest):
    def setUp(self):
        super().setUp()
        os.environ["PRE_COMMIT_HOME"] = str(self.root / "build/pre-commit")
        os.environ["PATH"] = os.path.dirname(ESAUDIT) + os.pathsep + os.environ["PATH"]
        self.write("build/hooks/.pre-commit-hooks.yaml", MANIFEST.read_text())
        self.git("init", folder="build/hooks")
        self.git("add", "-A", folder="build/hooks")
        self.git("-c", "user.name=Ada", "-c", "user.email=ada@example.org", "commit", "-mHooks", folder="build/hooks")
        source = {
            "repo": str(self.root / "build/hooks"),
            "rev": self.git("rev-parse", "HEAD", folder="build/hooks").strip(),
            "hooks": [{"id": "esaudit", "args": ["--budget", "600"]}],
        }
        self.write(".pre-commit-config.yaml", json.dumps({"repos": [source]}))

    def install_framework(self, *options):
        self.framework("install", *options)

    def framework(self, *arguments, status=0):
        run = subprocess.run(["pre-commit", *arguments], cwd=self.root, capture_output=True, text=True)
        self.assertEqual(run.returncode, status, run.stdout + run.stderr)
        return run.stdout

    def test_one_commit_is_one_audit(self):
        self.install_framework("-t", "pre-commit", "-t", "commit-msg", "-t", "post-commit")
        self.assertEqual(self.commit_all().count("Check passed"), 1)

    def test_all_files_is_the_work_tree_and_a_plain_run_the_index(self):
        self.commit_all()
        self.write("src/untracked.cpp", LEAK)
        self.write_database()
        self.framework("run")
        (self.root / "src/untracked.cpp").unlink()
        self.write_database()
        self.weaken_sell()
        self.framework("run")
        self.assertIn("[weakened]", self.framework("run", "--all-files", status=1))
        self.git("add", "src")
        self.write("src/cart.cpp", SOURCES["src/cart.cpp"])
        self.assertIn("[weakened]", self.framework("run", status=1))
        self.framework("run", "--all-files")

    def test_it_gates_commits(self):
        self.install_framework()
        self.assertRegex(self.commit_all(), r"esaudit\.+Passed")
        self.weaken_sell()
        output = self.commit_all(status=1)
        self.assertRegex(output, r"esaudit\.+Failed")
        self.assertIn("[weakened]", output)

    def test_uninstall_finds_a_hook_that_the_framework_has_moved(self):
        self.install()
        self.install_framework()
        self.assertEqual(self.commit_all().count("Check passed"), 2)
        self.esaudit("hook", "uninstall")
        self.assertEqual(self.git("commit", "--allow-empty", "-mEmpty").count("Check passed"), 1)


if __name__ == "__main__":
    unittest.main()
