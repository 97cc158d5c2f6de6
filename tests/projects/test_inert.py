"""An audit runs nothing of the repository, and writes no file that its flags name.

Each program and plugin here leaves a marker in the project when it runs, and each output would be a new file there."""
import json
import shlex
import shutil
import subprocess
import unittest

from project import ProjectTest

PLUGIN = """\
#include <stdio.h>
__attribute__((constructor)) static void mark(void) { fclose(fopen(MARKER, "w")); }
"""
WRITERS = "-MD -MF marker.d -Xclang -dependency-file -Xclang marker.dep -Xclang -MT -Xclang a"
FLAGS = [
    "-fplugin=./plugin.so", "-Xclang -load -Xclang ./plugin.so", "-Xpreprocessor -load -Xpreprocessor ./plugin.so",
    "-Wp,-load,./plugin.so", "-Xclang=-load -Xclang=./plugin.so", "-fpass-plugin=./plugin.so",
    "-Xclang -fpass-plugin=./plugin.so", "-mllvm -load=./plugin.so", "-Xarch_host -fplugin=./plugin.so",
    WRITERS, "-MMD", "-Wp,-MD,marker.d", "-MJ marker.json", "-o marker.o", "--output=marker.o", "-save-temps",
    "-ftime-trace=marker.json", "--serialize-diagnostics marker.dia", "-save-stats", "-Xclang -stats-file=marker",
    "-Xclang -header-include-file -Xclang marker", "-Xclang -diagnostic-log-file -Xclang marker",
    "-Xclang -dependency-dot -Xclang marker", "-gen-cdb-fragment-path marker", "-fproc-stat-report=marker",
    "-fmodules -fmodules-cache-path=marker", "-Xclang -fmodules -Xclang -fmodules-cache-path=marker",
    "-fmodule-output=marker", "-fmodule-mapper='|./bin/tool'", "-Bbin", "-wrapper ./bin/tool", "-specs=flags.specs",
    "--config ./flags.cfg", "--config=./flags.cfg", "--config-user-dir=. --config=flags.cfg", "@flags.cfg",
    "-I @flags.cfg", "-Xclang @flags.cfg", "-Wp,@flags.cfg", "-D -fplugin=./plugin.so",
    "-module-dependency-dir marker", "-Xclang -module-dependency-dir -Xclang marker", "-mmlir -load=./plugin.so",
    "-multi-lib-config=flags.cfg", "-mcpu=help", "-fopenmp -fopenmp-targets=nvptx64 --offload-arch=native",
    "-fsanitize=address -fsanitize-ignorelist=flags.cfg",
    "'-DA=$(./bin/tool)' '-DB=`./bin/tool`'",
]
# A target is also the name of a file of flags, and for a graphics card `native` is found out by a program.
TARGETS = [
    "--target=./flags", "-target ./flags", "--target=x86_64-pc-linux-gnu/flags",
    "--target=nvptx64-nvidia-cuda --sysroot=. -march=native", "-march=native -target nvptx64-nvidia-cuda --sysroot=.",
    "--target=amdgcn-amd-amdhsa --gcc-toolchain=. -mcpu=native",
]
CL_FLAGS = [
    "/clang:-fplugin=./plugin.so", "-Xclang -load -Xclang ./plugin.so", "/clang:-MD /clang:-MFmarker.d",
    "/clang:--config=./flags.cfg", "/clang:@flags.cfg", "@flags.cfg", "/Fomarker.obj /Fdmarker.pdb /FA /Famarker.asm",
    "/Ycshop.h /Fpmarker.pch", "/P /Fimarker.i", "/sourceDependencies marker.json", "/B1./bin/tool",
    "/analyze:plugin plugin.so",
]


@unittest.skipUnless(shutil.which("cc"), "there is no C compiler to build the plugin")
class Inert(ProjectTest):
    def setUp(self):
        super().setUp()
        marker = str(self.root / "marker")
        self.write("plugin.c", PLUGIN)
        subprocess.run(["cc", "-shared", "-fPIC", f"-DMARKER={json.dumps(marker)}", "plugin.c", "-o", "plugin.so"],
                       cwd=self.root, check=True)
        cuda = "usr/local/cuda"
        for name in ["bin/tool", "bin/cc1plus", "bin/g++", "bin/ccache", "bin/amdgpu-arch", f"{cuda}/bin/nvptx-arch",
                     "bin/aarch64-linux-gnu-g++", f"{cuda}/bin/offload-arch"]:
            self.write(name, f"#!/bin/sh\n: >{shlex.quote(marker)}\n")
            (self.root / name).chmod(0o755)
        for name in f"{cuda}/include/cuda.h", f"{cuda}/lib64/none", f"{cuda}/nvvm/libdevice/libdevice.10.bc":
            self.write(name, "#define CUDA_VERSION 11000\n")
        for name in "flags.cfg", "x86_64-pc-linux-gnu/flags.cfg":
            self.write(name, f"{WRITERS} -fplugin=./plugin.so\n")
        self.write("flags.specs", "*cc1plus:\n+ -fplugin=./plugin.so\n")
        self.write("src/module.modulemap", 'module shop { header "shop.h" }\n')
        self.files = set(self.root.rglob("*"))

    def scan(self, *arguments, **options):
        found = self.json("scan", "--no-cache", *arguments, **options)
        self.assertEqual(set(self.root.rglob("*")) - self.files, set())
        return found

    def scan_commands(self, commands, **options):
        """A definition of its own keeps each command a unit."""
        entries = [{"directory": str(self.root), "file": "src/cart.cpp", "command": f"{command} -DN={n} src/cart.cpp"}
                   for n, command in enumerate(commands)]
        self.write("build/compile_commands.json", json.dumps(entries))
        return self.scan(**options)

    def assert_audited(self, found):
        self.assertEqual([function["level"] for function in found["functions"]][1:3], ["Strong", "Basic"])

    def test_the_markers_work(self):
        subprocess.run(["./bin/tool"], cwd=self.root, check=True)
        (self.root / "marker").unlink()
        subprocess.run(["true"], cwd=self.root, env={"LD_PRELOAD": "./plugin.so"}, check=True)
        self.assertEqual(set(self.root.rglob("*")) - self.files, {self.root / "marker"})

    def test_flags_in_a_database(self):
        self.assert_audited(self.scan_commands(f"clang++ {flags}" for flags in FLAGS))

    def test_the_spellings_of_cl(self):
        self.assert_audited(self.scan_commands(f"clang-cl {flags}" for flags in CL_FLAGS))

    def test_compilers_and_launchers(self):
        self.assert_audited(self.scan_commands(
            ["./bin/g++", "bin/ccache g++", "bin/tool bin/g++", "env LD_PRELOAD=./plugin.so PATH=bin g++",
             "./bin/tool && g++", "g++ ; ./bin/tool", "g++ >marker", "bin/aarch64-linux-gnu-g++"]))

    def test_flags_on_the_command_line(self):
        self.assert_audited(self.scan("src/cart.cpp", "--", *shlex.split(" ".join(FLAGS))))

    def test_targets(self):
        self.write(".esaudit.yaml", "tolerate_errors: [src]\n")
        self.files.add(self.root / ".esaudit.yaml")
        self.assert_audited(self.scan_commands(f"clang++ {flags}" for flags in TARGETS))


if __name__ == "__main__":
    unittest.main()
