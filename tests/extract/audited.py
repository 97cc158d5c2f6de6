"""A Workspace that esaudit itself is run in. $ESAUDIT is the program."""
import os
import sqlite3
import subprocess
from contextlib import closing

from workspace import Workspace

ESAUDIT = os.path.abspath(os.environ["ESAUDIT"])
BASELINE = "baselines/esaudit.tsv"
SAFE = "#define CHECK(x) (void) x"
THROWING = "#define CHECK(x) throw  x"
FILES = {
    "second/lib/check.hpp": SAFE,
    "src/a.cpp": '#include "lib/check.hpp"\nint sold;\nvoid a(int n) { sold = n; CHECK(n); }\n',
    "src/b.cpp": "void a(int);\nvoid b() { a(1); }\n",
    "src/c.cpp": "int c() { return 0; }\n",
}


def outcome(run):
    return run.returncode, run.stdout, run.stderr


class Audited(Workspace):
    def setUp(self):
        super().setUp()
        self.cache = self.root / ".esaudit/cache.sqlite"
        self.lay_out()
        (self.root / ".esaudit.yaml").unlink()
        self.esaudit("init")

    def lay_out(self, *flags):
        self.sources(FILES, "-Ifirst", f"-I{self.root}/second", *flags)

    def esaudit(self, *arguments, status=0, program=ESAUDIT, **variables):
        run = subprocess.run([program, *arguments], cwd=self.root, capture_output=True, encoding="utf-8", timeout=120,
                             env={**os.environ, **variables})
        if status is not None:
            self.assertEqual(run.returncode, status, run.stdout + run.stderr)
        return run

    def refusal(self, *arguments):
        run = self.esaudit(*arguments, status=2)
        self.assertEqual(run.stdout, "")
        return run.stderr

    def parses(self, *arguments, **options):
        """Whether the run loads libclang, as glibc's loader tells."""
        return "libclang" in self.esaudit(*arguments, LD_DEBUG="files", **options).stderr

    def sql(self, statement):
        with closing(sqlite3.connect(self.cache)) as database, database:
            return database.execute(statement).fetchall()

    def write_keeping_size_and_time(self, name, text):
        path = self.root / name
        before = path.stat()
        self.write(name, text)
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        self.assertEqual(path.stat().st_size, before.st_size)
