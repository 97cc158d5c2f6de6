"""The sources need no more than POSIX: they compile against musl with no extension, and run without /proc."""
import json
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from pages import TOP, read
from project import ESAUDIT, ProjectTest
from shipped import SHARE

SOURCES = {file for folder in ("cmd", "lib") for file in (TOP / folder).rglob("*.[ch]")}
LIBRARY_HEADERS = ["jansson.h", "jansson_config.h", "pcre2.h", "sqlite3.h", "xxhash.h", "yaml.h"]
NOT_POSIX = """alloca byteswap elf endian err execinfo getopt link malloc sys/epoll sys/eventfd sys/inotify sys/param
    sys/prctl sys/random sys/sendfile sys/signalfd sys/syscall sys/sysinfo sys/vfs""".split()
# These stand before musl's headers, which declare some extensions whatever is asked for.
STRICT_HEADERS = {
    **{f"{name}.h": "#error not in POSIX\n" for name in NOT_POSIX},
    "sys/file.h": "",
    "sys/resource.h": "#include_next <sys/resource.h>\n#define ru_maxrss not_in_POSIX\n",
    "unistd.h": "#include_next <unistd.h>\n#undef _SC_NPROCESSORS_ONLN\n#undef _SC_PHYS_PAGES\n",
}


class Posix(unittest.TestCase):
    def test_the_manual_names_each_special_file(self):
        text = "".join(file.read_text() for file in SOURCES)
        paths = set(re.findall(r'"(/(?:proc|sys|dev)/[\w/]*\w)', text)) - {"/dev/null", "/dev/tty", "/dev/fd/pause"}
        self.assertEqual({path for path in paths if not re.search(r"/\d+$", path)},
                         set(re.findall(r"`(/(?:proc|sys|dev)/.*?)`", read("docs/installation.md"))))

    @unittest.skipUnless(shutil.which("musl-gcc"), "there is no musl-gcc")
    def test_strictly_against_musl(self):
        with tempfile.TemporaryDirectory() as name:
            self.compile_in(Path(name))

    def compile_in(self, folder):
        for header in LIBRARY_HEADERS:
            found = [*Path("/usr/include").glob(header), *Path("/usr/include").glob(f"*-linux-*/{header}")]
            if not found:
                self.skipTest(f"{header} is not in /usr/include")
            (folder / header).symlink_to(found[0])
        (folder / "sys").mkdir()
        for header, text in STRICT_HEADERS.items():
            (folder / header).write_text(text)
        database = json.loads((SHARE.parent / "compile_commands.json").read_text())
        flags = {word for entry in database if not entry["output"].startswith("tests/")
                 for word in shlex.split(entry["command"]) if re.match("-isystem.|-DES_(VERSION|LIBCLANG)", word)}
        for source in SOURCES:
            copy = folder / source.relative_to(TOP)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(re.sub(r"(?m)^#define _[A-Z]+_SOURCE.*", "", source.read_text()))
        run = subprocess.run(["musl-gcc", "-std=c11", "-D_XOPEN_SOURCE=700", "-fsyntax-only", "-Wall", "-Werror", "-I.",
                              "-Ilib", "-U__linux__", *flags,
                              *(source.relative_to(TOP) for source in sorted(SOURCES) if source.suffix == ".c")],
                             cwd=folder, capture_output=True, text=True)
        self.assertEqual(run.returncode, 0, run.stderr)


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
