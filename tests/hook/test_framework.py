"""Our .pre-commit-hooks.yaml under the pre-commit framework."""
import json
import os
import shutil
import subprocess
import unittest
from pathlib import Path

from project import ESAUDIT
from repository import RepositoryTest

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
            "hooks": [{"id": "esaudit", "args": ["--budget", "0"]}],
        }
        self.write(".pre-commit-config.yaml", json.dumps({"repos": [source]}))

    def install_framework(self):
        subprocess.run(["pre-commit", "install"], cwd=self.root, check=True, capture_output=True)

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
