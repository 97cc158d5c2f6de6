"""The audit sees the macros, the target and the headers of the compiler that a command names."""
import json
import shutil
import subprocess
import unittest

from project import ProjectTest

COMMON_FLAGS = """
-O2|-Os|-Ofast|-O2 -fno-inline|-pthread|-fopenmp|-fopenmp -fno-openmp|-fsanitize=address|-fsanitize=undefined,thread
-fsanitize=address -fno-sanitize=all|-fstack-protector|-fstack-protector-all|-fstack-protector-strong
-fstack-protector-all -fstack-protector|-fstack-protector -fno-stack-protector|-ffast-math|-ffast-math -fno-fast-math
-ffinite-math-only|-fno-math-errno|-fno-signed-zeros|-fno-trapping-math|-freciprocal-math|-frounding-math
-funsafe-math-optimizations|-fwrapv|-fno-exceptions|-fno-rtti|-funsigned-char|-fPIC|-fno-pie|-Wno-deprecated
-fopenmp -U_OPENMP
""".strip().replace("\n", "|").split("|")
X86_FLAGS = ["-fcf-protection", "-fcf-protection=branch", "-mavx2", "-mfsgsbase -mxsaveopt", "-mclwb -mserialize",
             "-mlong-double-64 -mno-red-zone", "-msse4.2 -mno-popcnt", "-m32"]
GCC_FLAGS = ["-fconcepts", "-std=c++20 -fconcepts", "-fgnu-tm", "-fopenacc", "-fsignaling-nans", "-fcoroutines",
             "-fstack-protector-explicit", "-fcx-limited-range"]
GCC_X86_FLAGS = ["-mtune=haswell", "-march=haswell", "-mabm", "-m3dnow", "-mfpmath=387 -mavx -mno-fancy-math-387"]
MACROS = """
__OPTIMIZE__ __OPTIMIZE_SIZE__ __NO_INLINE__ _REENTRANT _OPENMP _OPENACC __SANITIZE_ADDRESS__ __SANITIZE_THREAD__
__SSP__ __SSP_ALL__ __SSP_STRONG__ __SSP_EXPLICIT__ __FAST_MATH__ __FINITE_MATH_ONLY__ __NO_MATH_ERRNO__
__NO_SIGNED_ZEROS__ __NO_TRAPPING_MATH__ __RECIPROCAL_MATH__ __ASSOCIATIVE_MATH__ __ROUNDING_MATH__ __SUPPORT_SNAN__
__GCC_IEC_559 __GCC_IEC_559_COMPLEX __EXCEPTIONS __GXX_RTTI __CHAR_UNSIGNED__ __PIC__ __PIE__ __DEPRECATED __CET__
__AVX__ __AVX2__ __FSGSBASE__ __XSAVEOPT__ __CLWB__ __SERIALIZE__ __SIZEOF_LONG_DOUBLE__ __POPCNT__ __ABM__ __3dNOW__
__haswell__ __i386__ __cpp_transactional_memory __cpp_impl_coroutine __cpp_concepts __cplusplus __clang__ __llvm__
__GNUC__ __GNUC_MINOR__ __GNUC_PATCHLEVEL__ __GNUG__
""".split()
LIBRARY = """cmath cstdlib cstdio cstring cwchar complex algorithm atomic functional iostream memory random thread tuple
math.h stdlib.h fcntl.h pthread.h unistd.h error.h syslog.h""".split()


class CompilerTest(ProjectTest):
    def describe(self, *units):
        """Each unit is a command and its source."""
        for number, (_, text) in enumerate(units):
            self.write(f"unit{number}.cpp", f"// {units[number][0]}\n{text}\nint f{number}() {{ return 0; }}\n")
        self.write("build/compile_commands.json", json.dumps([
            {"directory": str(self.root), "file": f"unit{number}.cpp", "command": f"{command} -c unit{number}.cpp"}
            for number, (command, _) in enumerate(units)]))

    def assert_compile(self, *units):
        self.describe(*units)
        names = {function["name"] for function in self.json("scan")["functions"]}
        self.assertLessEqual({f"f{number}" for number in range(len(units))}, names)

    def assert_hold(self, *conditions):
        self.assert_compile(*[(command, f"#if !({condition})\n#error {command}: {condition}\n#endif")
                              for command, condition in conditions])

    def require(self, compiler):
        if not shutil.which(compiler):
            self.skipTest(f"{compiler} is not installed")

    def install_gcc(self, triple, version):
        self.write(f"sdk/bin/{triple}-g++", "")
        self.write(f"sdk/lib/gcc/{triple}/{version}/include/omp.h", "#define FROM_GCC 1\n")
        self.write(f"sdk/{triple}/include/c++/{version}/cstdio", "#include <config.h>\n#include <stdio.h>\n")
        self.write(f"sdk/{triple}/include/c++/{version}/{triple}/config.h", "#define FROM_CPP 1\n")
        return f"sdk/bin/{triple}-g++"


class Macros(CompilerTest):
    def compare(self, compiler, flag_sets, x86_flag_sets, macros):
        self.require(compiler)
        if "__x86_64__" in self.predefined(compiler):
            flag_sets = flag_sets + x86_flag_sets
        conditions = []
        for command in [compiler] + [f"{compiler} {flags}" for flags in flag_sets]:
            values = self.predefined(command)
            conditions.append((command, "".join(
                f"#if {f'!defined({name}) || {name} != {values[name]}' if name in values else f'defined({name})'}\n"
                f"#error {command}: {name} should be {values.get(name)}\n#endif\n" for name in macros)))
        self.assert_compile(*conditions)

    def predefined(self, command):
        text = subprocess.run([*command.split(), "-xc++", "-dM", "-E", "/dev/null"], capture_output=True, text=True,
                              check=True).stdout
        return {line.split()[1]: line.split(" ", 2)[2] for line in text.splitlines()}

    def test_as_gcc_has_them(self):
        self.compare("g++", COMMON_FLAGS + GCC_FLAGS, X86_FLAGS + GCC_X86_FLAGS, MACROS)

    def test_as_clang_has_them(self):
        self.compare("clang++-19", COMMON_FLAGS, X86_FLAGS, [name for name in MACROS if "SANITIZE" not in name])

    def test_sanitizers_of_clang(self):
        self.assert_hold(("clang++ -fsanitize=cfi,address", "__has_feature(address_sanitizer)"),
                         ("clang++ -fsanitize=thread", "!__has_feature(address_sanitizer)"))

    def test_other_processors(self):
        self.assert_hold(
            ("arm-none-eabi-g++ -mthumb-interwork -mfpu=fpv4-sp-d16 -mfloat-abi=hard -mcpu=cortex-m4 -mbig-endian",
             "__ARM_ARCH_7EM__ && __ARM_PCS_VFP && __ARMEB__"),
            ("aarch64-linux-gnu-g++ -march=armv8.2-a+sve -mbranch-protection=bti",
             "__ARM_FEATURE_SVE && __ARM_FEATURE_BTI_DEFAULT"),
            ("riscv64-unknown-elf-g++ -mabi=ilp32f -march=rv32imafc -mcmodel=medany",
             "__riscv_xlen == 32 && __riscv_float_abi_single && __riscv_cmodel_medany"),
            ("powerpc64le-linux-gnu-g++ -mcpu=power9 -mno-vsx", "_ARCH_PWR9 && !defined(__VSX__)"),
            ("x86_64-w64-mingw32-g++ -municode", "defined(UNICODE)"),
            ("x86_64-linux-gnu-g++ -march=no-such-processor -mavx2 -mno-such-feature", "__AVX2__"))

    def test_long_double_without_the_x87(self):
        self.assert_compile(("x86_64-linux-gnu-g++ -mgeneral-regs-only",
                             "#ifndef __SSE__\ninline long double half(long double x) { return x / 2; }\n#endif\n"
                             "using Half = decltype(half);"))

    def test_options_of_cl(self):
        self.assert_hold(("cl /MDd /EHsc /openmp", "_DLL && _MT && _DEBUG && _CPPUNWIND && _OPENMP == 200203"),
                         ("cl.exe -MD -MT -fsanitize=address", "!_DLL && !_CPPUNWIND && __SANITIZE_ADDRESS__"),
                         ("clang-cl -EHa /fp:fast", "_CPPUNWIND && _M_FP_FAST"))

    def test_the_code_under_an_openmp_pragma_is_audited(self):
        self.describe(("g++ -fopenmp", "void g() {\n#pragma omp parallel\n{ throw 1; }\n}"))
        self.assertEqual(self.json("scan")["functions"][0]["level"], "Strong")


class Targets(CompilerTest):
    def test_the_name_gives_the_target(self):
        self.assert_hold(
            ("aarch64-linux-gnu-g++", "__aarch64__ && __linux__ && !__clang__"),
            ("ccache /absent/arm-none-eabi-g++-12", "__arm__ && !__linux__ && __GNUC__ == 12"),
            ("launch x86_64-w64-mingw32-g++-posix", "_WIN64 && __MINGW32__"),
            ("riscv64-unknown-elf-c++", "__riscv_xlen == 64 && !__clang__"),
            ("aarch64-linux-android21-clang++", "__ANDROID_API__ == 21 && __clang__"),
            ("avr-g++ -mmcu=atmega328p", "__AVR_ATmega328P__"),
            ("em++", "__EMSCRIPTEN__"),
            ("aarch64-linux-gnu-clang++ --target=riscv64-linux-gnu", "__riscv"),
            ("afl-g++", "__GNUC__ > 4"))

    def test_a_link_gives_the_target(self):
        (self.root / "cxx").symlink_to(self.install_gcc("arm-none-eabi", "10.3.1"))
        self.assert_hold(("./cxx", "__arm__ && __GNUC__ == 10 && __GNUC_MINOR__ == 3 && __cplusplus == 201402"))

    def test_the_headers_beside_the_compiler(self):
        text = "#include <cstdio>\n#include <omp.h>\nstatic_assert(FROM_GCC && FROM_CPP && FROM_C);"
        self.write("sdk/arm-none-eabi/include/stdio.h", "#define FROM_C 1\n")
        self.write("sdk/aarch64-none-linux-gnu/libc/usr/include/stdio.h", "#define FROM_C 1\n")
        self.assert_compile((self.install_gcc("arm-none-eabi", "13.2.1"), text),
                            (self.install_gcc("aarch64-none-linux-gnu", "11.3.0"), text))

    def test_missing_headers(self):
        for target in "m68k-unknown-linux-gnu", "x86_64-unknown-freebsd", "armv7m-none-eabi":
            with self.subTest(target):
                self.describe((f"{target}-g++", "#include <vector>\n#include <stdio.h>"))
                self.assertIn(f"the target is {target}", self.refusal("scan"))

    def test_an_unknown_target(self):
        self.describe(("tricore-elf-g++", ""))
        self.assertRegex(self.refusal("scan"), "target.*tricore")


class Identity(CompilerTest):
    def test_the_library_compiles(self):
        text = "".join(f"#include <{name}>\n" for name in LIBRARY)
        text += "#ifdef __x86_64__\n#include <immintrin.h>\n#endif\n#ifdef __clang__\n#error\n#endif"
        self.assert_compile(("g++ -std=c++11", text), ("g++ -std=c++23 -O2 -D_FORTIFY_SOURCE=2", text),
                            ("g++-14 -std=gnu++17 -fgnu-tm", text),
                            ("g++ -std=c++17 -fconcepts", text + "\ntemplate <class T> concept Any = true;"))

    def test_the_version_of_clang(self):
        self.write("llvm/bin/clang++", "")
        self.write("llvm/lib/clang/15.0.7/include/stddef.h", "")
        self.assert_hold(("llvm/bin/clang++", "__clang_major__ == 15 && __cplusplus == 201402"),
                         ("clang++-17", "__clang_major__ == 17 && __cplusplus == 201703"))

    def test_flags_alone_name_no_compiler(self):
        self.write("a.cpp", "static_assert(__clang__);\nvoid f() {}\n")
        self.esaudit("scan", "a.cpp", "--", "-std=c++17")

    def test_the_cache_notices_another_compiler_behind_a_link(self):
        link = self.root / "c++"
        link.symlink_to(self.install_gcc("arm-none-eabi", "10.3.1"))
        self.assert_hold(("./c++", "__GNUC__ == 10"))
        self.install_gcc("arm-none-eabi", "11.1.0")
        self.assertIn("__GNUC__ == 10", self.refusal("scan"))

    def use_library(self, header):
        self.root = self.root / "project"
        self.write("../system/lib.h", header)
        self.write(".esaudit.yaml", "")

    def test_a_library_that_only_gcc_can_parse_as_gcc(self):
        self.use_library("#if __GNUC__ > 4\nint n = __builtin_of_gcc();\n#endif\n")
        self.assert_compile(("g++ -isystem ../system", "#include <lib.h>"))
        self.describe(("g++ -isystem ../system", "#include <lib.h>\n#ifndef __clang__\nvoid g() {}\n#endif"))
        self.assertIn("libclang cannot parse what this unit has for its compiler", self.refusal("scan"))

    def test_a_library_takes_its_code_for_clang_while_the_project_takes_that_for_gcc(self):
        self.use_library("#if __clang_major__ > 7\n#include <deep.h>\n#else\nint n = __builtin_of_gcc();\n#endif\n")
        self.write("../system/deep.h", "#ifndef __clang__\nint m = __builtin_of_gcc();\n#endif\n")
        self.describe(("g++ -isystem ../system", """#include <lib.h>
            #ifdef __clang__
            #define FAIL()
            #else
            #define FAIL() throw 1
            #endif
            void plain() { FAIL(); }
            template <class T> void generic(T *) { FAIL(); }"""))
        levels = {each["name"]: (each["level"], each["assumed"]) for each in self.json("scan")["functions"]}
        self.assertEqual((levels["plain"], levels["generic"]), (("Strong", False), ("Strong", False)))

    def test_get_time_in_a_unit_that_asks_for_its_compiler(self):
        self.assert_compile(("g++", """#include <iomanip>
            #include <istream>
            #ifndef __clang__
            void read(std::istream &in, std::tm *out) { in >> std::get_time(out, "%Y"); }
            #endif"""))


if __name__ == "__main__":
    unittest.main()
