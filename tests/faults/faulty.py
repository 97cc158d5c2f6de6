"""The sample project, with esaudit run under faulty_disk.c."""
import csv
import itertools
import os
import shutil
import signal
import subprocess

from project import ESAUDIT, ProjectTest

REVIEW = ("review", "rush", "--level", "Strong", "--reason", "a statistic", "--by", "Kim")


class FaultTest(ProjectTest):
    baseline = "baselines/esaudit.tsv"

    def setUp(self):
        super().setUp()
        self.stopped = set()
        self.configure()

    def configure(self, more=""):
        self.write(".esaudit.yaml", f"baseline: {self.baseline}\n{more}")

    def files(self):
        """The content of each file in the baseline's folder."""
        return {str(path.relative_to(self.root)): path.read_text()
                for path in (self.root / "baselines").rglob("*") if path.is_file()}

    def restore(self, files):
        shutil.rmtree(self.root / "baselines", ignore_errors=True)
        for name, text in files.items():
            self.write(name, text)

    def all_rows(self):
        return [row for name, text in self.files().items() if name.endswith(".tsv")
                for row in csv.DictReader([line for line in text.splitlines() if line[0] != "#"], delimiter="\t")]

    def reviews(self):
        return {(row["function"], row["reviewer"]) for row in self.all_rows() if row["status"] == "reviewed"}

    def start(self, *arguments, fault="", **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        process = subprocess.Popen([ESAUDIT, *arguments], cwd=self.root, text=True, **options,
                                   env={**os.environ, "LD_PRELOAD": os.environ["FAULTY_DISK"], "FAULT": fault})
        self.addCleanup(lambda: process.poll() is None and (process.kill(), process.communicate()))
        return process

    def finish(self, process, status=0):
        """Lets a process go on to its end, and returns what it printed."""
        # SIGCONT discards a pending SIGSTOP. LeakSanitizer sends one at exit, and would wait for it for ever.
        if process in self.stopped:
            self.stopped.remove(process)
            process.send_signal(signal.SIGCONT)
        output = "".join(text or "" for text in process.communicate(timeout=300))
        self.assertEqual(process.returncode, status, output)
        return output

    def stopped_at(self, call, *arguments):
        process = self.start(*arguments, fault=f"stop {call} 1")
        self.assertTrue(os.WIFSTOPPED(os.waitpid(process.pid, os.WUNTRACED)[1]))
        self.stopped.add(process)
        return process

    def at_each_call(self, what, prepare, *arguments, step=1):
        """Yields the status and stderr of a run with the fault at each change of the disk in turn."""
        for number in itertools.count(1, step):
            prepare()
            process = self.start(*arguments, fault=f"{what} any {number}")
            errors = process.communicate(timeout=300)[1]
            if "FAULT" not in errors:
                self.assertGreater(number, 3, errors)
                return
            yield process.returncode, errors
