"""esaudit rules, `checks:` and `also_report`."""
import unittest

from project import LEAK, ProjectTest

TERMINATES = "void stop(int n) noexcept { static int calls; calls++; sell(n); }\n"


class Rules(ProjectTest):
    def severities(self, *arguments, **options):
        return {finding["check"]: finding["severity"] for finding in self.json(*arguments, **options)["findings"]}

    def test_it_lists_what_is_in_force(self):
        self.write("team.yaml", "checks: {stale: error}")
        self.write(".esaudit.yaml", "packs: [team.yaml]")
        document = self.json("rules")
        self.assertEqual(document["packs"], ["std", "posix", "team.yaml"])
        [stale] = [check for check in document["checks"] if check["name"] == "stale"]
        self.assertEqual((stale["severity"], stale["default"], stale["gate"]), ("error", "warning", True))
        self.assertRegex(self.esaudit("rules").stdout, r"stale +error .*\(set at team\.yaml:1\)")
        self.assertIn("takes no path", self.refusal("rules", "src"))

    def test_unknown_names(self):
        self.write(".esaudit.yaml", "checks: {throw-in-noexept: off}")
        self.assertIn('did you mean "throw-in-noexcept"?', self.refusal("scan"))
        self.write(".esaudit.yaml", "also_report: [alocations]")
        self.assertIn('did you mean "allocations"?', self.refusal("scan"))

    def test_the_severity_of_a_check(self):
        self.append("src/cart.cpp", TERMINATES)
        self.assertEqual(self.severities("scan")["throw-in-noexcept"], "error")
        self.write(".esaudit.yaml", "checks: {throw-in-noexcept: note, validate-first: off}")
        self.assertEqual(self.severities("scan"), {"throw-in-noexcept": "note"})

    def test_the_severity_of_the_gates_findings(self):
        self.esaudit("init")
        self.append("src/price.cpp", LEAK)
        self.write(".esaudit.yaml", "checks: {unclassified: off, unsafe: warning, validate-first: off}")
        self.assertEqual(self.severities("check"), {"unsafe": "warning"})
        self.esaudit("update", status=1)
        self.esaudit("update", "--allow-weaker", "--reason", "known")
        self.write(".esaudit.yaml", "checks: {unsafe: error, stale: error, validate-first: off}")
        self.assertEqual(self.severities("check")["unsafe"], "warning")
        self.edit("src/price.cpp", LEAK, "")
        self.assertEqual(self.news("check", status=1), {("stale", "keep")})

    def test_debt_survives_a_rename_and_hides_no_new_finding(self):
        self.append("src/cart.cpp", TERMINATES)
        self.esaudit("init")
        self.edit("src/cart.cpp", "void stop(", "\n\nvoid halt(")
        self.esaudit("update")
        self.assertEqual(self.news("check"), set())
        self.edit("src/cart.cpp", "throw item;\n    sold", "throw 'c';\n    sold")
        self.assertIn(("throw-in-noexcept", "halt"), self.news("check", status=1))

    def test_also_report(self):
        self.append("src/price.cpp", "void far();\nvoid guess() noexcept { far(); }\n"
                                     "int *make() noexcept { return new int; }\n")
        for setting, names in ("", set()), ("allocations", {"make"}), ("unknown-callees", {"guess"}):
            self.write(".esaudit.yaml", f"also_report: [{setting}]")
            self.assertEqual({name for check, name in self.news("scan") if check == "throw-in-noexcept"}, names)

    def test_a_header_function_is_reported_at_its_caller(self):
        self.leave_header_unaudited()
        self.append("src/shop.h", "inline void strict(int n) noexcept { if (n) throw n; }\n")
        self.append("src/price.cpp", "void near(int n) { strict(n); }\nvoid far(int n) { near(n); }\n")
        self.assertEqual({name for check, name in self.news("scan") if check == "throw-in-noexcept"}, {"near"})


if __name__ == "__main__":
    unittest.main()
