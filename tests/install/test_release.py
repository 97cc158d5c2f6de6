"""Clones the work tree and installs it by the README's commands, makes the .deb, deletes the clone, and uses both.

Nothing is installed on the machine: DESTDIR leads into a temporary folder, and the package is only unpacked.
"""
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from pages import TOP, block_with
from project import ProjectTest
from shipped import PROGRAM

# All that the build finds on its PATH: no C++ compiler, no tool of the tests, and no apt for scripts/setup to use.
BUILD_TOOLS = "sh env rm cp mkdir dirname uname git cc as ld ar gcc-ar meson ninja pkg-config".split()
FILES = ["bin/esaudit", "share/bash-completion/completions/esaudit", "share/fish/vendor_completions.d/esaudit.fish",
         "share/esaudit/esaudit.schema.json", "share/doc/esaudit/LICENSE", "share/doc/esaudit/docs/commands.md"]
HAS_DPKG = shutil.which("dpkg-shlibdeps") and subprocess.run(["dpkg-query", "-S", PROGRAM["libclang"]],
                                                             capture_output=True).returncode == 0


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    if done.returncode:
        raise AssertionError(f"{command}:\n{done.stdout}{done.stderr}")
    return done.stdout


def publish(repository, env):
    """Commits what git would, of the work tree as it is now."""
    for name in run("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=TOP).split("\0"):
        if (TOP / name).is_file():
            (repository / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(TOP / name, repository / name)
    run("sh", "-ec", "git init -q; git add .; git -c user.name=ci -c user.email=ci@example.invalid commit -qm All",
        cwd=repository, env=env)


def gather_tools(folder):
    folder.mkdir()
    for name in BUILD_TOOLS:
        if found := shutil.which(name, path=f"{os.defpath}:{os.environ['PATH']}"):
            (folder / name).symlink_to(found)
    libraries = Path(PROGRAM["libclang"]).parent
    python = shutil.which("python3", path=f"{os.defpath}:{os.environ['PATH']}")
    scripts = {
        "sudo": 'exec "$@"',
        "python3": f"exec '{python}' -S \"$@\"",  # without the modules that packages add
        "llvm-config": f"exec '{libraries.parent}/bin/llvm-config' \"$@\"",
    }
    for name, line in scripts.items():
        (folder / name).write_text(f"#!/bin/sh\n{line}\n")
        (folder / name).chmod(0o755)


@unittest.skipUnless((TOP / ".git").exists(), "the sources are not a git checkout")
class Release(ProjectTest):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(prefix="esaudit release ")
        cls.addClassCleanup(folder.cleanup)
        cls.scratch = scratch = Path(folder.name).resolve()
        env = {"PATH": os.environ["PATH"], "HOME": str(scratch), "CFLAGS": "-O0 -g0"}  # which is quicker
        env |= {name: os.environ[name] for name in ("PKG_CONFIG_PATH", "LD_LIBRARY_PATH") if name in os.environ}
        publish(scratch / "origin", env)
        gather_tools(scratch / "tools")
        commands = block_with("README.md", "sh", "git clone").replace("URL", (scratch / "origin").as_uri(), 1)
        run("sh", "-ec", commands, cwd=scratch,
            env={**env, "PATH": str(scratch / "tools"), "DESTDIR": str(scratch / "installed")})
        clone = scratch / "esaudit"
        env["ESAUDIT_BUILD"] = "build"
        cls.demo = run(clone / "scripts/demo", env={**env, "PATH": str(scratch / "tools")})
        if HAS_DPKG:
            cls.package = run(clone / "scripts/deb", "plain", cwd=scratch, env=env).strip()
            cls.signed = run(clone / "scripts/deb", scratch / "signed",
                             env={**env, "DEBFULLNAME": "Build Team", "DEBEMAIL": "builds@example.invalid"}).strip()
            run("dpkg-deb", "-x", cls.package, scratch / "unpacked")
        shutil.rmtree(clone)
        shutil.rmtree(scratch / "origin")

    def assert_complete(self, prefix, *more):
        self.assertEqual([file for file in [*FILES, *more] if not (prefix / file).is_file()], [])
        self.assertEqual([path for path in prefix.rglob(".esaudit")], [])

    def assert_audits(self, prefix):
        """With Clang's own headers, the built-in packs and the report's page, which might all lie in files."""
        def esaudit(*arguments):
            return subprocess.run([prefix / "bin/esaudit", *arguments], cwd=self.root, env={"PATH": os.defpath},
                                  capture_output=True, text=True)

        self.write("src/list.cpp", "#include <stddef.h>\n#include <vector>\n"
                                   "void add(std::vector<size_t> &list) { list.push_back(1); }\n")
        self.write(".esaudit.yaml", "packs: [lifeguard]\n")
        self.write_database()
        self.assertEqual(esaudit("init").returncode, 0)
        self.assertIn(": Strong: add(", esaudit("scan").stdout)
        self.assertEqual(esaudit("report", "-o", "audit.html").returncode, 0)
        self.assertIn("<script", self.read("audit.html"))
        self.assertEqual(esaudit("check").returncode, 0)
        self.weaken_sell()
        self.assertEqual(esaudit("check").returncode, 1)

    def field(self, name, package=None):
        return run("dpkg-deb", "-f", package or self.package, name).strip()

    def test_meson_install(self):
        prefix = self.scratch / "installed/usr/local"
        self.assert_complete(prefix, "share/man/man1/esaudit.1", "share/zsh/site-functions/_esaudit")
        self.assert_audits(prefix)

    def test_demo(self):
        self.assertIn("None (leak): testing::internal::UnitTestImpl::GetTestSuite", self.demo)

    @unittest.skipUnless(HAS_DPKG, "there is no dpkg-dev, or libclang is not Debian's")
    def test_package(self):
        prefix = self.scratch / "unpacked/usr"
        self.assert_complete(prefix, "share/man/man1/esaudit.1.gz", "share/zsh/vendor-completions/_esaudit",
                             "share/doc/esaudit/copyright")
        self.assert_audits(prefix)

    @unittest.skipUnless(HAS_DPKG, "there is no dpkg-dev, or libclang is not Debian's")
    def test_package_fields(self):
        self.assertRegex(self.field("Depends"), r"libyaml.*, libclang1-(\d+), libclang-common-\1-dev$")
        self.assertEqual(self.field("Version"), PROGRAM["version"])
        self.assertEqual(self.field("Maintainer"), "The esaudit authors <maintainers@esaudit.invalid>")
        self.assertEqual(self.field("Maintainer", self.signed), "Build Team <builds@example.invalid>")


if __name__ == "__main__":
    unittest.main()
