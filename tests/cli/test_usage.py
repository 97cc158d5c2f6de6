"""The command line."""
import os
import re
import subprocess
import unittest

from project import ESAUDIT, ProjectTest


class Usage(ProjectTest):
    def test_help_lists_each_command_and_its_own_options(self):
        overview = self.esaudit("--help").stdout
        for command in "scan explain init check update dump".split():
            self.assertIn(f"\n  {command} ", overview)
            text = self.esaudit(command, "--help").stdout
            self.assertIn(f"Usage: esaudit {command} ", text)
            self.assertEqual("--strict" in text, command == "check")
        self.assertEqual(self.refusal(), overview)

    def test_version(self):
        self.assertRegex(self.esaudit("--version").stdout, r"^esaudit \d+\.\d+\.\d+ \(analysis \d+\)\n$")

    def test_mistakes_name_their_cause(self):
        for arguments, message in [
            (["chekc"], "did you mean check?"),
            (["scan", "--inclde=x"], "did you mean --include?"),
            (["scan", "-std=c++17"], "flags go after `--`"),
            (["scan", "--strict"], "an option of `check`"),
            (["scan", "-j", "0"], "-j takes a number"),
            (["scan", "-j2x"], "-j takes a number"),
            (["scan", "--format", "xml"], "text or json"),
            (["scan", "--color=red"], "always, never or auto"),
            (["scan", "--no-cache=1"], "takes no value"),
            (["scan", "--config"], "--config needs a value"),
            (["scan", "--config", "absent.yaml"], "absent.yaml"),
            (["scan", "-p", "absent"], "absent"),
            (["scan", "-p", "build", "src/cart.cpp", "--"], "give one of them"),
            (["scan", ""], "is empty"),
            (["scan", "scr"], "no file or folder scr"),
            (["update", "--allow-weaker"], "needs --reason"),
            (["update", "--allow-weaker", "--reason", " "], "--reason needs a value"),
            (["update", "--reason", "x"], "goes with --allow-weaker"),
            (["explain"], "NAME or FILE:LINE"),
            (["explain", "a", "b"], "takes one function"),
            (["init", "src"], "takes no paths"),
            (["check"], "there is no baseline"),
            (["update"], "there is no baseline"),
        ]:
            with self.subTest(arguments):
                self.assertIn(message, self.refusal(*arguments))

    def test_a_bad_configuration_is_an_error_in_json_too(self):
        self.write(".esaudit.yaml", "exlude: []\n")
        [error] = self.json("scan", status=2)["errors"]
        self.assertRegex(error["message"], r"\.esaudit\.yaml:1.*exclude")

    def test_color_changes_nothing_else(self):
        plain = self.esaudit("scan").stdout
        colored = self.esaudit("scan", "--color").stdout
        self.assertNotEqual(colored, plain)
        self.assertEqual(re.sub("\033\\[[0-9;]*m", "", colored), plain)

    def on_terminal(self, *arguments, **environment):
        ours, theirs = os.openpty()
        environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment}
        with subprocess.Popen([ESAUDIT, *arguments], cwd=self.root, stdout=theirs, stderr=theirs, env=environment):
            os.close(theirs)
            shown = b""
            try:
                while block := os.read(ours, 4096):
                    shown += block
            except OSError:  # how Linux reports that the other end has closed
                pass
        os.close(ours)
        return shown.decode()

    def test_a_terminal_gets_color_and_progress(self):
        shown = self.on_terminal("scan")
        self.assertIn("Parsing [2/2]", shown)
        self.assertIn("\033[1;32mNoThrow", shown)
        self.assertIn(": NoThrow: ", self.on_terminal("scan", NO_COLOR="1"))
        self.assertIn(": NoThrow: ", self.on_terminal("scan", "--color", "never"))

    @unittest.skipUnless(os.path.exists("/dev/full"), "there is no /dev/full")
    def test_output_that_cannot_be_written_is_no_success(self):
        with open("/dev/full", "w") as full:
            run = subprocess.run([ESAUDIT, "scan"], cwd=self.root, stdout=full, stderr=subprocess.PIPE, text=True)
        self.assertEqual(run.returncode, 2)
        self.assertIn("cannot write the output", run.stderr)


if __name__ == "__main__":
    unittest.main()
