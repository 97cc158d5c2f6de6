"""The manual page, as man shows it."""
import os
import re
import shutil
import subprocess
import unittest

from pages import TOP
from project import ESAUDIT
from shipped import PROGRAM, SHARE


def show(width):
    env = {"PATH": os.environ["PATH"], "LC_ALL": "C.UTF-8", "MANWIDTH": str(width)}
    return subprocess.run(["man", "--warnings=w", "-l", SHARE / "esaudit.1"], env=env, capture_output=True, text=True)


def squeeze(text):
    return " ".join(text.replace("`", "").lower().split())


class Manual(unittest.TestCase):
    def test_it_names_the_variables_that_the_program_reads(self):
        sources = "".join(file.read_text() for folder in ("cmd", "lib") for file in (TOP / folder).rglob("*.[ch]"))
        self.assertEqual(set(re.findall(r"(?m)^\.B (ESAUDIT_\w+)", (SHARE / "esaudit.1").read_text())),
                         set(re.findall(r'"(ESAUDIT_[A-Z_]+)"', sources)), "share/esaudit.1.in lists them")

    @unittest.skipUnless(shutil.which("man") and shutil.which("groff"), "there is no man")
    def test_no_warnings(self):
        run = show(80)
        self.assertEqual((run.returncode, run.stderr), (0, ""))
        self.assertNotIn("@", run.stdout)

    @unittest.skipUnless(shutil.which("man") and shutil.which("groff"), "there is no man")
    def test_it_says_what_the_help_says(self):
        page = squeeze(show(300).stdout)
        for command in PROGRAM["commands"]:
            lines = subprocess.check_output([ESAUDIT, command["name"], "--help"], text=True).splitlines()
            usage = lines[0].removeprefix("Usage: ").split(" [OPTION")[0]
            for line in [usage, lines[2], *(line for line in lines if re.match(r"  --?\w", line))]:
                self.assertIn(squeeze(line), page)
        for check in PROGRAM["checks"]:
            self.assertIn(squeeze(f"{check['name']} ({check['default']}) {check['description']}"), page)


if __name__ == "__main__":
    unittest.main()
