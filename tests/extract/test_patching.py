"""Edits that are patched into the cached facts give the results of a cold run, with fewer parses."""
import os
import random
import re
import subprocess
import unittest

from audited import Audited, outcome

HEADER = """\
#pragma once
#include <assert.h>
#define JOIN2(a, b) a##b
#define JOIN(a, b) JOIN2(a, b)
#define SPELL(x) measure(#x)
#define REPORT(n) report(__FILE__, __LINE__, n)
#ifndef CHECK
#define CHECK(n) (void)(n)
#endif
extern int stock;
void report(const char *file, int line, int n) noexcept;
template <int N> void measure(const char (&)[N]) { if (N > 4) throw N; }
template <class F> void twice(F f) { f(); f(); }
inline void verify(int n) { if (n < 0) throw n; }
void elsewhere(int n);

template <class T> struct Box {
    T value;
    void set(T x) { verify(x > 0); value = x; }
};

struct Shelf {
    int count;
    // Takes one.
    void take(int n)
    {
        assert(n != 7);
        verify(n);
        count -= n;
    }
    /// Strong guarantee.
    void put(int n) { verify(n); count += n; }
    void each(int n) { twice([&] { verify(n); }); }
    void log(int n) { REPORT(n); stock = count + n; verify(count); }
};

constexpr int limit() { return 1; }
inline auto deduced() { return 1; }
inline void spelled() { SPELL(a+b); }
static inline void counted(int n) { verify(n); }
inline void last(int n) { twice([&] { stock++; verify(n); }); }
"""
USES = "void use{0}(Shelf &s, Box<{1}> &b) {{ s.take(1); b.set(2); counted(3); if constexpr (limit() > 1) throw 1; }}\n"
TYPES = ["int", "int", "long", "int", "long"]
TAKE = "        count -= n;\n"


class Patched(Audited):
    def lay_out(self):
        units = {f"src/{n}.cpp": '#include "shelf.hpp"\n' + USES.format(n, kind) for n, kind in enumerate(TYPES)}
        self.sources({**units, "src/shelf.hpp": HEADER}, "-std=c++17")

    def edit(self, old, new, name="src/shelf.hpp"):
        text = (self.root / name).read_text(encoding="utf-8")
        self.assertIn(old, text)
        self.write(name, text.replace(old, new, 1))

    def parsed(self, *options):
        """How many units a scan parses. Its output, and that of the next, must be a cold run's."""
        command = ["scan", "--format=json", *options]
        run = self.esaudit(*command, status=None, ESAUDIT_STATISTICS="1")
        cold = self.esaudit(*command, "--no-cache", status=None)
        self.assertEqual((run.returncode, run.stdout), (cold.returncode, cold.stdout))
        self.assertEqual(outcome(self.esaudit(*command, status=None)), outcome(cold))
        return int(re.search(r"units: (\d+) parsed", run.stderr)[1])

    def assert_parsed(self, *steps):
        for old, new, count in steps:
            with self.subTest(new):
                self.edit(old, new)
                self.assertEqual(self.parsed(), count)


class Layout(Patched):
    def test_comments_and_white_space_need_no_parse(self):
        self.assert_parsed(("#pragma once\n", "// A shelf.\n\n#pragma once\n", 0),
                           ("// Takes one.", "/** Takes\n        one. */", 0),
                           (TAKE, "\tcount\n-=n /* all */;\n", 0),
                           ("stock = count + n;", "stock=count+n;", 0),
                           ("{ twice([&] { verify(n); }); }", "{\n twice([&] {\n verify( n );\n });\n}", 0))
        self.assertFalse(self.edit("#include", "/* one */\n#include", "src/0.cpp") or self.parses("scan"))

    def test_nor_do_they_try_the_archetypes_again(self):
        self.write("src/shelf.hpp", HEADER + "template <class T> void unused(T &a, T &b) { a = b; b = a; }\n")
        self.esaudit("scan")
        self.edit("extern", "// The stock.\nextern")
        self.assertFalse(self.parses("scan"))
        self.edit(TAKE, "count = 0;\n")
        run = self.esaudit("scan", LIBCLANG_TIMING="1")
        self.assertEqual(run.stderr.count("Parsing "), 1, run.stderr)
        self.assert_parsed(("a = b; b = a;", "", 1))

    def test_a_comment_that_promises_a_level_does(self):
        self.assert_parsed(("Strong guarantee", "Throws nothing", 5), ("// Takes one.", "/// Throws nothing.", 5))

    def test_so_does_a_space_that_changes_the_meaning(self):
        self.assert_parsed(("SPELL(a+b)", "SPELL(a + b)", 5), ("#define REPORT(n)", "#define REPORT (n)", 5))

    def test_and_a_comment_that_is_not_closed(self):
        self.write("src/shelf.hpp", HEADER + "/*")
        self.assertEqual(self.parsed(), 5)

    def test_and_a_line_number_that_is_not_just_passed_to_a_function(self):
        for code in ["inline void late() { if (__LINE__ > 43) throw 1; }",
                     "#define NAMED inline void JOIN(named, __LINE__)()\nNAMED {}",
                     "#define FORWARD(a, b) JOIN(a, b)\ninline void FORWARD(named, __LINE__)() {}",
                     "inline void late() { if (__builtin_LINE() > 43) throw 1; }"]:
            with self.subTest(code):
                self.write("src/shelf.hpp", HEADER + code + "\n")
                self.esaudit("scan")
                self.assert_parsed((code, code + " // below", 0), ("extern", "\n\n\nextern", 5))


class Bodies(Patched):
    def test_one_unit_supplies_a_body(self):
        self.assert_parsed((TAKE, TAKE + "verify(count);\n", 1),
                           ("verify(count);\n", "elsewhere(count);\n", 1),
                           ("elsewhere(count);\n", "int *p = new int; verify(1); delete p;\n", 1),
                           ("assert(n != 7);", "", 1))

    def test_lambdas_come_and_go(self):
        self.assert_parsed(("twice([&] { verify(n); });", "stock = n; twice([=] { verify(n + count); });", 1),
                           ("twice([=] { verify(n + count); });", "", 1),
                           (TAKE, "twice([&] { count--; verify(n); });", 1))

    def test_a_template_needs_each_of_its_instantiations(self):
        self.assert_parsed(("verify(x > 0); value = x;", "value = x; verify(x > 0);", 2))

    def test_a_new_instantiation_reaches_all_units(self):
        self.assert_parsed((TAKE, "Box<char>().set(1);\n", 1))
        for number in range(4):
            self.write(f"src/{number}.cpp", "")
        self.assertEqual(self.parsed(), 4)
        self.assertIn("Box::set(char)", self.esaudit("dump", "Box::set").stdout)

    def test_an_instantiation_that_is_gone_takes_all(self):
        self.assert_parsed((TAKE, "Box<char>().set(1);\n", 1), ("Box<char>().set(1);\n", "count--;\n", 5))

    def test_what_other_code_depends_on_takes_all(self):
        self.assert_parsed(("limit() { return 1;", "limit() { return 2;", 5),
                           ("deduced() { return 1;", "deduced() { return 1L;", 5),
                           ("counted(int n) { verify(n);", "counted(int n) { stock++; verify(n);", 5),
                           (TAKE, "counted(n);\n", 5),
                           ("count += n;", "count += __COUNTER__;", 5),
                           ("REPORT(n);", "\n#define LATE\n", 5),
                           ("int count;", "long count;", 5))

    def test_a_unit_with_its_own_macro_is_parsed(self):
        self.edit("#include", "#define CHECK(n) throw n\n#include", "src/3.cpp")
        self.esaudit("scan")
        self.assert_parsed((TAKE, TAKE + "CHECK(n);\n", 2))
        self.assertIn("Basic", self.esaudit("explain", "Shelf::take").stdout)

    def test_a_definition_that_only_the_donor_has_is_not_copied(self):
        self.edit("void use0", "void elsewhere(int) {}\nvoid use0", "src/0.cpp")
        self.esaudit("scan")
        self.edit(TAKE, TAKE + "elsewhere(n);\n")
        self.parsed()
        self.edit("void elsewhere(int) {}", "void elsewhere(int n) { throw n; }", "src/0.cpp")
        self.assertEqual(self.parsed(), 1)

    def test_an_edited_source_is_the_donor(self):
        self.edit("s.take(1);", "s.take(2);", "src/3.cpp")
        self.assert_parsed((TAKE, TAKE + "verify(count);\n", 1))

    def test_an_error_is_reported_for_each_unit(self):
        self.assert_parsed((TAKE, "nowhere();\n", 5), ("nowhere();\n", "count = 0;\n", 1))

    def test_staged_text_and_another_branch(self):
        def git(*words):
            outside_git = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
            subprocess.run(["git", *words], cwd=self.root, env=outside_git, check=True)

        self.write("src/shelf.hpp", HEADER + "void other_branch();\n")
        self.esaudit("scan")
        self.write("src/shelf.hpp", HEADER.replace(TAKE, "count = 0;\n"))
        git("init", "-q")
        git("add", ".")
        self.write("src/shelf.hpp", "#error")
        self.assertEqual(self.parsed("--staged"), 1)

    def test_without_the_old_text_all_are_parsed(self):
        self.sql("UPDATE facts SET bytes = 'damaged' WHERE CAST(bytes AS TEXT) LIKE '#pragma once%'")
        self.assert_parsed(("// Takes one.", "", 5))


class RandomEdits(Patched):
    """ESAUDIT_SEED picks another sequence."""

    STATEMENTS = ["", "stock++;", "verify(stock);", "assert(stock);", "REPORT(stock);", "delete new int;",
                  "twice([] { verify(stock); });", "twice([] { stock = 0; });", "Box<short>().set(1);",
                  "static int calls; calls++;", "struct Guard { ~Guard() { stock--; } } guard; stock++; verify(1);"]
    BODIES = ["void take(int n)\n    {", "void put(int n) {", "void each(int n) {", "void set(T x) {", "last(int n) {"]

    def test_each_result_is_that_of_a_cold_run(self):
        chance = random.Random(int(os.environ.get("ESAUDIT_SEED", "1")))
        added = dict.fromkeys(self.BODIES, "")
        gaps = dict.fromkeys(["extern int", "struct Shelf", "void log", "constexpr"], "")
        spared = 0
        for step in range(24):
            for _ in range(chance.randint(1, 2)):
                if chance.random() < 0.7:
                    added[chance.choice(self.BODIES)] = "{ " + chance.choice(self.STATEMENTS) + " }"
                else:
                    gaps[chance.choice(list(gaps))] = chance.choice(["", "\n\n", "/* c */ ", "// c\n", "/// Doc.\n"])
            text = HEADER
            for start, statement in added.items():
                text = text.replace(start, start + statement, 1)
            for start, gap in gaps.items():
                text = text.replace(start, gap + start, 1)
            self.write("src/shelf.hpp", text)
            with self.subTest(step=step, text=text):
                spared += len(TYPES) - self.parsed()
        self.assertGreater(spared, 24)


if __name__ == "__main__":
    unittest.main()
