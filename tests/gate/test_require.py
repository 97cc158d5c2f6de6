"""Levels that bind: those of `require`, and those of doc comments once `documented-guarantee` is an error."""
import unittest

from project import UNKNOWN_CALLEE
from repository import RepositoryTest

PAIR = """\
template <class T> struct Pair {
    T a, b;
    /// Throws nothing.
    void set(const T &x, const T &y) { a = x; b = y; }
};
"""
WAIVER = ["--allow-weaker", "--reason", "please"]


class BindingTest(RepositoryTest):
    def require(self, *rules, more=""):
        entries = ", ".join(f"{{match: '{match}', level: {level}}}" for match, level in rules)
        self.write(".esaudit.yaml", f"require: [{entries}]\n{more}")

    def messages(self, check, *arguments, **options):
        return [each["message"] for each in self.json(*arguments, **options)["findings"] if each["check"] == check]

    def unmet(self, *arguments, **options):
        return self.messages("required-level", *arguments, **options)


class Require(BindingTest):
    def test_a_function_below_its_level_is_an_error(self):
        self.require(("sell|rush|price", "Strong"))
        [finding] = [each for each in self.json("scan")["findings"] if each["severity"] == "error"]
        self.assertEqual(finding["message"], "rush(int) is required to be Strong (.esaudit.yaml:1), but is Basic")
        self.assertEqual([step["role"] for step in finding["evidence"]], ["mutation", "throw"])

    def test_the_strictest_rule_counts(self):
        self.require(("rush", "Strong"), (".*", "Basic"))
        self.assertEqual(len(self.unmet("scan")), 1)

    def test_init_does_not_record_it(self):
        self.require(("rush", "Strong"))
        self.assertIn("`check` will fail with 1 error", self.esaudit("init").stdout)
        self.assertNotIn("required-level", self.rows()["rush(int)"]["accepted"])
        self.assertEqual(self.news("check", status=1), {("required-level", "rush")})
        self.assertNotIn("--reason", self.esaudit("check", status=1).stdout)

    def test_nothing_waives_it(self):
        self.require(("sell", "Strong"))
        self.esaudit("init")
        self.weaken_sell()
        self.assertEqual(self.news("update", status=1), {("required-level", "sell"), ("weakened", "sell")})
        self.assertEqual(self.news("update", *WAIVER, status=1), {("required-level", "sell")})
        self.assertEqual(self.rows()["sell(int)"]["level"], "Strong")
        self.esaudit("update", "src/price.cpp")

    def test_neither_old_debt_nor_a_new_analysis_excuses_it(self):
        self.require(("rush", "Strong"), more="checks: {required-level: warning}\n")
        self.esaudit("init")
        self.assertIn("required-level", self.rows()["rush(int)"]["accepted"])
        self.require(("rush", "Strong"))
        self.assertEqual(self.news("check", status=1), {("required-level", "rush")})
        self.set_revision(-1)
        self.assertEqual(self.news("check", status=1), {("required-level", "rush")})
        self.esaudit("update", status=1)

    def test_the_hook_that_records_refuses_it(self):
        self.require(("sell|buy", "Strong"))
        self.esaudit("init")
        self.esaudit("hook", "install", "--update")
        self.commit()
        self.append("src/cart.cpp", "void buy(int item) { sold = item; if (item) throw item; }\n")
        self.assertIn("buy(int) is required to be Strong", self.git("commit", "-am", "Buy", status=1))

    def test_a_rule_settles_an_assumption(self):
        self.append("src/price.cpp", UNKNOWN_CALLEE)
        self.require(("announce", "Basic"))
        self.assertRegex(self.unmet("scan")[0], "but is only assumed to be")
        self.require(("announce", "Basic"), more="functions: [{match: notify, effect: nothrow}]\n")
        self.assertEqual(self.unmet("scan"), [])

    def test_a_review_settles_it_while_it_holds(self):
        self.append("src/price.cpp", UNKNOWN_CALLEE)
        self.require(("announce", "NoThrow"))
        self.esaudit("init")
        self.follow_advice(self.esaudit("check", status=1).stdout, "review src")
        self.assertEqual(self.news("check", "--strict"), set())
        self.assertEqual(self.unmet("scan"), [])
        self.edit("src/price.cpp", "    notify();", "    notify();\n    notify();")
        self.assertEqual(len(self.unmet("check", status=1)), 1)

    def test_a_review_can_break_it(self):
        self.require(("sell", "Strong"))
        self.esaudit("init")
        self.esaudit("review", "sell", "--level", "Basic", "--reason", "it logs")
        self.assertRegex(self.unmet("check", status=1)[0], "but Kim reviewed it as Basic")

    def test_a_template_is_told_with_its_condition(self):
        self.append("src/price.cpp", PAIR)
        self.require(("Pair::set", "Strong"))
        self.assertRegex(self.unmet("scan")[0], 'Basic for some template arguments: "NoThrow if .*otherwise Basic"')
        self.append("src/price.cpp", "template struct Pair<int>;\n")
        self.assertEqual(self.unmet("scan"), [])
        self.require(("Pair::set", "Strong"), more="world: open\n")
        self.assertEqual(len(self.unmet("scan")), 1)

    def test_bad_rules(self):
        for rule, complaint in [("{match: sell}", '"level"'), ("{match: sell, level: strong}", '"Strong"'),
                                ("{match: sell, level: None}", "NoThrow"), ("sell", "mapping")]:
            self.write(".esaudit.yaml", f"require: [{rule}]\n")
            self.assertRegex(self.refusal("scan"), f".esaudit.yaml:1: .*{complaint}")


class Patterns(BindingTest):
    def test_one_that_matches_nothing_is_an_error(self):
        self.require(("sell", "Strong"), ("sel", "Strong"))
        self.esaudit("init")
        expected = ['the pattern "sel" of `require` matches no function in scope']
        self.assertEqual(self.unmet("scan"), expected)
        self.assertEqual(self.unmet("scan", "src", "--"), expected)
        self.assertEqual(self.unmet("check", status=1), expected)
        self.assertEqual(self.unmet("update", *WAIVER, status=1), expected)
        for form in "text", "sarif", "github", "gitlab", "junit":
            self.assertIn("matches no function", self.esaudit("check", "--format", form, status=1).stdout)
        for name in "report.md", "report.html", "report.csv", "report.sqlite":
            self.esaudit("report", "-o", name)
        self.assertIn("matches no function", self.read("report.md"))

    def test_a_narrowed_run_does_not_count(self):
        self.require(("sell", "Strong"))
        self.esaudit("init")
        for arguments in ["src/price.cpp"], ["--include", "src/price.cpp"], ["src/price.cpp", "--"]:
            for command in "scan", "check":
                self.assertEqual(self.unmet(command, *arguments), [])
        self.assertEqual(self.unmet("explain", "price"), [])

    def test_a_function_of_another_build_counts_and_one_that_is_gone_does_not(self):
        self.append("src/price.cpp", "#if 1\nvoid trace() {}\n#endif\n")
        self.require(("trace", "NoThrow"))
        self.esaudit("init")
        self.edit("src/price.cpp", "#if 1", "#if 0")
        self.assertEqual(self.unmet("check"), [])
        self.edit("src/price.cpp", "void trace() {}", "")
        self.assertEqual(len(self.unmet("check", status=1)), 1)


class Since(BindingTest):
    def setUp(self):
        super().setUp()
        self.require(("sell|price", "Strong"))
        self.esaudit("init")
        self.commit()

    def relaxed(self):
        self.esaudit("update")
        return self.messages("relaxed", "check", "--since", "HEAD")

    def test_a_rule_that_is_widened_or_raised_passes(self):
        self.require(("sell|total", "Strong"), ("price", "NoThrow"))
        self.assertEqual(self.news("check", "--since", "HEAD", "--strict"), set())

    def test_a_lower_level(self):
        self.require(("sell", "Basic"), ("price", "Strong"))
        self.assertEqual(self.relaxed(), ["sell(int) was required to be Strong, and now only to be Basic"])
        self.esaudit("check", "--since", "HEAD", "--strict", status=1)

    def test_a_narrower_pattern_and_a_deleted_rule(self):
        self.require(("price", "Strong"))
        self.assertEqual(self.relaxed(), ["sell(int) was required to be Strong, and no longer is"])
        self.require()
        self.assertEqual(len(self.relaxed()), 2)

    def test_a_function_that_is_renamed_out_of_the_pattern(self):
        self.edit("src/cart.cpp", "void sell", "void vend")
        self.assertEqual(self.relaxed(), ["vend(int) was required to be Strong, and no longer is"])

    def test_a_function_that_leaves_the_scope(self):
        self.require(("sell|price", "Strong"), more="unaudited: [src/cart.cpp]\n")
        self.assertEqual(self.relaxed(), ["sell(int) was required to be Strong, and is no longer audited"])

    def test_a_check_that_is_turned_down(self):
        self.require(("sell|price", "Strong"), more="checks: {required-level: warning, relaxed: off}\n")
        self.assertIn("the check required-level went from error to warning", self.relaxed())

    def test_a_rule_that_goes_with_its_function(self):
        self.append("src/price.cpp", "int spare() { return 1; }\n")
        self.require(("spare", "NoThrow"))
        self.esaudit("update")
        self.commit()
        self.edit("src/price.cpp", "int spare() { return 1; }\n", "")
        self.require()
        self.assertEqual(self.relaxed(), ['the rule "spare" of `require` was deleted or loosened'])


class Comments(BindingTest):
    def bind(self):
        self.write(".esaudit.yaml", "checks: {documented-guarantee: error}\n")

    def test_they_bind_once_the_check_is_an_error(self):
        self.append("src/price.cpp", "void notify();\n/// Throws nothing.\nvoid announce() { notify(); }\n")
        self.assertEqual(self.messages("documented-guarantee", "scan"), [])
        self.append("src/price.cpp", PAIR)
        self.bind()
        self.esaudit("init")
        broken = {("documented-guarantee", "announce"), ("documented-guarantee", "Pair::set")}
        self.assertEqual(self.news("check", status=1), broken)
        self.assertEqual(self.news("update", *WAIVER, status=1), broken)
        self.assertIn("otherwise Basic", self.messages("documented-guarantee", "scan")[1])
        self.esaudit("review", "announce", "--level", "NoThrow", "--reason", "notify only logs")
        self.assertEqual(self.news("check", status=1), {("documented-guarantee", "Pair::set")})

    def test_since_reports_one_that_is_taken_back(self):
        promise = "/** Throws nothing. */\n"
        self.edit("src/shop.h", "int price(", promise + "int price(")
        self.bind()
        self.esaudit("init")
        self.commit()
        kept = self.read("src/shop.h")
        for comment in "", "/** Basic guarantee. */\n", "/* Throws nothing. */\n":
            with self.subTest(comment):
                self.write("src/shop.h", kept.replace(promise, comment))
                self.assertEqual(self.news("check", "--since", "HEAD", "--strict", status=1), {("relaxed", "price")})
        self.edit("src/price.cpp", "int price(", "/// No-throw guarantee.\nint price(")
        self.assertEqual(self.news("check", "--since", "HEAD", "--strict"), set())


if __name__ == "__main__":
    unittest.main()
