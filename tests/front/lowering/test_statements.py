"""Control flow, scopes and handlers."""
import unittest

from lowered import LoweringTest

RANGE = """
struct It { S operator*(); It &operator++(); bool operator!=(const It &) const; };
struct R { It begin(); It end(); };
"""


class Selection(LoweringTest):
    def test_init_statement_is_not_the_condition(self):
        self.check("void t() { if (f(); g()) h(); }", "f() g() h() return", "f() g() return")

    def test_else_is_not_an_init_statement(self):
        self.check("void t() { if (f()) g(); else h(); }", "f() g() return", "f() h() return")

    def test_condition_variable_lives_through_both_branches(self):
        start = "make() S::operator bool() const"
        self.check("void t() { if (S s = make()) f(); else g(); }",
                   f"{start} f() S::~S() return", f"{start} g() S::~S() return")

    def test_constant_condition_keeps_its_side_effects(self):
        self.check("void t() { if (f() && false) g(); }", "f() return")
        self.check("void t() { if ((f(), false)) g(); }", "f() return")

    def test_constant_condition_drops_the_dead_branch(self):
        self.check("void t() { if (sizeof(int) == 1) f(); else g(); }", "g() return")

    def test_if_constexpr_evaluates_nothing(self):
        self.check("constexpr bool no(int n) { return n ? throw 1 : false; }"
                   "void t() { if constexpr (no(0)) f(); else g(); }", "g() return")

    def test_if_consteval_takes_the_run_time_branch(self):
        self.check("constexpr void t() { if consteval { g(); } else { f(); } }", "f() return", standard="c++23")

    def test_label_in_a_dead_branch_is_reached(self):
        self.check("void t() { goto in; if (false) { in: f(); } }", "f() return")

    def test_switch_falls_through(self):
        self.check("void t(int n) { switch (n) { case 1: f(); default: g(); break; case 2 ... 4: h(); } }",
                   "f() g() return", "g() return", "h() return")

    def test_switch_on_a_constant(self):
        self.check("void t() { switch (2) { case 1: f(); break; case 2: g(); break; default: h(); } }", "g() return")

    def test_hidden_init_declaration_of_a_switch(self):
        self.check("void t() { switch (S s = make(); s.x) { default: f(); } }", "make() f() S::~S() return")

    def test_hidden_init_expression_is_unknown(self):
        self.calls("void t(int n) { switch (f(); n) {} }", 'unknown "init statement"')


class Loops(LoweringTest):
    def test_for_with_only_a_step(self):
        self.check("void t() { for (;; g()) if (f()) break; }", "f() return", "f() g() f() return")

    def test_continue_and_break_destroy(self):
        self.check("void t() { do { S s; if (f()) continue; g(); break; } while (false); }",
                   "S::S() f() S::~S() return", "S::S() f() g() S::~S() return")

    def test_range_for_calls_what_libclang_hides(self):
        start, test = "R::begin() R::end()", "It::operator!=(const It &) const"
        self.check(RANGE + "void t(R r) { for (S s : r) f(); }", f"{start} {test} return",
                   f"{start} {test} It::operator*() f() S::~S() It::operator++() {test} return")

    def test_range_for_keeps_its_temporary(self):
        function = self.lower("struct V { ~V(); int *begin(); int *end(); }; void t() { for (int n : V()) f(); }")
        self.assertIn("V::begin() V::end() f() V::~V() return", function.paths())

    def test_range_for_over_an_array(self):
        self.calls("void t(S (&all)[3]) { for (S s : all); }", "S::S(const S &)")

    def test_range_for_with_a_sentinel(self):
        self.calls("struct End {}; struct P { int operator*(); void operator++(); bool operator==(End) const; };"
                   "struct Q {}; P begin(Q); End end(Q); void t(Q q) { for (int n : q); }",
                   "begin(Q)", "end(Q)", "P::operator==(End) const")

    def test_hidden_init_of_a_range_for(self):
        self.calls(RANGE + "void t(R r) { for (S kept = make(); S s : r); }", "make()")

    def test_range_for_over_standard_containers(self):
        self.calls("#include <map>\n#include <string>\n#include <vector>\n"
                   "void t(std::vector<S> &v, const std::map<int, S> &m, std::string s) {"
                   "  for (S &a : v); for (auto &[k, a] : m); for (char c : s); for (int n : {1, 2}); }")


class Jumps(LoweringTest):
    def test_goto_destroys_only_what_it_leaves(self):
        self.check("void t() { S a; { S b(1); goto out; } g(); out: f(); }",
                   "S::S() S::S(int) S::~S() f() S::~S() return")

    def test_goto_backwards_destroys(self):
        self.check("void t() { again: S a; if (f()) goto again; }",
                   "S::S() f() S::~S() return", "S::S() f() S::~S() S::S() f() S::~S() return")

    def test_computed_goto(self):
        self.check("void t(int n) { void *to = n ? &&a : &&b; goto *to; a: f(); b: g(); }",
                   "f() g() return", "g() return", "unreachable")

    def test_returned_local_is_moved(self):
        self.check("S t() { S s; return s; }", "S::S() S::S(S &&) S::~S() return")

    def test_statement_expression(self):
        self.check("int t() { return ({ S s; f(); }); }", "S::S() f() S::~S() return")

    def test_noreturn_call_ends_the_path(self):
        self.check("[[noreturn]] void die(); void t() { S s; die(); f(); }", "S::S() die() unreachable")


class Handlers(LoweringTest):
    def test_unwinding_destroys_before_the_handler(self):
        self.check("void t() { try { S s; f(); } catch (int) { g(); } }",
                   "S::S() f() S::~S() g() end-catch return", "S::S() f() S::~S() resume", failing="f()")

    def test_every_way_out_ends_the_handler(self):
        source = "void t() { for (;;) try { throw 1; } catch (...) { if (f()) return; if (g()) break; throw; } }"
        self.check(source, "throw f() end-catch return", "throw f() g() end-catch return",
                   "throw f() g() rethrow end-catch resume")
        self.check(source, "throw f() end-catch resume", failing="f()")

    def test_constructor_handler_rethrows_after_members_are_gone(self):
        self.check("struct T { S s; T() try { f(); } catch (...) { g(); } };",
                   "S::S() f() S::~S() g() rethrow end-catch resume", failing="f()", name="T::T")

    def test_function_handler_does_not_rethrow(self):
        self.check("void t() try { f(); } catch (...) { g(); }", "f() g() end-catch return", failing="f()")

    def test_exception_object_is_not_destroyed(self):
        self.check("void t() { throw S(); }", "S::S() throw resume")


class Unmodelled(LoweringTest):
    def test_asm(self):
        self.calls('void t(int *p) { asm("" : : "r"(p)); }', 'unknown "asm"')

    def test_coroutine(self):
        function = self.lower("""#include <coroutine>
            struct Task { struct promise_type {
                Task get_return_object(); std::suspend_never initial_suspend();
                std::suspend_never final_suspend() noexcept; void return_void(); void unhandled_exception(); }; };
            Task t() { f(); co_await std::suspend_never(); co_return; }""")
        self.assertLessEqual({'unknown "coroutine"', "f()"}, set(function.events()))

    def test_dependent_call_gets_its_inputs(self):
        function = self.calls("template <class T> void t(T &a) { a.run(f()); }", 'unknown "dependent call"', "f()")
        self.assertRegex(function.text, r'unknown "dependent call" r\d')

    def test_pattern_keeps_its_plain_members(self):
        self.calls("template <class T> struct B { S s; int n = f(); B() : s(1) {} };", "S::S(int)", "f()",
                   name="B::B")


if __name__ == "__main__":
    unittest.main()
