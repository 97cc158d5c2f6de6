"""A throw-away project for each test, and show_program run on it."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path


class Workspace(unittest.TestCase):
    program = "SHOW_PROGRAM"

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.outside = Path(folder.name).resolve()
        self.root = self.outside / "caf\xe9 shop"
        self.write(".esaudit.yaml", "")

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    def entry(self, file, *flags):
        return {"directory": str(self.root), "file": file, "arguments": ["c++", *flags, "-c", file]}

    def database(self, *entries, at="compile_commands.json"):
        self.write(at, json.dumps(entries))

    def sources(self, texts, *flags):
        """Writes the files, and a database that compiles the .cpp files among them."""
        for name, text in texts.items():
            self.write(name, text)
        self.database(*(self.entry(name, *flags) for name in texts if name.endswith(".cpp")))

    def start(self, *arguments, folder=".", **variables):
        return subprocess.Popen([os.environ[self.program], *arguments], cwd=self.root / folder, encoding="utf-8",
                                env={**os.environ, **variables}, stdout=subprocess.PIPE, stderr=subprocess.PIPE)

    def result_of(self, process):
        output, errors = process.communicate()
        self.assertEqual(process.returncode, 0, errors)
        return json.loads(output)

    def show(self, *arguments, **options):
        return self.result_of(self.start(*arguments, **options))

    def assert_refused(self, cause, *arguments, **options):
        process = self.start(*arguments, **options)
        self.assertIn(cause, process.communicate()[1])
        self.assertEqual(process.returncode, 2)


def names(result):
    return sorted(body["name"] for body in result["bodies"])


def facts(result):
    """What must not depend on the cache or on the number of jobs."""
    return result["bodies"], result["errors"], result["has_failed"]
