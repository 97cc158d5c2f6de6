"""What is read from tokens and from the indexer: sites, macros, the parts of statements, and hidden callees."""
import unittest

from units import Unit, run


class Sites(unittest.TestCase):
    def site(self, statement):
        unit = Unit("""
            struct S { int run(); }; int f(int = 0); extern S s;
            #define INNER(x) f(x)
            #define OUTER() INNER(1)
            #define CHECK(x) do { if (!(x)) return; } while (0)
            #define ALIAS CHECK
            #define CALL(x) x.run()
            #define OBJECT s
            void use() { %s }""" % statement)
        (call,) = unit.one("use")["calls"]
        return call["site"]["text"], [tuple(macro) for macro in call["site"]["macros"]]

    def test_text(self):
        self.assertEqual(self.site("f( 1 + // one\n 2);"), ("f( 1 + 2)", []))
        text, _ = self.site('f(sizeof "%s");' % ("é" * 80))
        self.assertTrue(text.endswith("é...") and len(text.encode()) <= 100, text)

    def test_macros(self):
        for statement, expected in {
            "INNER(2);": ("INNER(2)", [("INNER", False)]),
            "OUTER();": ("OUTER()", [("OUTER", False), ("INNER", False)]),
            "CHECK(f(1));": ("f(1)", [("CHECK", True)]),
            "ALIAS(f(1));": ("f(1)", [("ALIAS", True)]),
            "CHECK(INNER(1) > 0);": ("INNER(1)", [("CHECK", True), ("INNER", False)]),
            "CALL(s);": ("CALL(s)", [("CALL", False)]),
            "OBJECT.run();": ("OBJECT.run()", []),
        }.items():
            with self.subTest(statement):
                self.assertEqual(self.site(statement), expected)


PRELUDE = """
    bool a(), b(), c(); int n();
    struct Guard { Guard(); ~Guard(); };
    void *operator new(decltype(sizeof 0), int); void *operator new[](decltype(sizeof 0), int);
    """


def shape_of(body, macros=""):
    """The IR of a body, without what its sites say."""
    done = run({"a.cpp": f"{PRELUDE}\n{macros}\nvoid use() {{ {body} }}"}, "a.cpp", "--", "-std=c++20")
    assert done.returncode == 0 and not done.stderr, done.stderr
    return [line.split(";")[0].rstrip() for line in done.stdout.splitlines()[1:]]


class Parts(unittest.TestCase):
    def test_lookalikes_differ_and_macros_change_nothing(self):
        bodies = ["if (a(); b()) c();", "if (a()) b(); else c();", "for (a();;) b();", "for (; a();) b();",
                  "for (;; a()) b();", "for (a(); b();) c();", "for (; a(); b()) c();", "for (a();; b()) c();",
                  "new int[n()];", "new int(n());", "new (n()) int;", "new (n()) int[n()];", "new (n()) int(n());",
                  "Guard *p{}; delete p;", "Guard *p{}; delete[] p;"]
        shapes = {body: shape_of(body) for body in bodies}
        self.assertEqual(len({tuple(shape) for shape in shapes.values()}), len(bodies))
        for body in bodies:
            with self.subTest(body):
                self.assertEqual(shape_of("BODY", f"#define BODY {body}"), shapes[body])
                self.assertEqual(shape_of(f"SAME({body})", "#define SAME(x) x"), shapes[body])

    def test_a_macro_for_the_keyword(self):
        self.assertEqual(shape_of("NEW int[n()];", "#define NEW new (1)"), shape_of("new (1) int[n()];"))
        self.assertEqual(shape_of("LOOP(, a(), ) b();", "#define LOOP(x, y, z) for (x; y; z)"),
                         shape_of("for (; a();) b();"))

    def test_hidden_init_statements(self):
        unit = Unit(PRELUDE + """
            int items[2];
            void in_switch() { switch (Guard g; n()) {} }
            void in_range() { for (Guard g; int i : items) {} }
            void expression() { switch (a(); n()) {} }""")
        self.assertIn("Guard::Guard()", unit.callees("in_switch"))
        self.assertIn("Guard::Guard()", unit.callees("in_range"))
        self.assertIn("?", unit.callees("expression"))


class HiddenCallees(unittest.TestCase):
    def test_elements_in_braces(self):
        unit = Unit("""
            struct Text { Text(const char *, int = 0); Text(double); Text(const Text &); Text(int, int); };
            struct Source { operator Text() const; };
            struct Row { Text text; };
            void literal() { Row r{"a"}; }
            void copied(Text &t) { Row r{t}; }
            void widened() { Row r{1.0f}; }
            void converted(Source s) { Row r{s}; }
            void braced() { Row r{{1, 2}}; }""")
        self.assertEqual({name: unit.callees(name) for name in ["literal", "copied", "widened", "converted", "braced"]},
                         {"literal": ["Text::Text(const char *, int)"], "copied": ["Text::Text(const Text &)"],
                          "widened": ["Text::Text(double)"], "converted": ["Source::operator Text() const"],
                          "braced": ["Text::Text(int, int)"]})

    def test_range_for(self):
        unit = Unit("""
            template <class T> struct Step { T &operator++() { return static_cast<T &>(*this); } };
            struct It : Step<It> { int operator*(); friend bool operator!=(It, It); };
            struct Range { It begin(); It end(); It begin() const; It end() const; };
            void use(const Range &r) { for (int x : r) {} }""")
        self.assertEqual(set(unit.callees("use")), {"Range::begin() const", "Range::end() const", "It::operator*()",
                                                    "operator!=(It, It)", "Step::operator++()"})

    def test_structured_bindings(self):
        unit = Unit("""
            #include <utility>
            void zero(), one();
            struct Two { template <int I> int get() const { if constexpr (I) one(); else zero(); return I; } };
            template <> struct std::tuple_size<Two> { static constexpr int value = 2; };
            template <std::size_t I> struct std::tuple_element<I, Two> { using type = int; };
            void use(Two &two) { auto &[x, y] = two; }""")
        reached = [unit.functions[call["callee"]]["calls"][0]["callee"] for call in unit.one("use")["calls"]]
        self.assertEqual([unit.signature(key) for key in reached], ["zero()", "one()"])


if __name__ == "__main__":
    unittest.main()
