"""Preambles that are kept between runs. The facts must be those of a run without a cache."""
import os
import shutil
import subprocess
import time
import unittest

from audited import ESAUDIT
from workspace import Workspace, facts

SHOP = """#pragma once
#define CHECK(x) if (!(x)) throw 1
#define REQUIRE CHECK
template <class T> struct Box {
    constexpr Box() : value() {}
    constexpr Box(const Box &other) : value(other.value) {}
    [[gnu::always_inline]] constexpr const T *begin() const { return &value; }
    [[gnu::always_inline]] constexpr const T *end() const { return &value + 1; }
    T value;
};
constexpr Box<int> unit, twin = unit;
static_assert(unit.begin() != unit.end(), "");
struct Name { Name(long); ~Name(); };
struct Item { Name name; };
struct Shelf { Item item{1}; };
inline int total(const Box<int> &box) { int sum = 0; for (int n : box) sum += n; return sum; }
"""
PREFIX = '// The till.\n#include "shop.hpp"\n#define FAIL(x) throw x\n'


class Preambles(Workspace):
    def setUp(self):
        super().setUp()
        self.folder = self.root / ".esaudit/preambles"
        self.edits = 0
        self.lay_out()

    def lay_out(self, *flags, header=SHOP):
        self.sources({"lib/shop.hpp": header, "till.cpp": PREFIX + "void sell() {}\n"},
                     "-std=c++20", "-Ifirst", "-Ilib", *flags)

    def edit(self, body="", prefix=PREFIX):
        self.edits += 1
        self.write("till.cpp", f"{prefix}int sold;\nvoid sell(int n) {{ sold = {self.edits}; {body} }}\n")

    def scan(self, *arguments, mode="wait", status=0):
        run = subprocess.run([ESAUDIT, "scan", "--format=json", *arguments], cwd=self.root, capture_output=True,
                             encoding="utf-8", timeout=120,
                             env={**os.environ, "ESAUDIT_STATISTICS": "1", "ESAUDIT_PREAMBLES": mode})
        self.assertEqual(run.returncode, status, run.stderr)
        return run

    def uses_preamble(self, *arguments, **options):
        """Whether a scan does. Its output is held against a cold run's either way."""
        run = self.scan(*arguments, **options)
        self.assertIn("units: 1 parsed", run.stderr)
        self.assertEqual(run.stdout, self.scan("--no-cache", *arguments, **options).stdout)
        return "preambles: used by 1 units" in run.stderr

    def edit_uses_preamble(self, *arguments, **options):
        self.edit(*arguments, **options)
        return self.uses_preamble()

    def files(self):
        return sorted(self.folder.glob("*"))

    def inodes(self):
        return [file.stat().st_ino for file in self.files()]

    def git(self, *arguments):
        subprocess.run(["git", *arguments], cwd=self.root, check=True, capture_output=True)

    def assert_same_facts_after(self, body):
        self.show("cached", ESAUDIT_PREAMBLES="wait")
        self.edit(body)
        result = self.show("cached", ESAUDIT_PREAMBLES="wait")
        self.assertEqual(result["precompiled"], 1)
        self.assertEqual(facts(result), facts(self.show("uncached")))

    def test_is_used_from_the_second_parse_on(self):
        self.assertFalse(self.uses_preamble())
        made = self.inodes()
        for body in ["CHECK(n);", "FAIL(n);"]:
            self.assertTrue(self.edit_uses_preamble(body))
            self.assertEqual(self.inodes(), made)

    def test_an_edit_may_call_what_the_preamble_hides(self):
        self.assert_same_facts_after("Box<int> boxes[2] = {unit, twin}; for (int m : unit) REQUIRE(m); Shelf shelf;"
                                     "Box<long> other; FAIL(n);")

    def test_a_captured_pointer_is_not_taken_for_this(self):
        self.lay_out(header="template <class T> struct Node {\n    int n;\n"
                            "    void take(Node *other) { [=] { n = other->n; }(); [other] { ++other->n; }(); }\n};\n")
        self.assert_same_facts_after("Node<int> a, b; a.take(&b);")

    def test_with_the_standard_library(self):
        self.lay_out(header="#pragma once\n#include <map>\n#include <sstream>\n#include <typeinfo>\n#include <vector>\n"
                            "struct Base { virtual ~Base(); };\nstruct Leaf : Base {};\nBase &base();\n"
                            'struct Row { std::vector<std::string> cells{"a"}; };\n')
        self.assert_same_facts_after("std::map<int, Row> rows; rows[n]; std::ostringstream out; out << n;"
                                     "for (auto &[key, row] : rows) row = Row(); (void)dynamic_cast<Leaf &>(base());")

    def test_a_conversion_that_only_a_template_names(self):
        self.lay_out(header="template <class T> struct Loose { Loose(const Loose &); };\n"
                            "template <class T> struct Tight { operator Loose<T>() &&; };\nTight<int> make();\n"
                            "template <class T> struct Holder { Holder() : held{make()} {} Loose<int> held; };\n")
        self.assert_same_facts_after("")

    def test_macros_and_headers_of_the_command_come_before_it(self):
        self.write("forced.hpp", "inline void forced() { throw 1; }\n")
        self.lay_out("-DLOUD=forced()", "-include", "forced.hpp", header="#undef LOUD\n")
        self.assert_same_facts_after("\n#ifdef LOUD\nLOUD;\n#endif\n")

    def test_a_touched_header_leaves_it_current(self):
        self.scan()
        os.utime(self.root / "lib/shop.hpp", (1, 1))
        self.assertTrue(self.edit_uses_preamble())

    def test_a_touched_header_is_still_read_only_once(self):
        self.lay_out(header="#pragma once\n#ifdef SEEN\n#define TWICE\n#endif\n#define SEEN\n")
        again = '\n#include "shop.hpp"\n#ifndef TWICE\nthrow n;\n#endif\n'
        self.scan()
        self.assertTrue(self.edit_uses_preamble(again))
        os.utime(self.root / "lib/shop.hpp", (1, 1))
        self.assertFalse(self.edit_uses_preamble(again))
        self.assertTrue(self.edit_uses_preamble(again))

    def test_a_header_that_an_edit_includes_later_is_an_input(self):
        self.scan()
        self.write("late.hpp", ";")
        self.assertTrue(self.edit_uses_preamble('\n#include "late.hpp"\n'))
        self.write("late.hpp", "throw n;")
        self.assertTrue(self.uses_preamble())

    def test_outdated(self):
        header = self.root / "lib/shop.hpp"
        self.scan()
        before = header.stat()
        header.write_text(SHOP.replace("throw 1", "(void)1"))
        os.utime(header, ns=(before.st_atime_ns, before.st_mtime_ns))
        self.assertFalse(self.edit_uses_preamble("CHECK(n);"))
        self.assertTrue(self.edit_uses_preamble("CHECK(n);"))
        self.write("first/shop.hpp", SHOP)
        self.assertFalse(self.edit_uses_preamble("CHECK(n);"))
        self.assertFalse(self.edit_uses_preamble("FAIL(n);", prefix=PREFIX.replace("throw x", "(void)x")))
        self.assertEqual(len(self.files()), 1)

    def test_damaged(self):
        def flip(at):
            return lambda whole: whole[:at] + bytes([whole[at] ^ 1]) + whole[at:][1:]

        self.scan()
        file, = self.files()
        for damage in [lambda whole: b"", lambda whole: whole[:-8], flip(5000), flip(-100), flip(-1)]:
            file.write_bytes(damage(file.read_bytes()))
            self.assertFalse(self.edit_uses_preamble())
            self.assertTrue(self.edit_uses_preamble())

    def test_an_error_is_that_of_a_whole_parse(self):
        self.scan()
        self.edit("Box<void> box;")
        self.assertEqual(self.scan(status=2).stderr, self.scan("--no-cache", status=2).stderr)

    def test_one_that_gives_other_facts_is_not_used_or_made_again(self):
        for header in ["template <class T> auto twice = [](T n) { return n + n; };\n",
                       '#define A 1\n#pragma push_macro("A")\n', "const char *file = __BASE_FILE__;\n"]:
            with self.subTest(header):
                self.lay_out(header=header)
                self.scan()
                before = self.inodes()
                self.assertFalse(self.edit_uses_preamble())
                self.assertEqual(self.inodes(), before)

    def test_staged(self):
        def staged():
            run = subprocess.run([ESAUDIT, "check", "--staged"], cwd=self.root, capture_output=True, encoding="utf-8",
                                 env={**os.environ, "ESAUDIT_STATISTICS": "1", "ESAUDIT_PREAMBLES": "wait"})
            return run.returncode, "preambles: used" in run.stderr

        (self.root / ".esaudit.yaml").unlink()
        self.git("init")
        self.edit()
        subprocess.run([ESAUDIT, "init"], cwd=self.root, check=True, capture_output=True,
                       env={**os.environ, "ESAUDIT_PREAMBLES": "wait"})
        self.edit("CHECK(n);")
        self.git("add", ".")
        self.edit()
        self.assertEqual(staged(), (1, True))
        self.edit("CHECK(n);")
        self.git("add", ".")
        self.write("lib/shop.hpp", SHOP.replace("throw 1", "(void)1"))
        self.assertEqual(staged(), (1, False))
        self.edit("CHECK(n);")
        self.git("add", "till.cpp")
        self.assertEqual(staged(), (1, True))

    def test_over_the_limit(self):
        self.scan()
        self.write(".esaudit/preambles/0.pch", "x" * (2 << 20))
        self.write(".esaudit.yaml", "cache_limit: 1\n")
        self.assertTrue(self.edit_uses_preamble())
        self.assertEqual(len(self.files()), 1)
        self.lay_out(header="#include <string>\n")
        self.scan()
        self.assertEqual(self.files(), [])

    def test_none_without_a_cache_or_when_turned_off_or_for_small_headers(self):
        self.scan("--no-cache")
        for mode in "01":
            self.edit()
            self.scan(mode=mode)
        self.assertFalse(self.folder.exists())
        self.edit()
        self.scan()
        self.edit()
        self.assertNotIn("preambles:", self.scan("--no-cache").stderr)
        self.assertFalse(self.uses_preamble(mode="0"))
        self.assertIn("ESAUDIT_PREAMBLES must be", self.scan(mode="yes", status=2).stderr)

    def test_is_made_in_the_background(self):
        self.lay_out(header=SHOP + "// padding\n" * 200000)
        self.scan(mode="1")
        self.assertEqual(self.files(), [])
        self.edit()
        self.scan(mode="1")
        for _ in range(600):
            if [file.suffix for file in self.files()] == [".pch"]:
                break
            time.sleep(0.1)
        self.assertTrue(self.edit_uses_preamble())

    def test_only_a_few_units_get_one_and_those_may_have_shared_a_parse(self):
        def units(count, value):
            self.sources({f"{n}.cpp": f'#include "shop.hpp"\nint f{n}() {{ return {value}; }}\n' for n in range(count)},
                         "-Ilib")
            return self.show("cached", ESAUDIT_PREAMBLES="wait")

        self.assertEqual((units(5, 0)["shared"], self.files()), (5, []))
        self.assertEqual((units(2, 1)["shared"], len(self.files())), (2, 2))
        self.assertEqual(units(2, 2)["precompiled"], 2)

    def test_in_a_moved_checkout(self):
        self.scan()
        self.root = shutil.copytree(self.root, self.outside / "other")
        self.lay_out(header=SHOP)
        self.assertFalse(self.edit_uses_preamble("CHECK(n);"))


if __name__ == "__main__":
    unittest.main()
