"""The small project of tests/cli as a git repository, with its first baseline committed."""
import os
import subprocess
from unittest import mock

from project import ProjectTest


class RepositoryTest(ProjectTest):
    configuration = None

    def setUp(self):
        super().setUp()
        environment = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
        environment.update(GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1")
        patch = mock.patch.dict(os.environ, environment, clear=True)
        patch.start()
        self.addCleanup(patch.stop)
        self.git("init", "-b", "main")
        self.git("config", "user.name", "Ada")
        self.git("config", "user.email", "ada@example.org")
        self.write(".gitignore", "build/\n")
        if self.configuration:
            self.write(".esaudit.yaml", self.configuration)
        self.esaudit("init")
        self.commit_all()

    def git(self, *arguments, status=0, folder="."):
        run = subprocess.run(["git", *arguments], cwd=self.root / folder, text=True, stdout=subprocess.PIPE,
                             stderr=subprocess.STDOUT)
        self.assertEqual(run.returncode, status, run.stdout)
        return run.stdout

    def commit_all(self, **options):
        self.git("add", "-A", folder=options.get("folder", "."))
        return self.git("commit", "-m", "Change", **options)

    def install(self, *arguments, **options):
        return self.esaudit("hook", "install", *arguments, **options)

    def edit_price(self):
        self.edit("src/price.cpp", "item * 2", "item * 3")
