"""A C++ standard library, and how to compile against it."""
import functools
import os
import shlex
import shutil
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent


def run(command, folder=None, text=None):
    done = subprocess.run([*map(str, command)], cwd=folder, input=text, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{shlex.join(done.args)} ended with status {done.returncode}\n{done.stderr[:6000]}")
    return done.stdout


class Library:
    def __init__(self, name):
        self.compiler = "clang++-19" if shutil.which("clang++-19") else "clang++"
        self.flags = ["-std=c++2b", "-w", f"-stdlib={name}"]
        self.link_flags = ["-pthread"]
        prefix = os.environ.get("LIBCXX_PREFIX")
        if name == "libc++" and prefix:
            self.flags += ["-nostdinc++", "-isystem", f"{prefix}/include/c++/v1"]
            self.link_flags += [f"-L{prefix}/lib", f"-Wl,-rpath,{prefix}/lib"]

    def preprocess(self, text):
        return run([self.compiler, *self.flags, "-xc++", "-E", "-P", "-"], text=text)

    def is_installed(self):
        """The probes' types also need clang 16 or later."""
        question = "#if __has_include(<version>) && __clang_major__ >= 16\nis_there\n#endif\n"
        return bool(shutil.which(self.compiler)) and "is_there" in self.preprocess(question)

    @functools.cache
    def holds(self, condition):
        return "it_holds" in self.preprocess(f"#include <version>\n#if {condition}\nit_holds\n#endif\n")

    def compile(self, arguments, folder):
        run([self.compiler, *self.flags, "-O0", "-fno-caret-diagnostics", f"-I{HERE}", *arguments], folder)
