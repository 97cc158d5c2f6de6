"""The sample project as a git repository."""
import os
import subprocess
from unittest import mock

from project import BASELINE, ProjectTest


class GitTest(ProjectTest):
    """An empty repository that the user's own git settings do not reach."""
    user = "Kim"

    def setUp(self):
        super().setUp()
        environment = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
        environment.update(GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1")
        patch = mock.patch.dict(os.environ, environment, clear=True)
        patch.start()
        self.addCleanup(patch.stop)
        self.git("init", "-q", "-b", "main")
        self.git("config", "user.name", self.user)
        self.git("config", "user.email", "user@example.invalid")

    def git(self, *arguments, status=0, folder="."):
        run = subprocess.run(["git", *arguments], cwd=self.root / folder, text=True, stdout=subprocess.PIPE,
                             stderr=subprocess.STDOUT)
        self.assertEqual(run.returncode, status, run.stdout)
        return run.stdout


class RepositoryTest(GitTest):
    def commit(self):
        self.git("add", "-A")
        self.git("commit", "-qm", "step")

    def delete_row(self, function):
        self.edit(BASELINE, "\t".join(self.rows()[function].values()) + "\n", "")

    def function(self, name, *arguments):
        [found] = [each for each in self.json("scan", *arguments)["functions"] if each["name"] == name]
        return found
