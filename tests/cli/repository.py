"""The sample project as a git repository."""
import os
import subprocess
from unittest import mock

from project import BASELINE, ProjectTest


class RepositoryTest(ProjectTest):
    def setUp(self):
        super().setUp()
        environment = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
        environment.update(GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1")
        patch = mock.patch.dict(os.environ, environment, clear=True)
        patch.start()
        self.addCleanup(patch.stop)
        self.git("init", "-q")
        self.git("config", "user.name", "Kim")
        self.git("config", "user.email", "kim@example.invalid")

    def git(self, *arguments):
        subprocess.run(["git", *arguments], cwd=self.root, check=True, capture_output=True)

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "-qm", "step")

    def delete_row(self, function):
        self.edit(BASELINE, "\t".join(self.rows()[function].values()) + "\n", "")

    def function(self, name, *arguments):
        [found] = [each for each in self.json("scan", *arguments)["functions"] if each["name"] == name]
        return found
