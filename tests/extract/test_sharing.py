"""Units share the parse of the headers that they begin with, and mean what they would alone."""
import random
import unittest

from workspace import Workspace, facts, names

COMMON = """#pragma once
struct Part { Part(int); Part(const Part &); ~Part(); };
struct Whole { Part part; };
template <class T> struct Box { T item; virtual ~Box() { item.~T(); } virtual void spin() { throw item; } };
template <class T> constexpr T twice(T value) { return value + value; }
#define CHECK(x) if (!(x)) throw 1
/// Documented.
inline int common() { Box<int> box; Whole whole{1}; CHECK(twice(2)); return sizeof __FILE__; }
"""

EITHER = "#if %s\n#define VALUE 1\n#else\n#define VALUE 0\n#endif"

LIBRARY_USER = """
struct Item { std::string name; ~Item() {} };
int use%d(std::vector<std::pair<Item, Item>> &all, const std::pair<Item, Item> &one) {
  auto copy = one;
  all.push_back(copy);
  return std::max(isalpha(copy.first.name[0]), 1);
}
"""


def guarded(name, text):
    return f"#ifndef {name}\n#define {name}\n{text}\n#endif\n"


class Sharing(Workspace):
    def compare(self, texts, *flags, shared):
        """The result, which is the same without sharing; `shared` units shared their headers."""
        self.sources({".esaudit.yaml": "tolerate_errors: ['**']", **texts}, "-std=c++17", *flags)
        plain = self.show("uncached", ESAUDIT_SHARE_HEADERS="0")
        self.assertEqual(plain["shared"], 0)
        self.assertTrue(plain["bodies"])
        for jobs in "13":
            result = self.show("uncached", jobs)
            self.assertEqual(facts(result), facts(plain))
            self.assertEqual(result["shared"], shared)
        return plain

    def pair(self, start, texts, *flags, shared):
        """Two units that begin with `start`."""
        units = {f"{name}.cpp": f"{start}\nint {name}() {{ return VALUE; }}\n" for name in "ab"}
        return self.compare({**units, **texts}, *flags, shared=shared)


class Shares(Sharing):
    def test_a_common_header(self):
        result = self.pair('#include "common.h"', {"common.h": COMMON}, "-DVALUE=common()", shared=2)
        self.assertEqual(result["errors"], [])
        self.assertIn("Box::spin", names(result))

    def test_a_tree_of_headers_behind_each_units_own(self):
        texts = {"inc/common.h": COMMON, "inc/more.h": guarded("MORE_H", '#include "common.h"\nvoid more();')}
        for name, header in zip("abcde", ["common", "common", "more", "more", "more"]):
            texts[f"src/{name}.h"] = guarded(f"{name}_H", f'#include "{header}.h"\nint {name}();')
            texts[f"src/{name}.cpp"] = f'// A unit.\r\n#include "{name}.h"\r\nint {name}() {{ return common(); }}'
        self.assertEqual(self.compare(texts, "-Iinc", shared=5)["errors"], [])

    def test_a_header_behind_one_without_a_guard(self):
        self.pair('#include "own.h"', {"own.h": '#include "common.h"\n#define VALUE common()', "common.h": COMMON},
                  shared=2)

    def test_a_forced_header(self):
        self.pair("#define VALUE common()", {"common.h": COMMON}, "-include", "common.h", shared=2)

    def test_standard_headers_in_any_order(self):
        texts = {}
        for number in range(3):
            headers = ["vector", "string", "algorithm", "utility", "type_traits", "ctype.h", "cstdio"]
            random.Random(number).shuffle(headers)
            lines = [f"#include <{header}>\n" for header in ["cstddef", *headers]]
            lines.insert(2, "#ifndef NO_ERRNO\n#include <errno.h>\n#endif\n#include <cassert>\n")
            texts[f"{number}.cpp"] = "".join(lines) + LIBRARY_USER % number
        self.assertEqual(self.compare(texts, "-O2", shared=3)["errors"], [])

    def test_more_forks_than_trunks_may_nest(self):
        texts = {f"{n}.h": f"#pragma once\nint f{n}();" for n in range(28)}
        for count in range(1, 29):
            lines = "".join(f'#include "{n}.h"\n' for n in range(count))
            texts[f"{count}.cpp"] = f"{lines}int f{count - 1}() {{ return f0(); }}"
        self.compare(texts, shared=28)

    def test_the_cache_covers_shared_headers(self):
        self.pair('#include "h.h"', {"h.h": '#pragma once\n#include "value.h"', "late/value.h": "#define VALUE 1"},
                  "-Iearly", "-Ilate", shared=2)
        self.assertEqual([self.show("cached")["shared"] for _ in range(2)], [2, 0])
        for name in ["late/value.h", "early/value.h"]:
            self.write(name, f"#define VALUE {len(name)}")
            result = self.show("cached")
            self.assertEqual(result["shared"], 2)
            self.assertEqual(facts(result), facts(self.show("uncached", ESAUDIT_SHARE_HEADERS="0")))

    def test_nothing_cached_once_it_is_turned_off(self):
        self.pair('#include "common.h"', {"common.h": COMMON}, "-DVALUE=1", shared=2)
        self.assertEqual([self.show("cached", ESAUDIT_SHARE_HEADERS=on)["parsed"] for on in "1100"], [2, 0, 2, 0])


class KeepsItsMeaning(Sharing):
    CHOICE = ("#pragma once\n#if defined LOUD || defined LOUD_H\n"
              "#define VALUE (throw 1, 1)\n#else\n#define VALUE 0\n#endif\n")

    def test_a_macro_before_the_first_include(self):
        self.pair('#define LOUD\n#include "h.h"', {"h.h": self.CHOICE}, shared=0)

    def test_other_flags(self):
        self.pair('#include "h.h"', {"h.h": self.CHOICE}, shared=2)
        self.database(self.entry("a.cpp", "-DLOUD"), self.entry("b.cpp"))
        self.assertEqual(self.show("uncached")["shared"], 0)

    def test_a_header_that_looks_for_its_includers_guard(self):
        self.compare({"h.h": self.CHOICE, "loud.h": guarded("LOUD_H", '#include "h.h"'),
                      "a.cpp": '#include "loud.h"\nint a() { return VALUE; }',
                      "b.cpp": '#include "h.h"\nint b() { return VALUE; }'}, shared=1)

    def test_a_header_that_reads_its_includers_guard_without_spelling_it(self):
        reader = "#pragma once\n#define HAS(x) FEATURE_##x\n" + EITHER
        for guard, test, flags, shared in [("APP_H", "LOUD", ["-DLOUD=APP_H"], 1), ("FEATURE_LOG", "HAS(LOG)", [], 0)]:
            app = f'#ifndef {guard}\n#define {guard} 1\n#include "h.h"\n#endif'
            self.compare({"h.h": reader % test, "app.h": app, "a.cpp": '#include "app.h"\nint a() { return VALUE; }',
                          "b.cpp": '#include "h.h"\nint b() { return VALUE; }'}, *flags, shared=shared)

    def test_a_setting_of_the_library_that_is_written_like_a_guard(self):
        start = '#include "setting.h"\n#include <vector>'
        self.pair(start, {"setting.h": guarded("_GLIBCXX_DEBUG", "")}, "-DVALUE=sizeof(std::vector<int>)", shared=2)
        # Named like a guard too: it keeps the library's own header out.
        self.pair('#include "setting.h"\n#include <errno.h>\n' + EITHER % "defined EDOM",
                  {"setting.h": guarded("_ERRNO_H", "")}, shared=0)

    def test_a_guard_that_a_flag_has_set(self):
        self.compare({"h.h": "#pragma once\ninline int h() { return 1; }", "off.h": guarded("OFF_H", '#include "h.h"'),
                      "a.cpp": '#include "off.h"\nint a() { return h(); }', "b.cpp": '#include "h.h"'},
                     "-DOFF_H", shared=1)

    def test_headers_that_include_each_other(self):
        self.compare({"x.h": '#pragma once\n#include "y.h"\nenum { X = __COUNTER__ };',
                      "y.h": '#pragma once\n#include "x.h"\nenum { Y = __COUNTER__ };',
                      "a.cpp": '#include "x.h"\nint a() { return X; }',
                      "b.cpp": '#include "x.h"\nint b() { return Y; }'}, shared=0)

    def test_a_header_without_a_guard(self):
        again = "#ifdef VALUE\n#undef VALUE\n#define VALUE 2\n#else\n#define VALUE 1\n#endif"
        self.pair("#include <h.h>", {"own/h.h": again}, "-Iown", shared=0)
        self.pair("#include <h.h>", {}, "-isystem", "own", shared=0)

    def test_a_guard_that_is_undefined_again(self):
        self.pair('#include "h.h"', {"h.h": guarded("H", "#undef H\nstatic_assert(__COUNTER__ + 1);")},
                  "-DVALUE=__COUNTER__", shared=0)

    def test_a_header_of_the_same_name_beside_one_unit(self):
        self.compare({"inc/h.h": "#pragma once\n#define VALUE 1", "two/h.h": "#pragma once\n#define VALUE 2",
                      **{f"{name}.cpp": '#include "h.h"\nstatic int f() { return VALUE; }'
                         for name in ["one/a", "one/b", "two/c"]}}, "-Iinc", shared=2)

    def test_a_project_header_that_shadows_a_standard_one(self):
        body = "\nstatic int f() { return VALUE; }"
        self.compare({"own/climits": self.CHOICE, "own/cfloat": "#pragma once\n#define LOUD",
                      "a.cpp": "#include <cfloat>\n#include <climits>" + body,
                      "b.cpp": "#include <climits>\n#include <cfloat>" + body}, "-Iown", shared=0)

    def test_a_unit_gets_no_header_that_it_lacks(self):
        result = self.compare({"a.cpp": "#include <cstddef>\n#include <cstdlib>\nvoid a() { std::abort(); }",
                               "b.cpp": "#include <cstddef>\nvoid b() { std::abort(); }",
                               "c.cpp": "#include <cstddef>\nint abort = 1;"}, shared=2)
        self.assertEqual({error["unit"] for error in result["errors"]}, {"b.cpp"})

    def test_a_condition_on_a_standard_macro(self):
        result = self.pair("#ifdef EOF\n#include <cstdlib>\n#endif\n#include <cstdio>", {}, "-DVALUE=EXIT_FAILURE",
                           shared=0)
        self.assertEqual(len(result["errors"]), 2)

    def test_ctype_h_before_any_cpp_header(self):
        self.pair("#include <ctype.h>\n#include <cstddef>", {}, "-O2", "-DVALUE=isalpha(65)", shared=2)

    def test_macros_that_know_the_main_file(self):
        self.pair('#include "h.h"', {"h.h": "#pragma once\n#define VALUE __INCLUDE_LEVEL__"}, shared=0)
        self.pair('#include "h.h"', {"h.h": "#pragma once"}, "-DVALUE=sizeof __BASE_FILE__", shared=0)

    def test_errors(self):
        self.assertTrue(self.pair('#include "h.h"', {"h.h": "#pragma once\nint x = nowhere;"}, "-DVALUE=1",
                                  shared=0)["errors"])
        self.assertTrue(self.pair('#include "gone.h"', {}, "-DVALUE=1", shared=0)["errors"])

    def test_flags_that_the_compiler_refuses(self):
        self.pair('#include "h.h"', {"h.h": self.CHOICE}, "-march=unheard-of", shared=2)
        self.assertTrue(self.pair('#include "h.h"', {}, "-stdlib=unheard-of", shared=0)["errors"])


if __name__ == "__main__":
    unittest.main()
