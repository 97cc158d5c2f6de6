"""Initialisation: braces, members, captures, bindings and statics."""
import unittest

from lowered import LoweringTest

PAIR = "struct P { S a; S b; int n = f(); };"
LIST = "#include <initializer_list>\nstruct L { L(std::initializer_list<S>); };"


class Braces(LoweringTest):
    def test_elements_are_copied_converted_or_defaulted(self):
        self.check(PAIR + "void t(S &s) { P p{s}; }", "S::S(const S &) S::S() f() P::~P() return")
        self.check(PAIR + "void t(S &s) { P p{1, static_cast<S &&>(s), 2}; }", "S::S(int) S::S(S &&) P::~P() return")

    def test_cast_to_an_lvalue_copies(self):
        self.check(PAIR + "void t(S &s) { P p{static_cast<S &>(s), (S &)s, 1}; }",
                   "S::S(const S &) S::S(const S &) P::~P() return")
        self.check(PAIR + "template <class T> void t(T &&s) { P p{static_cast<T &&>(s), (S &&)make(), 1}; }"
                   "void u(S &s) { t(s); }", "S::S(const S &) make() P::~P() return", name="t(S &)")

    def test_prvalue_is_built_in_place(self):
        self.check(PAIR + "void t() { P p{make(), make(), 1}; }", "make() make() P::~P() return")

    def test_finished_members_are_destroyed(self):
        self.check(PAIR + "void t() { P p{}; }", "S::S() S::S() f() S::~S() S::~S() resume", failing="f()")

    def test_designators(self):
        self.check(PAIR + "void t() { P p{.b = 1, .n = 2}; }", "S::S() S::S(int) P::~P() return")

    def test_elided_braces(self):
        self.check(PAIR + "struct Q { P p; S s; }; void t() { Q q{1, 2, 3, 4}; }",
                   "S::S(int) S::S(int) S::S(int) Q::~Q() return")

    def test_parentheses(self):
        for statement in ("P p(1)", "(void)P(1)", "static_cast<P>(1)", "(P)1"):
            self.check(PAIR + f"void t() {{ {statement}; }}", "S::S(int) S::S() f() P::~P() return")

    def test_conversion_function(self):
        self.check("struct C { operator int(); }; struct N { int n; }; void t(C c) { N n{c}; }",
                   "C::operator int() return")

    def test_inner_braces_call_a_constructor(self):
        self.check("struct T { T(S, int); }; struct W { T t; }; void t() { W w{{1, 2}}; }",
                   "S::S(int) T::T(S, int) S::~S() return")

    def test_initializer_list(self):
        self.calls(LIST + "void t(S &s) { L l{s, 1}; }", "S::S(const S &)", "S::S(int)", "S::~S()",
                   "std::initializer_list::initializer_list(const void *)")

    def test_nested_initializer_list(self):
        self.calls(LIST + "struct W { L l; }; void t() { W w{{1, 2}}; }", "S::S(int)", "L::L(std::initializer_list)")

    def test_standard_containers(self):
        function = self.calls("#include <array>\n#include <map>\n#include <string>\n#include <vector>\n"
                              'void t() { std::vector<std::string> v{"a"}; std::map<std::string, S> m{{"a", 1}};'
                              "  std::array<S, 2> a{1}; std::vector<std::vector<int>> n{{1, 2}, {}}; }", "S::S(int)")
        self.assertIn("call std::basic_string::basic_string(const char *", function.text)

    def test_overloaded_function(self):
        self.check("void o(int); void o(char); struct F { void (*p)(int); }; void t() { F a{&o}; }", "return")


class Members(LoweringTest):
    def test_unwritten_initialisers_in_declaration_order(self):
        self.check("struct T : S { int a = f(), b[2], c : 3; S s; int d; T() : d(h()), s(1) { g(); } };",
                   "S::S() f() S::S(int) h() g() return", name="T::T")

    def test_finished_members_are_destroyed(self):
        self.check("struct T { S a; int n; S b; T() : n(f()) {} };", "S::S() f() S::~S() resume",
                   failing="f()", name="T::T")

    def test_delegating_constructor_runs_the_destructor(self):
        function = self.check("struct T { T(int); ~T(); T() : T(1) { f(); } };", "T::T(int) f() T::~T() resume",
                              failing="f()", name="T::T()")
        self.assertIn("delegating", function.text)

    def test_destructor_destroys_members_on_return(self):
        self.check("struct T { S s; ~T() { if (f()) return; g(); } };", "f() S::~S() return",
                   "f() g() S::~S() return", name="T::~T")

    def test_implicit_copy(self):
        self.check("struct T { S s; int n; }; void t(const T &a) { T b = a; }", "S::S(const S &) return",
                   name="T::T(const T &)")

    def test_inherited_constructor(self):
        self.check("struct T : S { using S::S; int n = f(); }; void t() { T a(1); }", "S::S(int) f() return",
                   name="T::T(int)")

    def test_virtual_base_is_built_by_the_most_derived(self):
        self.calls("struct M : virtual S { M(); }; struct T : M { T() {} };", "S::S()", "M::M()", name="T::T")

    def test_union_builds_one_member(self):
        self.check("struct T { union { S s; int n = f(); }; T() : s(1) {} ~T(); };", "S::S(int) return", name="T::T")

    def test_initialiser_of_a_bit_field_has_no_cursor(self):
        self.check("struct T { int a : 3 = f(), b : 1 = 0; T() {} };", 'unknown "initialiser of a bit-field" return',
                   name="T::T")

    def test_instantiated_default_initialiser(self):
        self.calls("template <class X> struct T { X x = f(); T() {} }; void t() { T<S> a; }", "f()", "S::S(int)",
                   name="T::T")


class Lambdas(LoweringTest):
    def test_capture_by_value_copies(self):
        for captures in ("s", "="):
            self.calls(f"void t(S &s) {{ [{captures}] {{ use(s); }}; }}", "S::S(const S &)")

    def test_creating_one_does_not_run_it(self):
        self.check("void t(S &s) { [&, n = f()] { use(s); g(); }; }", "f() return")

    def test_body_reaches_captures_through_fields(self):
        function = self.calls("struct T { int m; void t(int n) { [&] { m = n; }(); } };",
                              name="T::t::lambda::operator()")
        self.assertRegex(function.text, r"field r\d+ T::m")
        self.assertEqual(function.text.count("field r1 "), 2)

    def test_nested_and_generic(self):
        self.calls("void t(S s) { [&](auto n) { [=] { use(s); }(); }(1); }", "S::S(const S &)",
                   name="t::lambda::operator()(int) const")

    def test_pack(self):
        self.calls("template <class... A> void t(A... a) { [a...] {}; } void u(S s) { t(s, 1, s); }",
                   "S::S(const S &)", name="t(S, int, S)")

    def test_conversion_to_a_function(self):
        self.check("void t() { S (*p)(int) = [](int n) { return S(n); }; }", "t::lambda::operator()(int) const return",
                   name="t::lambda::__invoke")


class Variables(LoweringTest):
    def test_static_is_initialised_at_most_once_and_never_destroyed(self):
        function = self.check("int t() { static S s = make(); return s.x; }", "make() return", "return")
        self.assertIn("static local", function.text)
        self.assertIn("global t::s", function.text)

    def test_constexpr_variable_runs_nothing(self):
        self.check("constexpr int c(int n) { return n ? throw 1 : 2; } int t() { constexpr int n = c(0); return n; }",
                   "return")

    def test_consteval_call_runs_nothing(self):
        self.check("consteval int c(int n) { return n ? throw 1 : 2; } int t() { return c(0); }", "return")

    def test_binding_to_fields(self):
        self.assertIn("P::b", self.check(PAIR + "void t(P &p) { auto &[a, b, n] = p; }", "return").text)

    def test_binding_copies_an_array(self):
        self.calls("void t(S (&all)[2]) { auto [a, b] = all; }", "S::S(const S &)")

    def test_binding_calls_get(self):
        self.calls("#include <utility>\nstruct T {}; template <int> S get(const T &) { return 1; }"
                   "template <> struct std::tuple_size<T> { static const int value = 1; };"
                   "template <> struct std::tuple_element<0, T> { using type = S; };"
                   "void t(T &p) { auto &[a] = p; }", "get(const T &)", "S::~S()")

    def test_variable_length_array(self):
        self.check("void t() { int all[f()]; }", "f() return")

    def test_cleanup_attribute(self):
        self.calls("void done(int *); void t() { __attribute__((cleanup(done))) int n; }",
                   'unknown "cleanup attribute"')


class Attributes(LoweringTest):
    def test_instantiation_with_an_attribute_is_no_aggregate(self):
        self.calls("template <class T> struct [[nodiscard]] B { B(T) { f(); } T x; }; void t() { B<int> a[] = {1}; }",
                   "B::B(int)")


class HalfBuiltArrays(LoweringTest):
    def test_earlier_elements_are_destroyed(self):
        for body in ("S a[3];", "S a[3] = {};", "new S[f()];"):
            with self.subTest(body):
                paths = self.lower(f"void t() {{ {body} }}").paths("S::S()")
                self.assertTrue(any("S::S() S::~S()" in path for path in paths), paths)


if __name__ == "__main__":
    unittest.main()
