"""Summaries kept between runs: what is derived again after an edit, and that the results are those of a cold run."""
import json
import os
import random
import re
import shutil
import unittest

from audited import Audited, outcome

WIDE = "".join(f"struct Kind{n} : Base {{ void act() override {{}} }};\n" for n in range(14))

# Each of RULES bears on some function of RULED.
RULED = """#include <functional>
#include <map>
#include <vector>
#define LOG(x) note(x)
#define EXPECTS(x) if (!(x)) throw 0
#define ENSURES(x) Late late
void note(int), fail(), lock(), unlock(), start(), stop(), drop(int *), publish();
extern "C" { struct Db; Db *db_open(); void db_close(Db *); }
int total, mirror;
struct Late { ~Late(); };
struct Phase { Phase(); ~Phase(); };
struct Undo { template <class F> Undo(F) {} ~Undo(); void cancel(); };
template <class T> struct List { void push_back(const T &); };
template <class T> struct Pool { using value_type = T; T *allocate(std::size_t); void deallocate(T *, std::size_t); };
struct Owner { Db *db; Owner() : db(db_open()) {} ~Owner() { db_close(db); } };
struct Shop {
    int stock, sold, hits, shown; bool dirty; std::function<void()> hook;
    void sell() { --stock; fail(); ++sold; }
    void recount() { sold = 0; }
    void restock() { ++stock; fail(); recount(); }
    void announce() { ++stock; fail(); publish(); }
    void count() { ++hits; fail(); }
    void overdraw() { stock = -1; throw 1; }
    void touch() { dirty = true; }
    void flush() { if (dirty) { dirty = false; fail(); shown = stock; } }
    void notify() { hook(); }
};
struct Index {
    std::map<int, unsigned long> slots; std::vector<int> points;
    int of(int unit) const { return points[slots.at(unit)]; }
    void clear() { slots.clear(); points.clear(); }
    void add(int unit) { slots.emplace(unit, points.size()); points.push_back(0); }
};
struct Painter { int depth; void push() { ++depth; } void pop() { --depth; } };
void paint(Painter &p) { p.push(); fail(); p.pop(); }
void paint_again(Painter &p) { p.push(); note(1); p.pop(); }
void trade(Shop &s) { s.sell(); s.count(); }
void enrol(Index &index) { index.add(1); }
void globals() { ++total; fail(); ++mirror; }
void logs() { LOG(1); }
void expects(int n) { EXPECTS(++total > n); }
void ensures() { ENSURES(total); fail(); }
void phased() { Phase phase; fail(); }
void locked() { lock(); fail(); unlock(); }
void started() { start(); fail(); stop(); }
void guarded() { ++total; Undo undo([] { --total; }); fail(); undo.cancel(); }
void listed(List<int> &list) { list.push_back(1); }
void pooled(std::vector<int, Pool<int>> &v) { v.push_back(1); }
void dropped(int *&p) { drop(p); fail(); p = nullptr; }
void queried() { Db *db = db_open(); fail(); db_close(db); }
void leaks() { int *p = new int; fail(); delete p; }
void outer() { leaks(); locked(); logs(); }"""
RULES = [
    "functions: [{match: fail, effect: nothrow}]", "functions: [{match: fail, effect: strong, mutates: []}]",
    "functions: [{match: 'fail|note', effect: basic}]", "functions: [{match: note, effect: terminates}]",
    "functions: [{match: 'Shop::hook', effect: nothrow}]", "functions: [{match: drop, frees: [arg0]}]",
    "functions: [{match: 'Shop::sell', mutates: [this]}]", "functions: [{match: db_open, effect: nothrow}]",
    "macros: [{match: LOG, effect: ignore}]", "macros: [{match: 'LOG|EXPECTS', effect: terminates}]",
    "allocators: [{match: Pool, failure: terminates}]", "unobservable: ['Shop::hits']", "unobservable: [total]",
    "unobservable: [fail]", "guards: [{match: Undo, runs: on-exit, dismiss: cancel}]",
    "guards: [{match: Undo, runs: on-success}]", "types: [{match: List, like: std::vector}]",
    "types: [{match: List, like: std::list}]", "pairs: [{acquire: lock, release: unlock}]",
    "pairs: [{acquire: start, release: stop}]", "pairs: [{acquire: 'Painter::push', release: 'Painter::pop'}]",
    "by_design: [{match: leaks, reason: test}]", "invariants: [{name: books, fields: ['Shop::stock', 'Shop::sold']}]",
    "invariants: [{name: ledger, fields: ['Shop::stock', 'Shop::sold'], inferred: ['Shop::stock']}]",
    "invariants: [{name: counted, fields: ['Shop::stock', 'Shop::hits'], restored_by: ['Shop::recount']}]",
    "invariants: [{name: told, fields: ['Shop::stock'], calls: [publish]}]",
    "invariants: [{name: twins, fields: [total, mirror]}]",
    "invariants: [{name: due, fields: ['Shop::dirty'], dirty: true}]",
    "invariants: [{name: sign, fields: ['Shop::stock'], holds: Gte0}]",
    "invariants: [{name: sign, fields: ['Shop::stock'], holds: Lte0}]", "not_inferred: ['Index::points']",
    "not_inferred: [db_close]", "not_inferred: ['Painter::pop']", "not_inferred: ['Shop::dirty']",
    "contracts: [EXPECTS]", "contracts: [{match: ENSURES, checked: on-exit}]",
    "checklists: [{steps: order, scope: Phase}]", "allocation: terminates", "world: open"]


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

    def test_all_but_the_function_that_a_new_rule_matches(self):
        self.write(".esaudit.yaml", "by_design: [{match: e, reason: test}]")
        self.assertEqual(self.counts(), (1, 4))

    def test_all_but_those_that_a_rule_for_a_callee_reaches(self):
        self.write(".esaudit.yaml", "functions: [{match: b, effect: nothrow}]")
        self.assertEqual(self.counts(), (2, 3))
        self.assertEqual(self.level("a"), "NoThrow")

    def test_all_after_rules_that_match_nothing(self):
        for rule in RULES:
            if not rule.startswith(("allocation", "world")) and "holds" not in rule:
                self.write(".esaudit.yaml", rule)
                self.assertEqual(self.counts(), (0, 5), rule)

    def test_all_after_keys_that_no_summary_reads(self):
        for text in ["# a comment", "checks: {missing-noexcept: off}", "require: [{match: e, level: Strong}]",
                     "baseline: other.tsv", "cache_limit: 100", "include: ['src/**']", "teardown: [d]"]:
            self.write(".esaudit.yaml", text)
            self.assertEqual(self.counts(), (0, 5), text)

    def test_all_when_a_rule_has_moved_and_the_evidence_follows_it(self):
        self.write(".esaudit.yaml", "functions: [{match: c, effect: nothrow}]")
        self.counts()
        self.write(".esaudit.yaml", "functions:\n  - {match: other, effect: basic}\n  - match: c\n    effect: nothrow")
        self.assertEqual(self.counts(), (0, 5))
        self.assertIn("the rule at .esaudit.yaml:3", json.dumps(self.results()["a"]))

    def test_none_after_a_setting_that_all_may_read(self):
        self.write(".esaudit.yaml", "world: open")
        self.assertEqual(self.counts(), (5, 0))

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


class EditedRules(Kept):
    def setUp(self):
        super().setUp()
        self.program({"a": RULED})
        self.cold = self.root / "cold.sqlite"

    def configure(self, rules):
        """Writes them with each item of a list on its own line."""
        keys = {}
        for rule in rules:
            key, value = rule.split(": ", 1)
            keys.setdefault(key, []).append(f"\n  - {value[1:-1]}" if value.startswith("[") else f" {value}")
        self.write(".esaudit.yaml", "".join(f"{key}:{''.join(values)}\n" for key, values in keys.items()))

    def keep_only_facts(self):
        """Sets aside a cache with the facts, and with summaries for settings that no test uses."""
        self.write(".esaudit.yaml", "world: open\nallocation: terminates\n"
                                    "invariants: [{name: none, fields: [absent], holds: Gte0}]")
        self.cache.unlink()
        self.counts()
        shutil.copy(self.cache, self.cold)

    def scan(self):
        run = self.esaudit("scan", "--format=json", ESAUDIT_STATISTICS="1")
        return run.stdout, int(re.search(r"(\d+) reused", run.stderr).group(1))

    def compare(self, rules):
        """The output and the number reused, from a scan that must print what one without summaries does."""
        self.configure(rules)
        warm, reused = self.scan()
        kept = self.cache.rename(self.root / "warm.sqlite")
        shutil.copy(self.cold, self.cache)
        self.assertEqual((warm, 0), self.scan(), rules)
        kept.replace(self.cache)
        return warm, reused

    def test_each_rule_comes_and_goes(self):
        self.keep_only_facts()
        plain = self.compare([])[0]
        for rule in RULES:
            with self.subTest(rule):
                self.configure([rule])
                self.assertGreater(self.counts()[0], 0)
                self.compare([rule])
                self.configure([])
                self.assertEqual(self.scan()[0], plain)

    def test_each_rule_replaces_the_one_before(self):
        self.keep_only_facts()
        for rule in RULES:
            self.compare([rule])

    def test_random_edits(self):
        """ESAUDIT_SEED picks another sequence."""
        chance = random.Random(int(os.environ.get("ESAUDIT_SEED", "1")))
        self.keep_only_facts()
        rules, outputs, warm_runs = [], set(), 0
        for _ in range(60):
            if rules and chance.random() < len(rules) / 16:
                rules.pop(chance.randrange(len(rules)))
            rule = chance.choice([rule for rule in RULES[:-1] if rule not in rules])
            rules.insert(chance.randint(0, len(rules)), rule)
            output, reused = self.compare(rules)
            outputs.add(output)
            warm_runs += reused > 0
        self.assertGreater(len(outputs), 30)
        self.assertGreater(warm_runs, 40)


class Helped(Kept):
    """Enough work for the analysis to start helpers. Its cycles end as the order of their functions has it."""
    COUNT = 900

    def setUp(self):
        super().setUp()
        chance = random.Random(int(os.environ.get("ESAUDIT_SEED", "1")))

        def function(n):
            near = min(self.COUNT - 1, n + 1) if n % 50 < 2 else chance.randrange(max(n, 1))
            steps = "".join(f"if (k & {1 << bit}) s->n[{chance.randrange(4)}] += k; " for bit in range(4))
            return (f"void f{n}(State *s, int k, void (*g)()) {{ {steps}if (k == {n}) g(); if (k > 99) "
                    f"f{near - 2 * (n % 50 == 1)}(s, k - 1, {chance.choice(['g', 'calm', 'loud'])}); }}\n")

        self.program({"a": "struct State { int n[4]; }; void calm() {} void loud() { throw 1; }\n" +
                           "".join(f"void f{n}(State *, int, void (*)());" for n in range(self.COUNT)) + "\n" +
                           "".join(function(n) for n in range(self.COUNT))})

    def scan(self, *arguments, **variables):
        """The output, the counts of summaries, and how many helpers were started and summaries taken from them."""
        run = self.esaudit("scan", "--format=json", *arguments, ESAUDIT_STATISTICS="1", **variables)
        helpers = re.search(r"helpers: (\d+) started, (\d+) summaries", run.stderr)
        return (run.stdout, re.findall(r"summaries: .*", run.stderr),
                tuple(map(int, helpers.groups())) if helpers else (0, 0))

    def test_four_jobs_give_what_one_does(self):
        output, counts, helpers = self.scan("-j1")
        self.assertEqual(helpers, (0, 0))
        self.cache.unlink()
        runs = [self.scan("-j4"), self.scan("-j4", "--no-cache"), self.scan("-j4", "--no-cache", ESAUDIT_SUMMARIES="0")]
        for helped, _, (started, _) in runs:
            self.assertEqual((helped, started), (output, 3))
        self.assertEqual(runs[0][1], counts)
        self.assertGreater(sum(taken for _, _, (_, taken) in runs), 0)

    def test_what_they_derive_is_kept_and_a_small_edit_starts_none(self):
        self.assertEqual(self.scan("-j4")[2][0], 3)
        self.assertEqual(self.counts()[0], 0)
        self.write(".esaudit.yaml", f"by_design: [{{match: f{self.COUNT - 1}, reason: test}}]")
        output, _, helpers = self.scan("-j4")
        self.assertEqual((output, helpers), (self.scan("-j1", "--no-cache")[0], (0, 0)))


if __name__ == "__main__":
    unittest.main()
