"""Coding standards: the checks that they turn on, the identifiers that findings cite, and deviations."""
import json
import unittest

from project import LEAK, ProjectTest

STARTUP = """\
#include "shop.h"
void rush(int item);
struct Till { Till() { rush(sold); } };
Till till;
struct Drawer {
    int *cash;
    Drawer() : cash(new int) { rush(sold); }
    ~Drawer() { delete cash; }
};
void close() noexcept { if (sold) throw 1; }
int main() { rush(sold); }
"""


class Standards(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("src/startup.cpp", STARTUP)
        self.append("src/cart.cpp", LEAK)
        self.write_database()

    def cited(self, *standards):
        self.write(".esaudit.yaml", f"standards: {json.dumps(standards)}")
        result = self.json("scan")
        errors = [finding for finding in result["findings"] if finding["severity"] == "error"]
        return {each["function"]: each["standard_rules"] for each in errors + result["defects"]}

    def test_without_a_standard_nothing_is_cited_or_turned_on(self):
        self.assertEqual(self.cited(), {"close": [], "keep": [], "Drawer::Drawer": []})
        self.assertNotIn("initialiser", self.esaudit("scan").stdout)

    def test_cert(self):
        self.assertEqual(self.cited("cert"), {
            "till::initialiser": ["ERR50-CPP", "ERR58-CPP"], "main": ["ERR50-CPP", "ERR51-CPP"],
            "close": ["ERR50-CPP", "ERR55-CPP"], "keep": ["ERR56-CPP", "ERR57-CPP"],
            "Drawer::Drawer": ["ERR56-CPP", "ERR57-CPP"]})

    def test_a_rule_about_constructors_cites_only_those(self):
        cited = self.cited("autosar", "misra")
        self.assertEqual([name for name, ids in cited.items() if "A15-2-2" in ids], ["Drawer::Drawer"])
        self.assertEqual(cited["close"], ["M15-3-4", "A15-4-2", "A15-5-3", "Rule 18.5.1"])

    def test_text_and_sarif(self):
        self.cited("cert")
        text = self.esaudit("scan").stdout
        self.assertIn("(ERR50-CPP, ERR51-CPP) [throw-from-main]", text)
        self.assertRegex(text, r"None \(leak\): keep\(int\).* \(ERR56-CPP, ERR57-CPP\)")
        results = json.loads(self.esaudit("scan", "--format=sarif").stdout)["runs"][0]["results"]
        tags = {result["ruleId"]: result["properties"]["tags"] for result in results if "properties" in result}
        self.assertEqual(tags["unsafe"], ["ERR56-CPP", "ERR57-CPP"])
        self.assertEqual(tags["throwing-initialiser"], ["ERR50-CPP", "ERR58-CPP"])

    def test_an_initialiser_is_gated_like_a_function(self):
        self.cited("cert")
        self.esaudit("init")
        self.append("src/startup.cpp", "Till second;\n")
        self.assertRegex(self.esaudit("check", status=1).stdout, r"second::initialiser\(\).*\[throwing-initialiser\]")

    def test_the_project_may_turn_a_check_off_again(self):
        self.write(".esaudit.yaml", "checks: {throw-from-main: off}\nstandards: [cert]")
        self.assertNotIn("throw-from-main", self.esaudit("scan").stdout)

    def test_bad_configurations(self):
        deviation = "deviations: [{{rule: {}, match: main, reason: r{}}}]"
        for text, message in [("standards: [cret]", "cert"), ("standards: [fonline]", "autosar"),
                              (deviation.format("ERR51-CPP", ", by: qa"), '"standards"'),
                              ("standards: cert\n" + deviation.format("ERR51-CP", ", by: qa"), "ERR51-CPP"),
                              ("standards: cert\n" + deviation.format("ERR51-CPP", ""), '"by"')]:
            with self.subTest(text):
                self.write(".esaudit.yaml", text)
                self.assertIn(message, self.esaudit("rules", status=2).stderr)


def github_line_hash(text, line):
    """Of ASCII text."""
    rest = "".join(text.splitlines(True)[line - 1:]).replace("\r\n", "\n").replace(" ", "").replace("\t", "")
    units = [*rest.encode(), 0xffff, *100 * [0]][:100]
    return format(sum(unit * 37 ** (99 - at) for at, unit in enumerate(units)) % 2 ** 64, "x")


class LineHashes(ProjectTest):
    def hashes(self):
        results = json.loads(self.esaudit("scan", "--format=sarif").stdout)["runs"][0]["results"]
        return [(result["locations"][0]["physicalLocation"]["region"]["startLine"],
                 result["partialFingerprints"]["primaryLocationLineHash"])
                for result in results if result["ruleId"] == "unsafe"]

    def test_the_formula_gives_a_value_that_github_publishes(self):
        self.assertEqual(github_line_hash(" a\nb\n  \t\tc\n d", 1), "271789c17abda88f")

    def test_it_is_githubs_and_outlasts_a_move(self):
        self.write("src/price.cpp", LEAK)
        [(line, before)] = self.hashes()
        self.assertEqual(before, github_line_hash(LEAK, line) + ":1")
        self.write("src/price.cpp", ("// Keeps one.\n" + LEAK.replace("    ", "\t")).replace("\n", "\r\n"))
        self.assertEqual(self.hashes(), [(line + 1, before)])


if __name__ == "__main__":
    unittest.main()
