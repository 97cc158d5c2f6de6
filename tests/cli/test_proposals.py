"""The rule for an unknown callee, which explain and rules --suggest both propose."""
import unittest

from project import ProjectTest

DECLARATIONS = """\
#include <functional>
#include <memory>
#include <string>
struct Db;
struct View { int *first; int size; };
struct Table { int size() const; void clear() noexcept; int peek() const noexcept; };
extern "C" const char *db_errmsg(Db *);
extern "C" int db_scan(const char *, ...);
extern "C" void db_each(Db *, void (*)(int));
bool parse(const std::string &, int &, std::string, char **);
void fill(View, const std::shared_ptr<int> &, const int *, int *const &);
void visit(const std::function<void()> &);
void put(int *) noexcept;
void put(int, int &);
int notes;
void note(const char *);
void note(int) { ++notes; }
void fail(int n) { if (n == 3) throw n; }
"""
# The callee, a call of it, and what its rule says.
CALLS = [
    ("db_errmsg", "db_errmsg(db)", "effect: nothrow, mutates: [arg0]"),
    ("Table::size", "table.size()", "effect: basic, mutates: []"),
    ("Table::clear", "table.clear()", "effect: nothrow, mutates: [this]"),
    ("Table::peek", "table.peek()", "effect: nothrow, mutates: []"),
    ("parse", 'parse("", out, "", nullptr)', "effect: basic, mutates: [arg1, arg3]"),
    ("fill", "fill({&out, 1}, nullptr, nullptr, nullptr)", "effect: basic, mutates: [arg0, arg1, arg3]"),
    ("put", "put(&out); put(1, out)", "effect: basic, mutates: [arg0, arg1]"),
    ("note", 'note("")', "effect: basic, mutates: [global]"),
    ("db_scan", 'db_scan("%d", &out)', None),
    ("db_each", "db_each(db, fail)", None),
    ("visit", "visit([] {})", None),
]


class Proposals(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("src/calls.cpp", DECLARATIONS + "".join(
            f"void call{index}(Db *db, Table &table, int &out, int n) {{ {call}; fail(n); }}\n"
            for index, (_, call, _) in enumerate(CALLS)))

    def on_calls(self, *arguments):
        return self.json(*arguments, "src/calls.cpp", "--")

    def suggested(self):
        found = self.on_calls("rules", "--suggest")["suggestions"]
        return {each["names"][0]: each["rule"] for each in found if each["kind"] == "functions"}

    def test_both_commands_propose_what_the_declaration_shows(self):
        suggested = self.suggested()
        for index, (callee, _, says) in enumerate(CALLS):
            with self.subTest(callee):
                [function] = self.on_calls("explain", f"call{index}")["functions"]
                explained = {step["settle"] for step in function["evidence"] if step["settle"]}
                rule = says and f"{{match: '{callee}', {says}}}"
                self.assertTrue(function["assumed"])
                self.assertEqual(suggested.get(callee), rule)
                self.assertEqual(explained, {f"functions: [{rule}]"} if rule else set())

    def test_the_rules_settle_their_callers_and_raise_no_level(self):
        def callers():
            return [each for each in self.on_calls("scan")["functions"] if each["name"].startswith("call")]

        before = callers()
        self.write(".esaudit.yaml", f"functions: [{', '.join(self.suggested().values())}]")
        after = callers()
        for old, new in zip(before, after):
            self.assertIn(new["level"], (old["level"], "Basic"), new["name"])
        self.assertEqual([each["assumed"] for each in after], [says is None for _, _, says in CALLS])


if __name__ == "__main__":
    unittest.main()
