"""Which bodies get a row, and their ids and hashes."""
import unittest

from units import Unit, run


class Ids(unittest.TestCase):
    def test_types_are_as_written_whatever_the_white_space(self):
        unit = Unit("""
            template <class T> struct List {};
            namespace shop { inline namespace v1 {
            struct Item {};
            using Count = unsigned long;
            struct Cart {
                Cart(int) {}
                ~Cart() {}
                void add(const   Item& item) const {}
                void add(Count n, List<List<int> >*, ...) && {}
                explicit operator bool() const { return true; }
                friend bool operator==(Cart const&, Cart const&) { return true; }
                Cart(const Cart &) = default;
                void declared();
                void deleted() = delete;
            };
            namespace { void hidden() { [] {}(); struct Local { void run() {} }; } }
            } }""")
        self.assertEqual(set(unit.definitions()), {
            "shop::Cart::Cart(int)", "shop::Cart::~Cart()", "shop::Cart::add(const Item &) const",
            "shop::Cart::add(Count, List<List<int>> *, ...) &&", "shop::Cart::operator bool() const",
            "shop::operator==(const Cart &, const Cart &)", "shop::hidden()", "shop::hidden::Local::run()"})

    def test_specialisations_and_constrained_overloads_differ(self):
        unit = Unit("""
            template <class T> struct Box { void put(T) {} };
            template <class T> struct Box<T *> { void put(T) {} };
            template <> struct Box<int> { void put(int) {} };
            template <class T> T parse() { return {}; }
            template <> long parse<long>() { return 1; }
            template <class T> requires (sizeof(T) == 1) void pick(T) {}
            template <class T> requires (sizeof(T) > 1) void pick(T) {}
            void brief(auto x) {}""")
        self.assertEqual(set(unit.definitions()), {
            "Box::put(T)", "Box<T *>::put(T)", "Box<int>::put(int)", "parse()", "parse<long>()", "pick(T)",
            "pick(T) #2", "brief(auto)"})

    def test_instantiations_share_the_definition_of_their_pattern(self):
        unit = Unit("""
            namespace n {
            template <class T> constexpr auto twice(T x) { return x + x; }
            int use() { return twice(1) + twice(2L); }
            }""")
        found = [f for f in unit.functions.values() if f["name"] == "n::twice"]
        self.assertEqual([f["definition"]["id"] for f in found], ["n::twice(T)"] * 3)
        self.assertEqual(sorted("pattern" in f["flags"] for f in found), [False, False, True])
        self.assertTrue(all("instantiation" in f["flags"] for f in unit.all("n::twice")))

    def test_lines_and_comment(self):
        unit = Unit("""\
            /** Throws nothing. */
            template <class T> int f(T);
            template <class T>
            int
            f(T)
            {
                return 1;
            }""")
        found = unit.definitions()["f(T)"]
        self.assertEqual((found["first_line"], found["line"], found["end_line"]), (3, 5, 8))
        self.assertEqual(found["comment"], "/** Throws nothing. */")

    def test_a_promise_is_kept_beside_the_definitions_own_comment(self):
        unit = Unit("""\
            /// Strong
            /// guarantee.
            [[nodiscard]] int f();
            /// Counts.
            int f() { return 1; }
            /// Throws nothing.

            /// Counts too.
            int g() { return 1; }""")
        self.assertEqual(unit.definitions()["f()"]["comment"].split(), "/// Strong /// guarantee.".split())
        self.assertIsNone(unit.definitions()["g()"]["comment"])

    def test_every_kind_of_line_end_counts_once(self):
        for end in ["\n", "\r\n", "\r"]:
            with self.subTest(repr(end)):
                header = end.join(["", "inline void", "f()", "{", "}", ""])
                found = Unit('#include "h.h"\n', files={"h.h": header}).definitions()["f()"]
                self.assertEqual((found["first_line"], found["line"], found["end_line"]), (2, 3, 5))

    def test_a_system_folder_under_the_root_counts(self):
        unit = Unit("#include <lib.h>\n#include <cstdlib>\n", flags=["-isystem", "vendor"],
                    files={"vendor/lib.h": "inline void unused() {}"})
        self.assertEqual([(d["file"], d["in_main_file"]) for d in unit.definitions().values()],
                         [("vendor/lib.h", False)])
        self.assertLessEqual({"a.cpp", "vendor/lib.h"}, set(unit.facts["inputs"]))
        self.assertTrue(any(path.startswith("/") and path.endswith("/cstdlib") for path in unit.facts["inputs"]))


class Lambdas(unittest.TestCase):
    TYPES = "struct Fn { template <class F> Fn(F) {} };\n"

    def lambdas(self, source, **more):
        return {id_: found for id_, found in Unit(self.TYPES + source, **more).definitions().items() if "lambda" in id_}

    def test_each_that_no_function_contains_is_named_after_its_holder(self):
        for source, ids in {
            "auto handler = [](int n) {};": ["handler::lambda(int)"],
            "namespace n { namespace { Fn f = [](const char *) mutable {}; } }": ["n::f::lambda(const char *)"],
            "Fn all[] = {[] {}, [](int) {}, [] {}};": ["all::lambda()", "all::lambda(int)", "all::lambda() #2"],
            "int once = [] { return 1; }();": ["once::lambda()"],
            "struct S { static Fn a; static inline Fn b = [] {}; Fn c = [this] {}; }; Fn S::a = [] {};":
                ["S::a::lambda()", "S::b::lambda()", "S::c::lambda()"],
            "void f(Fn done = [] {}); void f(Fn other) {}": ["f::done::lambda()"],
            "namespace n { template <class T> void f(T, Fn g = [](T) {}) {} void use() { f(1); } }":
                ["n::f::g::lambda(T)"],
            "template <class T> struct Box { Fn f = [](T) {}; }; Box<int> box;": ["Box::f::lambda(T)"],
            "template <class T> auto v = [](T) {};": ["v::lambda(T)"],
            "template <class T> auto v = [](T) {}; void use() { v<int>(1); }": ["v::lambda(T)"],
            "auto any = [](auto x) {};": ["any::lambda(auto)"],
            "auto any = [](auto x) {}; void use() { any(1); any(1L); }": ["any::lambda(auto)"],
            "using Deleter = decltype([](int *) {});": ["Deleter::lambda(int *)"],
            "auto outer = [] { return [](int) {}; };": ["outer::lambda()"],
            "struct S { Fn f; S() : f([] {}) { struct Local { Fn g = [] {}; }; static Fn h = [] {}; } };": [],
        }.items():
            with self.subTest(source):
                self.assertCountEqual(self.lambdas(source), ids)

    def test_a_name_made_from_the_line_is_not_in_the_id(self):
        macros = ("#define PASTE(a, b) a##b\n#define JOIN(a, b) PASTE(a, b)\n"
                  "#define ON(name, f) static Fn JOIN(on_, __LINE__)(f);\n")
        for gap in ["", "\n\n"]:
            self.assertCountEqual(self.lambdas(macros + gap + 'ON("save all", [] {})\nON(quit, [] {})'),
                                  ["ON::save_all::lambda()", "ON::quit::lambda()"])

    def test_instantiations_share_the_definition(self):
        unit = Unit("auto any = [](auto x) {}; void use() { any(1); any(1L); }")
        found = [f for f in unit.functions.values() if f["definition"] and "any::" in f["definition"]["id"]]
        self.assertEqual(sorted("pattern" in f["flags"] for f in found), [False, False, True])

    def test_hashes_cover_its_own_tokens(self):
        def hashed(source):
            (found,) = self.lambdas(source).values()
            return found["hash"], found["body_hash"]

        plain = hashed("auto f = [](int n) { return n; };")
        self.assertEqual(hashed("int x;\nFn g = [](int n)\n{\n return n; /* same */ };"), plain)
        signature = hashed("auto f = [](long n) { return n; };")
        self.assertEqual((signature[0] == plain[0], signature[1] == plain[1]), (False, True))
        self.assertFalse(set(hashed("auto f = [](int n) { return -n; };")) & set(plain))


PRELUDE = "template <class T> struct V {}; struct B { B(int); }; int g(const char *);\n"


def hashes(source):
    (found,) = Unit(PRELUDE + source).definitions().values()
    return found["hash"], found["body_hash"]


class Hashes(unittest.TestCase):
    PLAIN = 'int f(int a, int b) { V<V<int>> v; return g("one two") + a++ + b; }'

    def test_layout_changes_nothing(self):
        for source in [
            '\n\nint f(int a,int b)\r\n{\r\n  V<V<int> > v; // why\r\n  return g("one two") + a ++ + b; /* " */\r\n}',
            'int f(int a, int b) { V<V<int>> v; return g("one "\n "two") + a++ + b; }',
            'int f(int a, int b) { V<V<int>> v; ret\\\nurn g("one \\\r\ntwo") + a+\\\n+ + b; }',
        ]:
            with self.subTest(source):
                self.assertEqual(hashes(source), hashes(self.PLAIN))

    def test_any_other_edit_does(self):
        edits = [("a++ + b", "a + ++b"), ("one two", "one  two"), ("int f", "[[nodiscard]] int f"),
                 (") {", ") noexcept {"), ("; }", ";\n#if 0\nx\n#endif\n}")]
        found = {hashes(self.PLAIN.replace(*edit))[0] for edit in edits} | {hashes(self.PLAIN)[0]}
        self.assertEqual(len(found), len(edits) + 1)

    def test_a_splice_continues_or_closes_a_comment(self):
        for comment in ["// a \\ b \\\n g(0);\n", "/* a * \\ b *\\\n/", "/***/"]:
            with self.subTest(comment):
                self.assertEqual(hashes(f"void f() {{ {comment} g(0); }}"), hashes("void f() { g(0); }"))

    def test_a_break_that_ends_an_escape_counts(self):
        self.assertNotEqual(hashes(r'void f() { g("\x1" "2"); }'), hashes(r'void f() { g("\x12"); }'))

    def test_raw_strings(self):
        source = 'void f() { g(R"x(a )" // b\n c)x"); }'
        self.assertEqual(hashes(source), hashes(source.replace("\n", "\r\n")))
        self.assertNotEqual(hashes(source), hashes(source.replace("// b", "// d")))

    def test_the_body_hash_follows_a_rename(self):
        old, new, edited = (hashes(f"struct {name} : B {{ {name}() : B({n}) {{}} }};")
                            for name, n in [("Old", 1), ("New", 1), ("Old", 2)])
        self.assertNotEqual(old[0], new[0])
        self.assertEqual(old[1], new[1])
        self.assertNotEqual(old[1], edited[1])

    def test_the_value_is_fixed_because_baselines_hold_it(self):
        self.assertEqual(hashes(self.PLAIN)[0], "eb5e1557fb6445bd")


class Macros(unittest.TestCase):
    SOURCE = """\
        #define TEST(suite, name) struct suite##_##name { void Body(); }; void suite##_##name::Body()
        #define GETTER(name) int get_##name() { return 1; }
        #define WRAP(...) __VA_ARGS__
        TEST(Cart, Adds) {
            int first;
        }
        GETTER(size)
        WRAP(void one() { int a; }
             void two() { int b; })"""

    def changed_by(self, old, new):
        before, after = Unit(self.SOURCE).definitions(), Unit(self.SOURCE.replace(old, new)).definitions()
        return {id_ for id_ in before if before[id_]["hash"] != after[id_]["hash"]}

    def test_ids_and_lines(self):
        self.assertEqual({id_: (d["line"], d["end_line"]) for id_, d in Unit(self.SOURCE).definitions().items()},
                         {"Cart_Adds::Body()": (4, 6), "get_size()": (7, 7), "one()": (8, 8), "two()": (9, 9)})

    def test_each_hash_covers_its_own_body(self):
        self.assertEqual(self.changed_by("first", "second"), {"Cart_Adds::Body()"})
        self.assertEqual(self.changed_by("return 1", "return 2"), {"get_size()"})
        self.assertEqual(self.changed_by("int b", "int c"), {"two()"})
        self.assertEqual(self.changed_by("{ return 1; }", "{ \\\n return 1; \\\n }"), set())


class Errors(unittest.TestCase):
    def test_functions_that_lost_code_say_so(self):
        unit = Unit("""\
            #include "missing.h"
            void fine() {}
            void broken() { for (auto x : nothing) fine(); }
            template <class T> void generic(T t) { t.absent(); }
            void requester() { generic(1); }
            struct Holder { Missing field; void use() { field.run(); } };""", allow_errors=True)
        self.assertEqual([error["line"] for error in unit.facts["errors"]][:2], [1, 3])
        self.assertNotIn("errors", unit.flags("fine"))
        for name in ["broken", "requester", "Holder::use"]:
            self.assertIn("errors", unit.flags(name), name)

    def test_a_class_that_holds_itself(self):
        unit = Unit("""
            struct S { S s; S(); ~S(); };
            struct Implicit { Implicit all[2]; virtual void f(); };
            template <class T> struct Box { Box inner; ~Box() {} };
            template <class T> struct Loop : Loop<T> { ~Loop() {} };
            void use() { S s, t = s; Implicit i; Box<int> box; Loop<int> loop; }""", allow_errors=True)
        self.assertIn("errors", unit.flags("use"))

    def test_a_bad_initialiser_vanishes(self):
        unit = Unit("int f(); void use() { int n = f() + nothing; }", allow_errors=True)
        self.assertIn("errors", unit.flags("use"))

    def test_warnings_are_never_errors(self):
        self.assertEqual(Unit("void f() { int unused; }", flags=["-Wall", "-Werror"]).facts["errors"], [])

    def test_no_unit_at_all(self):
        self.assertIn("absent.cpp: no such file", run({}, "absent.cpp").stderr)
        done = run({"a.cpp": ""}, "a.cpp", environment={"ESAUDIT_LIBCLANG": "./absent.so"})
        self.assertIn("cannot load libclang", done.stderr)
        self.assertEqual(done.returncode, 2)

    def test_deep_nesting(self):
        unit = Unit("int f(int x) { return x" + " + x" * 20000 + "; }")
        self.assertIn("body", unit.flags("f"))

    def test_long_chain_of_else_if(self):
        unit = Unit("void g(); void f(int x) { " + "if (x) g(); else " * 10000 + "; }")
        self.assertEqual(len(unit.one("f")["calls"]), 10000)

    def test_too_many_brackets(self):
        unit = Unit("int f() { return " + "(" * 3000 + "1" + ")" * 3000 + "; }", allow_errors=True)
        self.assertIn("bracket nesting", unit.facts["errors"][0]["message"])


if __name__ == "__main__":
    unittest.main()
