"""Summaries kept between runs: what is derived again after an edit, and that the results are those of a cold run."""
import json
import os
import random
import re
import unittest

from audited import Audited, outcome

WIDE = "".join(f"struct Kind{n} : Base {{ void act() override {{}} }};\n" for n in range(14))


class Kept(Audited):
    def lay_out(self):
        self.program({"a": "void a() {}"})

    def program(self, units):
        self.sources({f"src/{name}.cpp": text + "\n" for name, text in units.items()})

    def counts(self):
        """How many summaries a scan derives, and how many it reuses."""
        log = self.esaudit("scan", ESAUDIT_STATISTICS="1").stderr
        return tuple(map(int, re.search(r"summaries: (\d+) derived, (\d+) reused", log).groups()))

    def results(self):
        """The functions by name, from a run that must print what a cold one does, packed or not."""
        warm = outcome(self.esaudit("scan", "--format=json"))
        self.assertEqual(warm, outcome(self.esaudit("scan", "--format=json", "--no-cache")))
        for cache in ([], ["--no-cache"]):
            self.assertEqual(warm, outcome(self.esaudit("scan", "--format=json", *cache, ESAUDIT_SUMMARIES="0")))
        return {function["name"]: function for function in json.loads(warm[1])["functions"]}

    def level(self, name="caller"):
        function = self.results()[name]
        return function["level"] + " assumed" * function["assumed"]


class Spared(Kept):
    CHAIN = {"a": "void b(); void a() { b(); }", "b": "void c(); void b() { c(); }",
             "c": "int n;\nvoid c() { throw 1; }\nvoid d() { ++n; c(); }", "e": "void e() {}"}

    def setUp(self):
        super().setUp()
        self.program(self.CHAIN)
        self.assertEqual(self.counts(), (5, 0))

    def edit(self, old, new):
        self.program({name: text.replace(old, new) for name, text in self.CHAIN.items()})

    def test_all_when_nothing_has_changed(self):
        self.assertEqual(self.counts(), (0, 5))

    def test_all_when_functions_have_moved_and_the_evidence_follows_them(self):
        self.edit("int n;", "\n\n\nint n;")
        self.assertEqual(self.counts(), (0, 5))
        self.assertIn(("src/c.cpp", 5), [(step["file"], step["line"]) for step in self.results()["a"]["evidence"]])

    def test_all_but_an_edited_function_and_its_callers(self):
        self.edit("{ c(); }", "{ c(); c(); }")
        self.assertEqual(self.counts(), (2, 3))

    def test_the_callers_of_a_caller_whose_summary_stays_the_same(self):
        self.edit("throw 1;", "")
        self.counts()
        self.edit("throw 1;", "int unused = 1;")
        self.assertEqual(self.counts(), (3, 2))

    def test_none_after_an_edit_to_the_rules(self):
        self.write(".esaudit.yaml", "functions: [{match: c, effect: nothrow}]")
        self.assertEqual(self.level("a"), "NoThrow")

    def test_none_that_are_damaged(self):
        for (number,) in self.sql("SELECT id FROM facts"):
            self.sql(f"UPDATE facts SET bytes = substr(bytes, 1, length(bytes) - 1) WHERE id = {number}")
        self.assertEqual(self.counts(), (5, 0))

    def test_old_summaries_do_not_pile_up(self):
        sizes = []
        for number in range(10, 18):
            self.edit("throw 1;", f"throw {number};")
            self.counts()
            sizes += self.sql("SELECT sum(length(bytes)) FROM facts")[0]
        self.assertAlmostEqual(sizes[3], sizes[-1], delta=30)


class Large(Kept):
    def test_a_chain_that_is_derived_in_stretches(self):
        links = "".join(f"void f{n}() {{ f{n - 1}(); }}\n" for n in range(1, 2100))
        self.program({"a": f"int n; void f0() {{ ++n; throw 1; }}\n{links}",
                      "b": "void f2099(); void caller() { f2099(); }"})
        self.assertEqual(self.counts(), (2101, 0))
        self.assertEqual(self.level(), "Basic")

    def test_a_costly_cycle_ends_with_the_round_that_changes_nothing(self):
        size = 1500
        body = "if (n < 0) throw 1; if (n == 3) return 0; *flag = n; return f{}(flag, n - 1);"
        self.program({"a": "".join(f"int f{(n + 1) % size}(int *, int);\n"
                                   f"int f{n}(int *flag, int n) {{ {body.format((n + 1) % size)} }}\n"
                                   for n in range(size))})
        self.assertEqual(self.counts(), (2 * size, 0))
        self.assertEqual(self.level("f0"), "Basic")

    def test_a_bad_limit_on_their_memory(self):
        self.assertIn("ESAUDIT_SUMMARIES must be a whole number of MiB",
                      self.esaudit("scan", status=2, ESAUDIT_SUMMARIES="much").stderr)


class Probed(Kept):
    def test_a_check_that_interprets_a_body_again(self):
        caller = "#define VERIFY(c) if (!(c)) throw 1\nvoid f(); void caller(bool ok) { f(); VERIFY(ok); }"
        self.write(".esaudit.yaml", "verifies: [VERIFY]")
        for body, found in [("++n;", True), ("if (n) { ++n; throw 2; }", False)]:
            self.program({"a": caller, "b": f"int n; void f() {{ {body} }}"})
            self.assertEqual(self.counts(), (3, 0))
            self.assertEqual(self.counts(), (0, 3))
            self.assertEqual("verify-after-mutation" in self.esaudit("scan").stdout, found)


class Noticed(Kept):
    """The body of `caller` stays the same, and something that it asks about changes."""

    def assert_follows(self, units, old, new, before, after):
        edited = {name: text.replace(old, new) for name, text in units.items()}
        for program, level in [(units, before), (edited, after), (units, before)]:
            self.program(program)
            self.assertEqual(self.level(), level)

    def test_a_callee_that_gains_a_body(self):
        self.assert_follows({"a": "void f(); void caller() { f(); }", "b": "/**/"}, "/**/", "void f() {}",
                            "Strong assumed", "NoThrow")

    def test_a_second_body(self):
        self.assert_follows({"a": "void f() {} void caller() { f(); }", "b": "/**/"}, "/**/", "void f() { throw 1; }",
                            "NoThrow", "Strong")

    def test_a_new_overrider(self):
        base = "struct Base { virtual void act() {} };\n"
        for others in ["", WIDE]:
            self.assert_follows({"a": base + "void caller(Base &b) { b.act(); }", "b": base + others + "/**/"},
                                "/**/", "struct Loud : Base { void act() override { throw 1; } };", "NoThrow", "Strong")

    def test_an_edit_to_one_of_many_overriders(self):
        base = "struct Base { virtual void act() {} };\n"
        self.assert_follows({"a": base + "void caller(Base &b) { b.act(); }", "b": base + WIDE},
                            "Kind9 : Base { void act() override {", "Kind9 : Base { void act() override { throw 1;",
                            "NoThrow", "Strong")

    def test_the_base_of_a_thrown_class(self):
        classes = "struct Fault {}; struct Other {}; struct Special : Fault {};\n"
        self.assert_follows({"a": "struct Fault {}; void f(); void caller() { try { f(); } catch (Fault &) {} }",
                             "b": classes + "void f() { throw *(Special *)&f; }"},
                            "Special : Fault", "Special : Other", "NoThrow", "Strong")

    def test_what_a_class_holds_deep_inside(self):
        self.assert_follows({"a": "struct Inner { const int *p; }; struct Outer { Inner i; };\n"
                                  "void unseen(Outer); void caller(Outer o) { unseen(o); }"},
                            "const int", "int", "Strong assumed", "Basic assumed")

    def test_the_function_that_a_constant_names(self):
        self.assert_follows({"a": "extern void (*const hook)(); void caller() { hook(); }",
                             "b": "void calm() {} void loud() { throw 1; } extern void (*const hook)() = calm;\n"
                                  "void use() { hook(); }"},
                            "= calm", "= loud", "NoThrow", "Strong")

    def test_a_new_call_operator(self):
        """Each operator() of a hash function is taken to run while a table is rebuilt."""
        head = ("#include <unordered_set>\n"
                "struct Hash { long operator()(int) const noexcept { return 0; } long operator()(long) const; };\n")
        self.assert_follows({"a": head + "void caller(std::unordered_set<int, Hash> &set) { set.insert(1); }",
                             "b": head + "/**/"},
                            "/**/", "long Hash::operator()(long) const { throw 1; }", "Strong", "Basic")

    def test_a_new_special_member_of_an_element(self):
        self.write(".esaudit.yaml", "types: [{match: List, like: std::vector}]")
        classes = ("struct Item { Item(const Item &); };\n"
                   "template <class T> struct List { void push_back(const T &); };\n")
        self.assert_follows({"a": classes + "void caller(List<Item> &list, const Item &i) { list.push_back(i); }",
                             "b": classes + "/**/"},
                            "/**/", "int n; Item::Item(const Item &) { ++n; throw 1; }", "Strong", "Basic")

    def test_what_a_global_holds_deep_inside(self):
        unit = ("struct Inner { int n; }; struct Outer { Inner i; }; extern Outer global;\n"
                "Outer *caller() { return &global; }")
        for text, derived in [(unit, 1), (unit.replace("int n", "long n"), 0), (unit.replace("int n", "int *n"), 1)]:
            self.program({"a": text})
            self.assertEqual(self.counts()[0], derived)

    def test_a_struct_that_becomes_a_union(self):
        self.assert_follows({"a": "struct U { int x, y; }; void caller(U &u) { int x = u.x; u.y = 1; "
                                  "if (u.y == 1) { u.x = 2; if (u.y != 1) throw x; } }"},
                            "struct U", "union U", "NoThrow", "Basic")

    def test_streams_that_another_function_arms(self):
        self.assert_follows({"a": "#include <ostream>\nvoid caller(std::ostream &out) { out << 1; }",
                             "b": "#include <ostream>\nvoid arm(std::ostream &out) { /**/ }"},
                            "/**/", "out.exceptions(std::ios::badbit);", "NoThrow", "Basic")

    def test_an_annotation(self):
        self.write(".esaudit.yaml", "annotations: [{macro: FIELD, key: Holds}]")
        self.assert_follows({"a": '#define FIELD(...)\nstruct S {\nFIELD(Holds="Gte0")\nint n; };\n'
                                  "void caller(S &s) { s.n = -1; throw 1; }"}, "Gte0", "Lte0", "None", "Basic")

    def test_a_review(self):
        self.program({"a": "void unseen(); void f() { unseen(); } void caller() { f(); }"})
        self.esaudit("update", "--allow-weaker", "--reason=test")
        self.assertEqual(self.level(), "Strong assumed")
        for level in ["NoThrow", "Basic"]:
            self.esaudit("review", "f", f"--level={level}", "--reason=read", "--by=a reviewer")
            self.assertEqual(self.level(), level)


class RandomCycles(Kept):
    """Cycles end as the order of their functions has it. ESAUDIT_SEED picks another sequence."""
    COUNT = 18

    def body(self):
        def statement():
            callee = f"f{self.chance.randrange(self.COUNT)}"
            return self.chance.choice([
                f"if (k) {callee}(s, k - 1, g);", f"if (s->next) {callee}(s->next, k, loud);", "++s->n;", "g();",
                f"if (k > 2) try {{ {callee}(s, 0, calm); }} catch (int) {{ --s->n; }}", "if (k == 7) throw 1;",
                f"if (k) {{ int *p = new int; {callee}(s, *p, g); delete p; }}", "s->act();", "total += k;", ""])
        return "\n".join(statement() for _ in range(self.chance.randint(0, 3)))

    def test_each_result_is_that_of_a_cold_run(self):
        self.chance = random.Random(int(os.environ.get("ESAUDIT_SEED", "1")))
        signatures = [f"void f{n}(State *s, int k, void (*g)())" for n in range(self.COUNT)]
        head = ("struct State { int n; State *next; virtual void act(); }; extern int total; void calm(), loud();\n" +
                "".join(f"{signature};" for signature in signatures) + "\n")
        rest = "void calm() {} void loud() { throw 'c'; } void State::act() { f0(next, n, calm); }"
        bodies = [self.body() for _ in signatures]
        levels, reused = set(), 0
        for _ in range(25):
            bodies[self.chance.randrange(self.COUNT)] = self.body()
            functions = [f"{signature} {{\n{body}\n}}\n" for signature, body in zip(signatures, bodies)]
            self.program({"a": head + "".join(functions[::2]), "b": head + "".join(functions[1::2]) + rest})
            reused += self.counts()[1]
            levels |= {function["level"] for function in self.results().values()}
        self.assertEqual(len(levels), 4)
        self.assertGreater(reused, 25 * self.COUNT / 2)


if __name__ == "__main__":
    unittest.main()
