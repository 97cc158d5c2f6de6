"""The completions, in the shells themselves. bash and zsh get a terminal, and the Tab key."""
import os
import pty
import re
import select
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from shipped import PROGRAM, SHARE

COMMANDS = {command["name"]: command for command in PROGRAM["commands"]}


class Terminal:
    """An interactive shell. Its start-up file binds Ctrl-T to print the line between markers, and to clear it."""

    def __init__(self, command, folder, env):
        self.terminal, inner = pty.openpty()
        self.shell = subprocess.Popen(command, cwd=folder, env=env, stdin=inner, stdout=inner, stderr=inner,
                                      start_new_session=True)
        os.close(inner)
        self.read_until("ready>")

    def read_until(self, pattern):
        text = ""
        while not (found := re.search(pattern, text)):
            if not select.select([self.terminal], [], [], 60)[0]:
                raise TimeoutError(text)
            text += os.read(self.terminal, 65536).decode()
        return found

    def type(self, keys):
        os.write(self.terminal, keys.encode() + b"\x14")
        return self.read_until(r"(?s)<<<(.*?)>>>")[1]

    def close(self):
        self.shell.kill()
        self.shell.wait()
        os.close(self.terminal)


class Cases:
    """`offers(line)` is the set of words that the last word of the line can become."""

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.home = Path(folder.name)
        cls.project = cls.home / "project"
        cls.project.mkdir()
        for name in ("cart.cpp", "price.cpp"):
            (cls.project / name).touch()
        cls.env = {"PATH": os.environ["PATH"], "HOME": str(cls.home), "TERM": "dumb"}
        subprocess.run("git init -qb trunk && git -c user.name=tester -c user.email=tester@example.invalid "
                       "commit -q --allow-empty -m Start && git tag topic", shell=True, cwd=cls.project, env=cls.env,
                       check=True)

    def test_commands(self):
        self.assertEqual(self.offers("esaudit "), set(COMMANDS))
        self.assertEqual(self.offers("esaudit re"), {"report", "review"})

    def test_the_command_may_follow_options(self):
        for options in ("-p check", "--no-cache", "--format=json", "--color", "-j2"):
            self.assertEqual(self.offers(f"esaudit {options} rev"), {"review"}, options)
            self.assertEqual(self.offers(f"esaudit {options} review --le"), {"--level"}, options)

    def test_each_command_has_its_own_options(self):
        for name, command in COMMANDS.items():
            self.assertEqual(self.offers(f"esaudit {name} -"), {option["name"] for option in command["options"]}, name)

    def test_choices(self):
        self.assertEqual(self.offers("esaudit check --format g"), {"github", "gitlab"})
        self.assertEqual(self.offers("esaudit explain --format "), {"text", "json"})
        self.assertEqual(self.offers("esaudit review --level No"), {"NoThrow", "None"})
        self.assertEqual(self.offers("esaudit scan --format=sa"), {"sarif"})
        self.assertEqual(self.offers("esaudit scan --color="), {"always", "auto", "never"})
        self.assertEqual(self.offers("esaudit hook "), {"install", "uninstall", "run"})
        self.assertEqual(self.offers("esaudit hook --budget 5 i"), {"install"})
        self.assertEqual(self.offers("esaudit hook install u"), set())

    def test_files(self):
        for start in ("scan", "scan --color", "--config", "report -o", "scan price.cpp -- -include"):
            self.assertEqual(self.offers(f"esaudit {start} ca"), {"cart.cpp"}, start)
        self.assertEqual(self.offers("esaudit update --reason ca"), set())

    def test_revisions(self):
        self.assertEqual(self.offers("esaudit check --since t"), {"trunk", "topic"})

    def test_a_compiler_s_flags_are_not_ours(self):
        self.assertEqual(self.offers("esaudit scan cart.cpp -- --for"), set())


class Interactive(Cases):
    """Tab is bound to insert every match."""

    def offers(self, line):
        before, _, last = line.rpartition(" ")
        after = self.terminal.type(line + "\t").removeprefix(before).split()
        return {word.rstrip("=").split("=")[-1] for word in after if word != last}


@unittest.skipUnless(shutil.which("bash"), "there is no bash")
class Bash(Interactive, unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        (cls.home / "start").write_text(f"""\
source '{SHARE}/esaudit'
bind 'TAB: insert-completions'
show() {{ printf '<%s%s>>>' '<<' "$READLINE_LINE"; READLINE_LINE=; }}
bind -x '"\\C-t": show'
PS1='ready>'
""")
        cls.terminal = Terminal(["bash", "--rcfile", cls.home / "start", "-i"], cls.project, cls.env)
        cls.addClassCleanup(cls.terminal.close)


@unittest.skipUnless(shutil.which("zsh"), "there is no zsh")
class Zsh(Interactive, unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        (cls.home / "functions").mkdir()
        shutil.copy(SHARE / "_esaudit", cls.home / "functions")
        (cls.home / ".zshenv").write_text("unsetopt global_rcs\n")
        (cls.home / ".zshrc").write_text("""\
fpath=(~/functions $fpath)
autoload -U compinit && compinit -uD
zle -C every complete-word _generic
zstyle ':completion:every:*' completer _all_matches _complete
zstyle ':completion:every:*' insert true
show() { printf '<%s%s>>>' '<<' "$BUFFER"; BUFFER= }
zle -N show
bindkey -e '^I' every '^T' show
PS1='ready>'
""")
        cls.terminal = Terminal(["zsh", "-i"], cls.project, cls.env)
        cls.addClassCleanup(cls.terminal.close)


@unittest.skipUnless(shutil.which("fish"), "there is no fish")
class Fish(Cases, unittest.TestCase):
    def offers(self, line):
        run = subprocess.run(["fish", "--no-config", "-c", "source $argv[1]; complete -C $argv[2]",
                              SHARE / "esaudit.fish", line], cwd=self.project, env=self.env, capture_output=True,
                             text=True)
        self.assertEqual(run.stderr, "")
        typed = line.rpartition(" ")[2]  # fish adds fuzzy matches
        words = [row.split("\t")[0] for row in run.stdout.splitlines() if row.startswith(typed)]
        return {word.rstrip("=").split("=")[-1] for word in words}


if __name__ == "__main__":
    unittest.main()
