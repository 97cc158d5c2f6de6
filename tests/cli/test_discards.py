"""When a defect is said to break only an object that every caller discards."""
import unittest

from defective import DefectTest

NEST = "int depth = 0; void run(int n) { ++depth; check(n); --depth; }"
# Each @ is a class of its own, whose `run` leaves `depth` unbalanced.
DISCARDED = [
    "void use(int n) { @ a; a.run(n); }",
    "void use(int n) { try { @ a; a.run(n); } catch (...) {} }",
    "void use(int n) { for (;;) { try { @ a; a.run(n); } catch (Error &) {} } }",
    "void pass(@ &a, int n) { @ *p = &a; p->run(n); } void use(int n) { @ a; pass(a, n); }",
    "void use(int n) { auto a = std::make_unique<@>(); a->run(n); }",
    "struct H { std::unique_ptr<@> a; void go(int n) { a->run(n); } }; void use(int n) { H h; h.go(n); }",
    "struct H { @ a; H(int n) { a.run(n); } };",
    "void down(@ &a, int n) { if (n > 5) down(a, n - 1); a.run(n); } void use(int n) { @ a; down(a, n); }",
]
KEPT = [
    "",
    "void use(@ &a, int n) { a.run(n); }",
    "void use(int n) { @ a; a.run(n); } void other(@ &a, int n) { a.run(n); }",
    "@ shared; void use(int n) { shared.run(n); }",
    "void use(int n) { static @ a; a.run(n); }",
    "void use(int n) { @ a; try { a.run(n); } catch (...) {} a.run(1); }",
    "int use(int n) { @ a; try { a.run(n); } catch (int) {} catch (Error &) { return a.depth; } return 0; }",
    "int use(int n) { @ a; @ *p = &a; try { a.run(n); } catch (...) {} return p->depth; }",
    "void pass(@ &a, int n) { try { a.run(n); } catch (...) {} } void use(int n) { @ a; pass(a, n); }",
    "struct H { @ *a; void go(int n) { a->run(n); } }; void use(@ &a, int n) { H h{&a}; h.go(n); }",
    "void use(std::shared_ptr<@> &b, int n) { auto a = b; a->run(n); }",
    "void use(@ &b, int n) { @ a; @ *p = &a; if (n) p = &b; p->run(n); }",
    "void in(@ &a, int n) { a.run(n); } void out(@ &a, int n) { a.run(n); } void use(int n) { @ a; in(a, n); }",
    "void use(int n) { @ a; a.run(n); } auto address() { return &@::run; }",
    "void use(int n) { @ a; a.run(n); } void down(@ &a, int n) { if (n > 5) down(a, n - 1); a.run(n); }",
]


def cases(texts):
    return "".join(f"namespace n{i} {{ struct P {{ {NEST} }}; {text.replace('@', 'P')} }}\n"
                   for i, text in enumerate(texts))


class Discards(DefectTest):
    def test_every_chain_of_callers_must_end_in_an_owner(self):
        defects = self.defects(cases(DISCARDED + KEPT))
        for i, text in enumerate(DISCARDED + KEPT):
            with self.subTest(text):
                self.assertEqual(defects[f"n{i}::P::run"]["discarded"], text in DISCARDED)

    def test_virtual_calls_count(self):
        text = f"struct B {{ virtual void run(int) = 0; }}; struct P : B {{ {NEST} }};\n" \
               "void pass(B &b, int n) { b.run(n); } void use(int n) { P p; pass(p, n); }\n"
        self.assertTrue(self.defects(text)["P::run"]["discarded"])
        self.assertFalse(self.defects(text + "void other(B &b) { b.run(-1); }")["P::run"]["discarded"])

    def test_only_what_the_object_owns_goes_with_it(self):
        defects = self.defects("""
            struct Count { int n; };
            struct Owns { std::unique_ptr<Count> c; void run(int n) { ++c->n; check(n); --c->n; } };
            struct Borrows { Count *c; void run(int n) { ++c->n; check(n); --c->n; } };
            struct Leaks { void run(int n) { int *p = new int; check(n); delete p; } };
            struct Dangles { int *p; void run(int n) { delete p; check(n); p = nullptr; } };
            void a(int n) { Owns o{std::make_unique<Count>()}; o.run(n); }
            void b(Count &c, int n) { Borrows o{&c}; o.run(n); }
            void c(int n) { Leaks o; o.run(n); }
            void d(int n) { Dangles o{nullptr}; o.run(n); }""")
        self.assertEqual({name: defect["discarded"] for name, defect in defects.items()},
                         {"Owns::run": True, "Borrows::run": False, "Leaks::run": False, "Dangles::run": False})

    def test_it_changes_no_level_and_needs_a_closed_world(self):
        self.program(cases(DISCARDED[:1]))
        text = self.esaudit("scan").stdout
        self.assertIn("; every caller discards the broken object", text)
        self.assertIn("None (unbalanced): n0::P::run(int)", text)
        self.write(".esaudit.yaml", "world: open\n")
        self.assertNotIn("discards", self.esaudit("scan").stdout)


if __name__ == "__main__":
    unittest.main()
