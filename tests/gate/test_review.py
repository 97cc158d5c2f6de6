"""esaudit review, by name."""
import unittest

from project import BASELINE, LEAK, UNKNOWN_CALLEE
from repository import RepositoryTest

CALLERS = """\
extern int wanted;
void rush_one() { rush(wanted); }
void sell_one() { sell(wanted); }
void tell() { announce(); }
void keep_one() { keep(wanted); }
"""


class ReviewTest(RepositoryTest):
    def setUp(self):
        super().setUp()
        self.append("src/cart.cpp", LEAK + UNKNOWN_CALLEE + CALLERS)
        self.esaudit("init")

    def review(self, name, level):
        return self.esaudit("review", name, "--level", level, "--reason", "read it").stdout

    def level(self, name):
        function = self.function(name)
        return function["level"], function["assumed"]

    def test_the_row_and_the_output_name_the_reviewer(self):
        self.esaudit("review", "rush", "--level", "strong", "--reason", "a\tstatistic\x1b[2J", "--by", "Lee")
        row = self.rows()["rush(int)"]
        self.assertEqual([row[key] for key in ("level", "derived", "status", "reviewer")],
                         ["Strong", "Basic", "reviewed", "Lee"])
        self.assertEqual(self.function("rush")["review"],
                         {"level": "Strong", "reviewer": "Lee", "reason": "a\tstatistic\x1b[2J"})
        for command in (["scan"], ["explain", "rush"]):
            text = self.esaudit(*command).stdout
            self.assertIn("reviewed as Strong by Lee", text)
            self.assertNotIn("\x1b", text)
        self.assertIn("by the review of Lee", self.esaudit("explain", "rush_one").stdout)

    def test_callers_rise_and_their_rows_follow(self):
        for callee, caller, level in [("rush", "rush_one", "Strong"), ("announce", "tell", "NoThrow"),
                                      ("keep", "keep_one", "Strong")]:
            with self.subTest(callee=callee, level=level):
                self.assertNotEqual(self.level(caller), (level, False))
                self.review(callee, level)
                self.assertEqual(self.level(caller), (level, False))
                self.assertEqual(self.rows()[caller + "()"]["status"], "derived")
                self.assertEqual(self.news("check", "--strict"), set())
                self.assertIn("up to date", self.esaudit("update").stdout)

    def test_a_strong_callee_still_mutates_when_it_returns(self):
        self.append("src/cart.cpp", "void rush_two(int a, int b) { rush(a); rush(b); }\n")
        self.review("rush", "Strong")
        self.assertEqual(self.level("rush_two"), ("Basic", False))

    def test_what_a_reviewed_callee_changes_on_return_stays_assumed(self):
        self.append("src/cart.cpp", "void tell_and_sell() { announce(); sell(wanted); }\n")
        self.review("announce", "NoThrow")
        self.assertEqual(self.level("tell_and_sell"), ("Strong", True))

    def test_a_call_that_cannot_throw_stays_so(self):
        self.append("src/cart.cpp", "void rush_few() { rush(1); }\n")
        for level in ("Basic", "Strong"):
            self.review("rush", level)
            self.assertEqual(self.level("rush_few"), ("NoThrow", False))

    def test_a_none_reviewed_as_basic_frees_its_callers(self):
        self.review("keep", "Basic")
        self.assertNotEqual(self.level("keep_one")[0], "None")
        self.assertNotIn("unsafe", [finding["check"] for finding in self.json("check")["findings"]])

    def test_callers_fall(self):
        for level in ("Basic", "None"):
            self.assertIn("Weaker than on record now: 1 caller", self.review("sell", level))
            self.assertEqual(self.level("sell_one"), (level, False))
            self.assertIn(("weakened", "sell_one"), self.news("check", status=1))

    def test_a_callee_reviewed_as_throwing(self):
        for level in ("Strong", "Basic", "None"):
            self.review("price", level)
            self.assertEqual(self.level("total")[0], level)

    def test_a_virtual_callee(self):
        self.append("src/cart.cpp", "struct Till { virtual void ring() { sold = 1; throw 1; } };\n"
                                    "void use(Till &till) { till.ring(); }\n")
        self.review("Till::ring", "Strong")
        self.assertEqual(self.level("use")[0], "Strong")
        self.append("src/cart.cpp", "struct Bell : Till { void ring() override { sold = 2; throw 2; } };\n")
        self.assertEqual(self.level("use")[0], "Basic")

    def test_it_survives_a_move_and_a_rename_before_and_after_update(self):
        self.review("rush", "Strong")
        body = "(int item)\n{\n    sold = item;\n    if (item > 9) throw item;\n}\n"
        self.edit("src/cart.cpp", "void rush" + body, "void hurry(int item);\n")
        self.edit("src/cart.cpp", "rush(wanted)", "hurry(wanted)")
        self.append("src/price.cpp", "void hurry" + body)
        self.assertEqual(self.level("rush_one"), ("Strong", False))
        self.esaudit("update")
        self.assertEqual(self.function("hurry")["review"]["reviewer"], "Kim")
        self.assertEqual(self.news("check", "--strict"), set())

    def test_it_lapses_on_an_edit(self):
        self.review("rush", "Strong")
        self.edit("src/cart.cpp", "item > 9", "item  >  9 /* the most */")
        self.assertEqual(self.news("check", "--strict"), set())
        self.edit("src/cart.cpp", ">  9", "> 8")
        self.assertLessEqual({("needs-review", "rush"), ("weakened", "rush_one")}, self.news("check", status=1))
        self.review("rush", "Strong")
        self.assertEqual(self.news("check", "--strict"), set())

    def test_it_lapses_on_a_new_assumption_in_a_callee(self):
        self.append("src/shop.h", "void one();\nvoid two();\ninline void relay() { one(); }\n")
        self.append("src/cart.cpp", "void send() { relay(); }\nvoid send_one() { send(); }\n")
        self.review("send", "NoThrow")
        self.esaudit("update")
        self.assertEqual(self.level("send_one"), ("NoThrow", False))
        self.edit("src/shop.h", "{ one(); }", "{ one(); two(); }")
        self.assertLessEqual({("needs-review", "send"), ("weakened", "send_one")}, self.news("check", status=1))
        self.assertNotIn("review", self.function("send"))

    def test_it_lapses_on_a_new_witness_in_a_callee(self):
        self.leave_header_unaudited()
        self.append("src/shop.h", "inline void hold(int n) { int *a = new int; if (n) throw n; delete a; }\n")
        self.append("src/cart.cpp", "void grab(int n) { hold(n); }\nvoid grab_one(int n) { grab(n); }\n")
        self.review("grab", "Strong")
        self.esaudit("update")
        self.edit("src/shop.h", "delete a; }", "delete a; char *b = new char[4]; if (sold) throw n; delete[] b; }")
        self.assertLessEqual({("needs-review", "grab"), ("weakened", "grab_one")}, self.news("check", status=1))

    def test_it_lapses_on_another_throw_in_a_callee(self):
        self.weaken_price()
        self.review("total", "NoThrow")
        self.edit("src/price.cpp", "throw item", 'throw "sold out"')
        self.assertIn(("needs-review", "total"), self.news("check", status=1))

    def test_it_is_void_once_the_function_leaves_the_scope(self):
        self.weaken_price()
        self.review("price", "NoThrow")
        self.esaudit("check")
        self.write(".esaudit.yaml", "include: [src/cart.cpp]\n")
        self.assertIn(("weakened", "total"), self.news("check", status=1))

    def test_it_accepts_no_finding(self):
        self.append("src/cart.cpp", "void stop() noexcept { throw 1; }\n")
        self.esaudit("review", "stop")
        self.assertEqual(self.news("check", status=1), {("throw-in-noexcept", "stop")})

    def test_refusals_leave_the_baseline(self):
        self.leave_header_unaudited()
        before = self.read(BASELINE)
        self.append("src/cart.cpp", "void rush(char) {}\n")
        self.weaken_sell()
        for arguments, message in [(["total", "--level", "Basic"], "needs --reason"), (["sell"], "weaker level"),
                                   (["total", "--level", "Fine"], "--level takes"), (["rush"], "names 2 functions"),
                                   (["totl"], "did you mean total"), (["tax"], "get no row"),
                                   ([], "needs a terminal"), (["--level", "Basic"], "name it")]:
            self.assertIn(message, self.refusal("review", *arguments))
        self.git("config", "--unset", "user.name")
        self.assertIn("--by WHO", self.refusal("review", "total"))
        self.assertEqual(self.read(BASELINE), before)

    def test_without_a_database(self):
        self.esaudit("review", "src/cart.cpp:7", "src/cart.cpp", "src/price.cpp", "--", "-std=c++17")
        self.assertEqual(self.rows()["sell(int)"]["status"], "reviewed")


if __name__ == "__main__":
    unittest.main()
