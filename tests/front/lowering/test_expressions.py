"""Temporaries, calls, operators and the order of evaluation."""
import unittest

from lowered import LoweringTest

VIRTUAL = "struct B { virtual void m(); virtual void operator()(); virtual ~B(); }; struct D : B {};"


class Temporaries(LoweringTest):
    def test_destroyed_at_the_end_of_the_full_expression(self):
        self.check("void t() { use(make()), f(); g(); }", "make() use(const S &) f() S::~S() g() return")

    def test_elided(self):
        for standard in ("c++14", "c++17"):
            self.check("void t() { S s = S(make()); }", "make() S::~S() return", standard=standard)

    def test_extended_by_a_reference(self):
        self.check("void t() { const S &s = make(); f(); }", "make() f() S::~S() return")
        self.check("void t() { const int &n = make().x; f(); }", "make() f() S::~S() return")
        self.check("struct H { const S &s; }; void t() { H a{make()}; f(); }", "make() f() S::~S() return")

    def test_not_extended_through_a_call(self):
        self.check("const S &id(const S &); void t() { const S &s = id(make()); f(); }",
                   "make() id(const S &) S::~S() f() return")

    def test_conditional_one_is_destroyed_under_a_flag(self):
        function = self.lower("void t(bool c) { c ? use(make()) : void(); }")
        self.assertRegex(function.text, r"= load r\d+\n  branch r\d+ (b\d+) else b\d+\n\1:\n.*\n  call S::~S")

    def test_conditional_builds_in_place(self):
        self.check("void t(bool c) { S s = c ? make() : S(1); }", "make() S::~S() return", "S::S(int) S::~S() return")

    def test_conditional_lvalue_is_not_copied(self):
        self.check("void t(bool c, S &a, S &b) { use(c ? a : b); }", "use(const S &) return")

    def test_caller_destroys_a_parameter(self):
        self.check("void take(S); void t(S &s) { take(s); }", "S::S(const S &) take(S) S::~S() resume",
                   failing="take(S)")


class Calls(LoweringTest):
    def test_default_argument(self):
        self.check("void d(int = f(), const S & = S(1)); void t() { d(g()); }",
                   "g() S::S(int) d(int, const S &) S::~S() return", "S::S(int) g() d(int, const S &) S::~S() return")

    def test_default_argument_of_an_instantiation(self):
        self.check("template <class T> void d(T = T()); void t() { d<S>(); }", "S::S() d(S) S::~S() return")

    def test_result_of_a_call_is_called_indirectly(self):
        self.assertRegex(self.lower("int (*pick())(); void t() { pick()(); }").text, r"call pick.*\n.*call \*r")

    def test_operator_after_a_declaration(self):
        self.calls("struct I { int operator*(); }; void t(I i) { int n = *i; *i; }", "I::operator*()")

    def test_virtual_call_names_the_static_class(self):
        self.assertIn("virtual D", self.lower(VIRTUAL + "void t(D *d) { d->m(); }").text)

    def test_virtual_operator(self):
        self.assertIn("virtual B", self.lower(VIRTUAL + "void t(B &b) { b(); }").text)

    def test_no_dispatch_when_qualified_or_complete(self):
        self.assertNotIn("virtual", self.lower(VIRTUAL + "void t(B &b, D d) { b.B::m(); d.m(); }").text)

    def test_template_argument_is_not_the_object(self):
        function = self.lower("struct T { template <int> void m(); void t() { m<3>(); } };", name="T::t")
        self.assertIn("with r1 ", function.text)

    def test_trivial_copies_are_no_calls(self):
        function = self.check("struct P { int a; }; void t(P &p) { P q = p; p = q; }", "return")
        self.assertEqual(function.text.count("copy P"), 2)

    def test_move_is_a_cast(self):
        self.check("#include <utility>\nvoid t(S &s) { S a = std::move(s); }", "S::S(S &&) S::~S() return")

    def test_builtins(self):
        self.check("void t() { if (__builtin_expect(!!f(), 0)) __builtin_unreachable(); __builtin_assume(g()); }",
                   "f() unreachable", "f() return")
        self.check("void t() { __builtin_operator_delete(__builtin_operator_new(1)); }", "allocate free return")

    def test_rewritten_comparison(self):
        self.calls("struct C { bool operator==(const C &) const; }; bool t(C a) { return a != a; }",
                   "C::operator==(const C &) const")


class Order(LoweringTest):
    def test_arguments_and_operands_run_both_ways(self):
        self.check("void two(int, int); void t() { two(f(), g()); }",
                   "f() g() two(int, int) return", "g() f() two(int, int) return")
        self.check("int t() { return f() + g(); }", "f() g() return", "g() f() return")

    def test_nesting_adds_no_orders(self):
        self.check("int t() { return f() + (g() + h()); }", "f() g() h() return", "h() g() f() return")

    def test_sequenced_operators(self):
        self.check("int &at(); void t() { at() = f(); g() << h(); }", "f() at() g() h() return")
        self.check("S &at(); void t() { at() = make(); }", "make() at() S::operator=(const S &) S::~S() return")

    def test_both_orders_extend_one_temporary(self):
        function = self.lower("void t() { const S &s = S(f() + g()); }")
        self.assertEqual(function.text.count(": S\n"), 1)


class Operators(LoweringTest):
    def test_unevaluated_operands(self):
        self.check("#include <typeinfo>\n"
                   "void t() { decltype(f()) n = sizeof(g()) + noexcept(h()); typeid(make()); (decltype(f()))n; }",
                   "return")

    def test_short_conditional_evaluates_once(self):
        self.check("int t() { return f() ?: g(); }", "f() return", "f() g() return")

    def test_steps_have_no_conversions(self):
        self.assertNotIn("convert", self.lower("void t(short &n, unsigned char &c) { ++n; c--; n <<= 1; }").text)

    def test_run_time_type_information(self):
        source = "#include <typeinfo>\n" + VIRTUAL
        self.check(source + "void t(B *b) { dynamic_cast<D &>(*b); typeid(*b); dynamic_cast<D *>(b); }",
                   "may-throw std::bad_cast may-throw std::bad_typeid return", "may-throw std::bad_cast return")

    def test_dynamic_cast_without_its_header(self):
        self.calls(VIRTUAL + "void t(B &b) { dynamic_cast<D &>(b); }", 'unknown "bad_cast"')

    def test_array_parameter_is_a_pointer(self):
        function = self.lower("void t(int all[]) { auto p = all + 1; all[0] = *p; }")
        self.assertNotIn("decay", function.text)

    def test_array_argument_decays(self):
        self.assertIn("decay", self.lower("void a(int[]); void t() { int all[2]; a(all); a(nullptr); }").text)

    def test_member_of_an_anonymous_union(self):
        function = self.lower("struct U { union { struct { int n; }; }; void t() { n = 1; } };", name="U::t")
        self.assertEqual(function.text.count("= field"), 3)

    def test_template_parameter_has_its_value(self):
        function = self.calls("template <int N> int t() { return N; } int u() { return t<42>(); }")
        self.assertIn("= 42", function.text)


class Allocation(LoweringTest):
    def test_storage_is_freed_when_the_constructor_throws(self):
        self.check("void t() { new S(1); }", "allocate S::S(int) free resume", failing="S::S(int)")

    def test_storage_is_kept_afterwards(self):
        self.check("void t() { new S(1), f(); }", "allocate S::S(int) f() resume", failing="f()")

    def test_nothrow(self):
        function = self.check("#include <new>\nvoid t() { new (std::nothrow) S; }",
                              "allocate S::S() return", "allocate return")
        self.assertIn("nothrow", function.text)

    def test_placement(self):
        function = self.check("#include <new>\nvoid t(void *p) { new (p) S; }", "S::S() resume", failing="S::S()")
        self.assertIn("placed", function.text)

    def test_class_operators(self):
        source = "struct P { P(); static void *operator new(unsigned long); static void operator delete(void *); };"
        self.check(source + "void t() { new P; }",
                   "P::operator new(unsigned long) P::P() P::operator delete(void *) resume", failing="P::P()")
        self.check(source + "void t() { ::delete ::new P; }", "allocate P::P() free return")

    def test_delete_dispatches(self):
        function = self.check(VIRTUAL + "void t(B *b) { delete b; }", "B::~B() free return", "return")
        self.assertIn("virtual B", function.text)

    def test_arrays(self):
        self.calls("void t(int n) { delete[] new S[n]{1}; }", "allocate", "S::S(int)", "S::S()", "S::~S()", "free")


if __name__ == "__main__":
    unittest.main()
