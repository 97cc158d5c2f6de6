"""The special files that esaudit reads are documented, and it runs without /proc."""
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from pages import TOP, read
from project import ESAUDIT, ProjectTest

SOURCES = {file for folder in ("cmd", "lib") for file in (TOP / folder).rglob("*.[ch]")}


class SpecialFiles(unittest.TestCase):
    def test_the_manual_names_each_special_file(self):
        text = "".join(file.read_text() for file in SOURCES)
        paths = set(re.findall(r'"(/(?:proc|sys|dev)/[\w/]*\w)', text)) - {"/dev/null", "/dev/tty", "/dev/fd/pause"}
        self.assertEqual({path for path in paths if not re.search(r"/\d+$", path)},
                         set(re.findall(r"`(/(?:proc|sys|dev)/.*?)`", read("docs/installation.md"))))


class WithoutProc(ProjectTest):
    """As in a bare chroot. /dev/fd is a link into /proc, which a private mount hides from this one run."""

    def hidden(self, *command):
        return subprocess.run(["unshare", "-rm", "sh", "-c", 'mount -t tmpfs none /proc && exec "$@"', "sh", *command],
                              cwd=self.root, capture_output=True, text=True)

    def test_the_same_results_and_no_noise(self):
        if not shutil.which("unshare") or self.hidden("test", "!", "-e", "/dev/fd/1").returncode:
            self.skipTest("unshare cannot hide /dev/fd here")
        if b"__asan_init" in Path(ESAUDIT).read_bytes():
            self.skipTest("AddressSanitizer needs /proc")
        self.assertIn("shared by 2 units", self.esaudit("init", env={"ESAUDIT_STATISTICS": "1"}).stderr)
        self.weaken_sell()
        expected = self.esaudit("check", "--no-cache", status=1).stdout
        shutil.rmtree(self.root / ".esaudit")
        for _ in ("parsed", "cached"):
            run = self.hidden(ESAUDIT, "check")
            self.assertEqual((run.returncode, run.stdout, run.stderr), (1, expected, ""))


if __name__ == "__main__":
    unittest.main()
