"""What `check` and `scan` say in the formats for CI."""
import unittest

from project import LEAK
from readers import FormatTest


def place(location):
    physical = location["physicalLocation"]
    region = physical["region"]
    return physical["artifactLocation"]["uri"], region["startLine"], region["startColumn"], region["endColumn"]


class Formats(FormatTest):
    def setUp(self):
        super().setUp()
        self.esaudit("init")

    def test_a_clean_check_has_no_findings(self):
        self.assertEqual(self.sarif("check")["results"], [])
        self.assertEqual(self.github("check"), [])
        self.assertEqual(self.gitlab("check"), [])
        self.assertEqual([len(case) for case in self.junit("check")], [0] * 5)

    def test_a_code_flow_goes_down_into_the_callee(self):
        self.weaken_price()
        run = self.sarif("check", status=1)
        [result] = [r for r in run["results"] if r["message"]["text"].startswith("total(int) fell")]
        self.assertEqual((result["ruleId"], result["level"]), ("weakened", "error"))
        self.assertIn("weakened", [rule["id"] for rule in run["tool"]["driver"]["rules"]])
        self.assertEqual(place(result["locations"][0]), ("src/cart.cpp", 2, 5, 20))
        steps = result["codeFlows"][0]["threadFlows"][0]["locations"]
        self.assertEqual([(step["nestingLevel"], *place(step["location"])) for step in steps][:2],
                         [(0, "src/cart.cpp", 4, 12, 23), (1, "src/price.cpp", 5, 19, 29)])

    def test_columns_count_characters(self):
        self.write("src/price.cpp", "\ufeff/* é€😀 */ int price(int item) { return item; }\r\n")
        [result] = self.sarif("check", status=1)["results"]
        self.assertEqual(place(result["locations"][0]), ("src/price.cpp", 1, 15, 47))

    def test_the_worst_comes_first(self):
        self.edit("src/cart.cpp", "void rush", "void hurry")
        self.append("src/price.cpp", LEAK)
        annotations = self.github("check", status=1)
        self.assertEqual([annotations[0][key] for key in ("title", "file", "line")],
                         ["esaudit unsafe", "src/price.cpp", "7"])
        self.assertIn("\nsrc/price.cpp:10: throw", annotations[0]["message"])
        self.assertEqual((annotations[-1]["level"], annotations[-1]["title"]), ("warning", "esaudit stale"))

    def test_scan_shows_the_root_cause_that_check_has_as_debt(self):
        self.append("src/price.cpp", LEAK + "void outer() { keep(7); }\n")
        self.esaudit("update", "--allow-weaker", "--reason", "old")
        self.assertEqual(self.gitlab("check"), [])
        [item] = self.gitlab("scan", "src/price.cpp")
        self.assertEqual((item["check_name"], item["severity"], item["location"]),
                         ("unsafe", "critical", {"path": "src/price.cpp", "lines": {"begin": 7}}))
        self.append(".esaudit.yaml", "checks: {unsafe: off}\n")
        self.assertEqual(self.gitlab("scan", "src/price.cpp"), [])

    def test_fingerprints_are_unique_and_outlast_new_lines(self):
        self.weaken_price()
        before = [item["fingerprint"] for item in self.gitlab("check", status=1)]
        self.assertEqual(len(set(before)), 3)
        self.edit("src/cart.cpp", "int total", "\n\nint total")
        self.assertEqual([item["fingerprint"] for item in self.gitlab("check", status=1)], before)

    def test_junit_fails_a_warning_only_when_strict(self):
        self.write("src/cart.cpp", self.read("src/cart.cpp").split("void rush")[0])
        self.assertIn("rush(int) is gone", self.junit("check").find("*/system-out").text)
        self.assertEqual(self.junit("check", "--strict", status=1).find("*/failure").get("type"), "stale")

    def test_junit_tells_static_functions_apart(self):
        for name in "src/cart.cpp", "src/price.cpp":
            self.append(name, "static void helper() {}\n")
        failed = [case.get("name") for case in self.junit("check", status=1) if case.find("failure") is not None]
        self.assertEqual(failed, ["helper() in src/cart.cpp", "helper() in src/price.cpp"])

    def test_paths_start_at_the_top_of_the_repository(self):
        self.write("part/.esaudit.yaml", "include: ['*.cpp']\n")
        self.write("part/keep.cpp", LEAK)
        [item] = self.gitlab("scan", "keep.cpp", "--", "-std=c++17", folder="part")
        self.assertEqual(item["location"]["path"], "part/keep.cpp")

    def test_an_audit_that_was_not_done_is_no_pass(self):
        for name, text in ("src/price.cpp", "int broken(\n"), (".esaudit.yaml", "no_such_key: 1\n"):
            self.append(name, text)
            run = self.sarif("check", status=2)
            self.assertFalse(run["invocations"][0]["executionSuccessful"])
            self.assertNotIn("results", run)
            self.assertEqual({note["level"] for note in self.github("check", status=2)}, {"error"})
            self.assertEqual({item["severity"] for item in self.gitlab("check", status=2)}, {"blocker"})
            self.assertNotEqual(self.junit("check", status=2).get("errors"), "0")

    def test_a_tolerated_error_is_told(self):
        self.append("src/price.cpp", "int broken = nowhere;\n")
        self.append(".esaudit.yaml", "tolerate_errors: ['src/price.cpp']\n")
        [invocation] = self.sarif("scan")["invocations"]
        self.assertTrue(invocation["executionSuccessful"])
        self.assertIn("nowhere", invocation["toolExecutionNotifications"][0]["message"]["text"])
        self.assertEqual(self.junit("scan").get("skipped"), "1")

    def test_other_commands_refuse_these_formats(self):
        self.assertIn("is for `check` and `scan`", self.esaudit("update", "--format", "sarif", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
