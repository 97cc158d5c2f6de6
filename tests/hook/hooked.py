"""The small project of tests/cli as a git repository, with its first baseline committed."""
from repository import GitTest


class RepositoryTest(GitTest):
    user = "Ada"
    configuration = None

    def setUp(self):
        super().setUp()
        self.write(".gitignore", "build/\n")
        if self.configuration:
            self.write(".esaudit.yaml", self.configuration)
        self.esaudit("init")
        self.commit_all()

    def commit_all(self, **options):
        self.git("add", "-A", folder=options.get("folder", "."))
        return self.git("commit", "-m", "Change", **options)

    def install(self, *arguments, **options):
        return self.esaudit("hook", "install", *arguments, **options)

    def edit_price(self):
        self.edit("src/price.cpp", "item * 2", "item * 3")
