"""Runs the manual's code blocks as they are written. tests/install/test_release.py runs those that install."""
import os
import re
import shutil
import subprocess
import unittest

from pages import FENCE, TOP, block_with, configurations, read
from project import ESAUDIT, ProjectTest


class Example(ProjectTest):
    """In a git repository that holds the project of project.py, with esaudit on PATH."""

    def setUp(self):
        super().setUp()
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        self.env = {**inherited, "PATH": f"{os.path.dirname(ESAUDIT)}:{os.environ['PATH']}",
                    "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
        self.write(".gitignore", "build/\n")
        self.shell("git init -q && git config user.name reviewer && git config user.email reviewer@example.invalid")

    def shell(self, script, folder=".", check=True):
        run = subprocess.run(["sh", "-ec", script], cwd=self.root / folder, env=self.env, stdout=subprocess.PIPE,
                             stderr=subprocess.STDOUT, text=True)
        if check:
            self.assertEqual(run.returncode, 0, run.stdout)
        return run.stdout

    def replay(self, session, folder="."):
        """Each command prints what follows it. A line `...` stands for any lines."""
        steps = re.findall(r"(?ms)^\$ (.*?)\n(.*?)(?=^\$ |\Z)", session)
        self.assertTrue(steps)
        for command, shown in steps:
            pattern = "".join("(?s:.*)" if line == "...\n" else re.escape(line) for line in shown.splitlines(True))
            printed = self.shell(command, folder, check=False)
            if not re.fullmatch(pattern, printed):
                self.assertEqual(printed, shown)

    def commit_baseline(self):
        self.shell("esaudit init && git add . && git commit -qm Start")


class InTheShop(Example):
    def setUp(self):
        super().setUp()
        written = shutil.ignore_patterns(".esaudit", "baselines")
        shutil.copytree(TOP / "examples/shop", self.root / "shop", ignore=written)

    def test_the_readme_has_no_block_that_no_test_runs(self):
        self.assertEqual([(language, text.split()[0]) for language, text in FENCE.findall(read("README.md"))],
                         [("sh", "scripts/demo"), ("sh", "git"), ("sh", "esaudit"), ("console", "$")])

    def test_readme(self):
        self.replay(block_with("README.md", "console", "explain"), "shop")
        (self.root / "shop/.esaudit.yaml").unlink()
        self.assertIn("Basic: shop::Cart::add", self.shell(block_with("README.md", "sh", "esaudit init"), "shop"))
        for file in (".esaudit.yaml", "baselines/esaudit.tsv", "audit.html"):
            self.assertTrue((self.root / "shop" / file).is_file())

    def test_commands(self):
        self.replay(block_with("docs/commands.md", "console", "$ esaudit scan"), "shop")
        self.esaudit("init", folder="shop")
        self.replay(block_with("docs/commands.md", "console", "$ esaudit check"), "shop")

    def test_review(self):
        self.esaudit("init", folder="shop")
        self.replay(block_with("docs/review.md", "console", "$ esaudit review"), "shop")
        self.assertIn(block_with("docs/review.md", "text", "reviewed as"), self.shell("esaudit scan", "shop"))


class InTheStack(Example):
    def setUp(self):
        super().setUp()
        shutil.copytree(TOP / "examples/stack", self.root / "stack")
        self.shell("git init -q", "stack")

    def test_the_guide(self):
        page = "docs/library.md"
        self.replay(block_with(page, "console", "$ esaudit init"), "stack")
        self.replay(block_with(page, "console", "$ esaudit explain"), "stack")
        configuration = self.read("stack/.esaudit.yaml") + block_with(page, "yaml", "require")
        self.write("stack/.esaudit.yaml", configuration)
        self.replay(block_with(page, "console", "--allow-weaker"), "stack")
        self.write("stack/.esaudit.yaml", configuration.replace("push.*", "push"))
        self.shell("esaudit check", "stack")
        careful = "new (items_ + size_) T(item);\n        ++size_;\n"
        header = self.read("stack/include/stack.hpp")
        self.write("stack/include/stack.hpp", header.replace(careful, block_with(page, "cpp", "size_++")))
        self.replay(block_with(page, "console", "[unsafe]"), "stack")

    def test_running_it_shows_the_levels_of_the_guide(self):
        faults = TOP / "tests/docs/stack_faults.cpp"
        seen = self.shell(f"c++ -std=c++17 -fno-access-control -Iinclude '{faults}' -o faults && ./faults", "stack")
        self.assertEqual(seen.splitlines(),
                         ["push Strong", "push_all Basic", "pop NoThrow", "reserve Strong", "reserve Basic"])


class InARepository(Example):
    def test_any_argument(self):
        self.write("pair.hpp", block_with("docs/templates.md", "cpp", "struct Pair"))
        self.replay(block_with("docs/templates.md", "console", "$ esaudit explain"))

    def test_the_worked_example(self):
        self.write("take.cpp", block_with("docs/architecture.md", "cpp", "void take"))
        self.replay(block_with("docs/architecture.md", "console", "$ esaudit dump"))

    def test_reports(self):
        self.write("src/net/send.cpp", "void send() {}\n")
        self.commit_baseline()
        self.shell("git tag v2.3.0\n" + block_with("docs/report.md", "sh", "audit.html"))
        self.assertIn("rush", self.read("audit.html"))
        self.assertNotIn("rush", self.read("release.md") + self.read("net.csv"))
        self.write(".esaudit.yaml", "standards: [cert]")
        self.shell(block_with("docs/report.md", "sh", "--table"))
        self.assertIn("ERR56-CPP", self.read("cert.csv"))
        self.assertIn("level_before", self.read("changes.csv"))

    def test_hook(self):
        self.commit_baseline()
        self.shell(block_with("docs/hook.md", "sh", "hook uninstall"))
        self.assertFalse((self.root / ".git/hooks/pre-commit").exists())
        self.weaken_sell()
        self.shell("esaudit hook install && ! git commit -am Weaken")
        self.shell("git add src\n" + block_with("docs/hook.md", "sh", "--allow-weaker") + "git commit -m Weaken")

    def test_gate_on_any_service(self):
        self.commit_baseline()
        self.shell("git update-ref refs/remotes/origin/main HEAD")
        self.assertIn("Check passed", self.shell(block_with("docs/ci.md", "sh", "--since origin/main")))

    @unittest.skipUnless(shutil.which("cmake"), "there is no cmake")
    def test_cmake(self):
        self.commit_baseline()
        shutil.rmtree(self.root / "build")
        self.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.16)\nproject(shop CXX)\n" +
                   block_with("docs/ci.md", "cmake", "esaudit") + "add_library(shop src/cart.cpp src/price.cpp)\n")
        self.assertIn("Check passed", self.shell(block_with("docs/ci.md", "sh", "cmake -S")))
        self.weaken_sell()
        self.assertIn("[weakened]", self.shell("! cmake --build build --target esaudit"))

    def test_meson(self):
        self.commit_baseline()
        shutil.rmtree(self.root / "build")
        self.write("meson.build", "project('shop', 'cpp')\nstatic_library('shop', 'src/cart.cpp', 'src/price.cpp')\n" +
                   block_with("docs/ci.md", "meson", "esaudit"))
        self.assertIn("Check passed", self.shell(block_with("docs/ci.md", "sh", "meson setup")))
        self.weaken_sell()
        self.assertIn("[weakened]", self.shell("! meson test -C build esaudit --print-errorlogs"))

    def test_each_configuration_loads(self):
        self.write("rules/depot.yaml", "")
        self.write("rules/engine.yaml", "")
        for block in configurations():
            with self.subTest(block):
                self.write(".esaudit.yaml", block)
                self.esaudit("rules")


if __name__ == "__main__":
    unittest.main()
