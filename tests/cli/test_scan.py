"""esaudit scan."""
import unittest

from project import LEAK, ProjectTest


class Scan(ProjectTest):
    def names(self, *arguments):
        return [function["name"] for function in self.json("scan", *arguments)["functions"]]

    def test_text(self):
        self.assertEqual(self.esaudit("scan").stdout.splitlines()[:4], [
            "src/cart.cpp:2:5: NoThrow: total(int)",
            "src/cart.cpp:6:6: Strong: sell(int)",
            "src/cart.cpp:11:6: Basic: rush(int)",
            "src/price.cpp:3:5: NoThrow: price(int)",
        ])
        self.assertIn("5 functions: 3 NoThrow, 1 Strong, 1 Basic, 0 None; 0 assumed\n", self.esaudit("scan").stdout)

    def test_json(self):
        document = self.json("scan")
        rush = document["functions"][2]
        expected = {"id": "rush(int)", "name": "rush", "file": "src/cart.cpp", "line": 11, "end_line": 15,
                    "level": "Basic", "kind": None, "reason": None, "assumed": False}
        self.assertEqual((document["schema"], document["errors"]), (1, []))
        self.assertEqual({key: rush[key] for key in expected}, expected)
        self.assertRegex(rush["hash"], "^[0-9a-f]{16}$")
        self.assertLessEqual({("mutation", 13), ("throw", 14)}, {(e["role"], e["line"]) for e in rush["evidence"]})

    def test_a_defect_does_not_fail_a_scan(self):
        self.append("src/price.cpp", LEAK)
        self.assertIn("None (leak): keep(int): ", self.esaudit("scan").stdout)

    def test_jobs_and_cache_do_not_change_the_output(self):
        uncached = self.json("scan", "--no-cache", "-j1")
        self.assertFalse((self.root / ".esaudit").exists())
        self.assertEqual(self.json("scan", "-j", "2"), uncached)
        self.assertEqual(self.json("scan"), uncached)

    def test_a_path_narrows_the_output_and_not_the_analysis(self):
        self.weaken_price()
        functions = self.json("scan", "src/cart.cpp")["functions"]
        self.assertEqual([(f["level"], f["assumed"]) for f in functions],
                         [("Strong", False), ("Strong", False), ("Basic", False)])

    def test_a_source_that_the_database_lacks(self):
        self.write("src/extra.cpp", "void extra() {}\n")
        self.assertIn("src/extra.cpp is not in", self.refusal("scan", "src/extra.cpp"))
        self.assertEqual(self.names("src/extra.cpp", "--", "-std=c++17"), ["extra"])

    def test_include_replaces_the_configuration(self):
        self.write(".esaudit.yaml", "include: [src/cart.cpp]\n")
        self.assertEqual(self.names("--include", "**/*.h", "--include=src/price.cpp"), ["price", "tax"])
        self.assertIn("no function is listed", self.esaudit("scan", "--include", "nothing").stderr)

    def test_paths_in_text_start_from_the_working_directory(self):
        self.write(".esaudit.yaml", "allocation: throws\n")
        self.assertRegex(self.esaudit("scan", "price.cpp", folder="src").stdout, r"^price\.cpp:3:5: ")
        self.assertEqual(self.json("scan", "price.cpp", folder="src")["functions"][0]["file"], "src/price.cpp")

    def test_tolerated_errors_are_shown(self):
        self.append("src/price.cpp", "#error not today\n")
        self.write(".esaudit.yaml", "tolerate_errors: [src/price.cpp]\n")
        self.assertRegex(self.esaudit("scan").stderr, r"src/price\.cpp:7:\d+: warning: not today \[tolerated\]")
        self.assertTrue(self.json("scan")["errors"][0]["tolerated"])


if __name__ == "__main__":
    unittest.main()
