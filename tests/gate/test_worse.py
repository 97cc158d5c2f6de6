"""Accepted debt and reviews cover what was seen, and no more."""
import unittest

from repository import RepositoryTest

CONFIG = ".esaudit.yaml"
FAIL = "struct Full {};\nint failures;\nvoid fail(int n) { if (n == 7) throw n; }\n"


def leaks(count):
    return " ".join(f"int *p{i} = new int(n); fail(n + {i}); delete p{i};" for i in range(count))


class WorseTest(RepositoryTest):
    def start(self, code):
        self.write("src/work.cpp", FAIL + code)
        self.write_database()
        self.esaudit("init")
        self.commit()

    def rewrite(self, code):
        self.write("src/work.cpp", FAIL + code)

    def test_one_more_leak_of_a_type(self):
        self.start("")
        for count in 1, 2, 5:
            with self.subTest(count):
                self.rewrite(f"void work(int n) {{ {leaks(count)} }}")
                self.esaudit("update", "--allow-weaker", "--reason", "old")
                self.rewrite(f"void work(int n) {{ {leaks(count + 1)} }}")
                self.assertEqual(self.news("update", status=1), {("unsafe", "work")})
                self.assertIn(f"int *p{count} = ", self.esaudit("check", status=1).stdout)

    def test_fixing_one_of_several_or_renaming_passes(self):
        callers = "void outer(int n) { work(n); }"
        self.start(f"void work(int n) {{ {leaks(6)} }} {callers}")
        renamed = leaks(5).replace(" *p", " *q").replace("delete p", "delete q")
        self.rewrite(f"void work(int n) {{\n{renamed} }} {callers}")
        self.esaudit("update")

    def test_a_second_leak_in_a_function_without_a_row(self):
        self.start(f"void work(int n) {{ [n] {{ {leaks(1)} }}(); }}")
        self.rewrite(f"void work(int n) {{ [n] {{ {leaks(2)} }}(); }}")
        self.assertEqual(self.news("update", status=1), {("unsafe", "work")})

    def test_a_leak_of_its_own_beside_a_callees(self):
        code = f"void old(int n) {{ {leaks(1)} }}\nvoid quiet(int) {{}}\n" \
               "void work(int n) { old(n); int *p = new int; quiet(n); delete p; }"
        self.start(code)
        self.rewrite(code.replace("void quiet(int) {}", "void quiet(int n) { fail(n + 5); }"))
        self.assertIn(("unsafe", "work"), self.news("check", status=1))

    def test_the_message_names_its_own_new_leak_before_a_callees(self):
        code = f"void old(int n) {{ {leaks(1)} }}\nvoid quiet(int) {{}}\n" \
               "void work(int n) { old(n); char *p = new char; quiet(n); delete p; }"
        self.start(code)
        self.rewrite(code.replace("quiet(int) {}", "quiet(int n) { long *q = new long; fail(n + 5); delete q; }"))
        [message] = [each["message"] for each in self.json("check", status=1)["findings"]
                     if each["function"] == "work" and each["check"] == "unsafe"]
        self.assertIn("that its row lacks: the char from new", message)

    def test_a_review_of_a_none_does_not_lapse_into_debt(self):
        self.start(f"void work(int n) {{ {leaks(1)} }}")
        self.esaudit("review", "work", "--level", "Strong", "--reason", "n is never 7")
        self.edit("src/work.cpp", "fail(n + 0)", "fail(n + 1)")
        output = self.esaudit("update", status=1).stdout
        self.assertIn("work(int) fell from a reviewed Strong to None", output)
        self.follow_advice(output, "review")
        self.esaudit("check", "--strict")

    def test_a_review_lapses_when_a_callee_can_fail_in_a_new_way(self):
        self.start("int done;\nvoid work(int n) { done++; fail(n); }")
        self.esaudit("review", "work", "--level", "Strong", "--reason", "a statistic")
        self.commit()
        for edit, holds in [("if (n == 7) throw n; n = 0;", True),
                            ("if (n == 7) throw n; if (n == 8) throw Full();", False),
                            ("if (n == 7) throw n; if (n == 8) throw n;", False),
                            ("if (n == 7) throw n; delete new int;", False),
                            ("if (n == 7) throw n; try { delete new int; } catch (...) {}", True),
                            ("[n] { if (n == 7) throw n; }();", True),
                            ("failures++; if (n == 7) throw n;", False)]:
            with self.subTest(edit):
                self.git("checkout", ".")
                self.edit("src/work.cpp", "if (n == 7) throw n;", edit)
                self.assertEqual("review" in self.function("work"), holds)

    def test_a_review_lapses_on_one_more_throw_point_of_a_known_class(self):
        self.start(f"void step(int n) {{ fail(n); }}\nvoid work(int n) {{ {leaks(1).replace('fail', 'step')} }}")
        self.esaudit("review", "work", "--level", "Strong", "--reason", "n is never 7")
        self.commit()
        for more in "delete[] new char[n];", "fail(2 * n);":
            self.git("checkout", ".")
            self.edit("src/work.cpp", "{ fail(n); }", f"{{ fail(n); {more} }}")
            self.assertIn(("weakened", "work"), self.news("update", status=1))

    def test_a_second_error_of_a_check(self):
        self.start("")
        for before, after, check in [
            ("void work(int n) noexcept { fail(n); }", "void work(int n) noexcept { fail(n); fail(2 * n); }",
             "throw-in-noexcept"),
            (f"auto work() {{ return [](int n) {{ {leaks(1)} }}; }}",
             f"auto work() {{ return [](int n) {{ {leaks(2)} }}; }}",
             "leak-in-lambda"),
        ]:
            self.rewrite(before)
            self.esaudit("update", "--allow-weaker", "--reason", "old")
            self.rewrite(after)
            self.assertEqual(self.news("update", status=1), {(check, "work")})

    def test_a_second_leak_from_one_macro(self):
        code = "#define ONE(k) { int *p = new int; fail(k); delete p; }\n#define ALL ONE(n)\nvoid work(int n) { ALL }"
        self.start(code)
        self.rewrite(code.replace("ALL ONE(n)", "ALL ONE(n) ONE(n + 1)"))
        self.assertEqual(self.news("update", status=1), {("unsafe", "work")})

    def test_a_deleted_or_loosened_rule(self):
        rules = ("invariants:\n  - {name: solvent, fields: [sold], holds: 'Range[0, 9]'}\n"
                 "  - {name: paired, fields: [a, b], writers: [f]}\n"
                 "pairs: [{acquire: open_it, release: close_it}]\nworld: open\nbudget: {limit: 50}\n")
        self.write(CONFIG, rules)
        self.start("")
        for old, new, is_looser in [
            ("Range[0, 9]", "Range[0, 10]", True), ("Range[0, 9]", "Range[1, 9)", False), ("solvent", "funded", False),
            ("[a, b]", "[a]", True), ("[a, b]", "[b, a, c]", False), ("[f]", "[f, g]", True),
            (", writers: [f]", "", True),
            ("pairs: [{acquire: open_it, release: close_it}]", "", True), ("world: open", "", True), ("50", "60", True),
            ("50", "40", False), ("world: open", "world: open\nallocation: terminates", True),
            ("world: open", "world: open\nby_design: [{match: '.*', reason: speed}]", True),
        ]:
            with self.subTest(new):
                self.write(CONFIG, rules.replace(old, new))
                found = self.news("check", "--strict", "--since", "HEAD", status=int(is_looser))
                self.assertEqual(("relaxed", None) in found, is_looser)

    def test_a_defect_behind_a_deleted_condition(self):
        self.write(CONFIG, "invariants: [{name: solvent, fields: [failures], holds: Gte0}]\n")
        self.start("void work(int n) { failures = 0; fail(n); failures = 1; }")
        self.edit("src/work.cpp", "failures = 0", "failures = -1")
        self.write(CONFIG, "")
        self.esaudit("update")
        self.assertIn(("raised", "work"), self.news("check", "--since", "HEAD"))

    def test_a_new_file_behind_a_new_glob(self):
        self.start("")
        self.write("src/fresh.cpp", f"void fail(int);\nvoid work(int n) {{ {leaks(1)} }}")
        self.git("add", "-A")
        for is_compiled in False, True:
            if is_compiled:
                self.write_database()
            for setting in "exclude: [src/fresh.cpp]", "unaudited: [src/fresh.cpp]", "include: ['src/[cpsw]*']":
                self.write(CONFIG, setting)
                self.assertIn("src/fresh.cpp would be audited",
                              self.esaudit("check", "--strict", "--since", "HEAD", status=1).stdout)

    def test_a_new_leak_is_not_put_down_to_an_upgrade(self):
        self.write("src/step.h", "#define STEP(n) (void)n\n")
        self.start('#include "step.h"\nvoid work(int n) { int *p = new int; STEP(n); delete p; }')
        self.set_revision(-1)
        self.commit()
        self.append("src/step.h", "// A comment changes nothing.\n")
        self.esaudit("check", "--strict")
        self.write("src/step.h", "#define STEP(n) fail(n)\n")
        for _ in "edited", "committed":
            self.assertIn(("unsafe", "work"), self.news("check", status=1))
            self.esaudit("update", status=1)
            self.git("commit", "-qa", "--allow-empty", "-m", "step")


if __name__ == "__main__":
    unittest.main()
