"""Names, paths, comments and reasons stay text in every format."""
import json
import os
import re
import unittest
from urllib.parse import unquote_to_bytes

from readers import CONTROLS, HOSTILE_PATH, SYNTAX, FormatTest

OBEYED = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e]")
NAME = "café(Tag<'\"'>, Tag<'%'> &, int)"
TEXT = SYNTAX + CONTROLS


class Hostile(FormatTest):
    def setUp(self):
        super().setUp()
        self.esaudit("init")
        self.add_hostile_file()
        self.append("src/price.cpp", "int left, right;\nvoid both(int n) { left = n; if (n) throw n; right = n; }\n")
        self.append(".esaudit.yaml", f"invariants: [{{name: {json.dumps(TEXT)}, fields: [left, right]}}]\n"
                                     f"by_design: [{{match: excused, reason: {json.dumps(TEXT)}}}]\n")

    def assert_inert(self, text):
        self.assertIsNone(OBEYED.search(text), text)
        self.assertNotIn("\n::warning::own line", text)

    def test_no_format_prints_what_a_terminal_obeys(self):
        for name in "text", "json", "sarif", "github", "gitlab", "junit":
            for command, status in ("scan", 0), ("check", 1):
                with self.subTest(format=name, command=command):
                    text = self.output(name, command, status=status)
                    self.assertIn("own line", text)
                    self.assert_inert(text)

    def test_a_compiler_error_stays_text(self):
        source = b'static_assert(false, "\\n::warning::own line ]]>");\n#error \x1b[2J\xff\n'
        (self.root / HOSTILE_PATH).write_bytes(source)
        for name in "text", "json", "sarif", "github", "gitlab", "junit":
            run = self.esaudit("check", "--format", name, status=2, encoding="utf-8")
            self.assertIn("own line", run.stderr)
            self.assert_inert(run.stdout + run.stderr)
        self.assertEqual({note["level"] for note in self.github("check", status=2)}, {"error"})
        self.assertIn("]]>", self.junit("check", status=2).find("*/error").text)

    def test_reasons_stay_text(self):
        run = self.esaudit("update", "--allow-weaker", "--reason", TEXT + "\udcff", encoding="utf-8")
        self.assert_inert(run.stdout + run.stderr)
        self.assertEqual(self.github("check"), [])
        self.assert_inert(self.read("baselines/esaudit.tsv").replace("\t", " "))
        text = self.output("text", "explain", "both")
        self.assertIn(SYNTAX + "\\x0a", text)
        self.assert_inert(text)

    def test_json_keeps_the_text(self):
        functions = {function["id"]: function for function in self.json("scan", encoding="utf-8")["functions"]}
        self.assertEqual(functions[NAME]["file"], HOSTILE_PATH.replace("\udcff", "\ufffd"))
        self.assertIn(TEXT, functions["both(int)"]["reason"])

    def test_sarif_has_the_exact_path_and_no_link_or_placeholder(self):
        results = self.sarif("scan")["results"]
        uris = {result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] for result in results}
        self.assertIn(os.fsencode(HOSTILE_PATH), {unquote_to_bytes(uri) for uri in uris})
        self.assertRegex("".join(uris), r"\A[\w%./~-]+\Z")
        self.assertIn(r"{{0}} \[a\](1)", " ".join(result["message"]["text"] for result in results))

    def test_github_has_one_command_for_each_finding(self):
        annotations = self.github("check", status=1)
        self.assertEqual(len(annotations), len(self.gitlab("check", status=1)))
        self.assertEqual({tuple(note) for note in annotations}, {("level", "message", "file", "line", "col", "title")})
        self.assertTrue(any(SYNTAX in note["file"] and NAME in note["message"] for note in annotations))
        self.assertTrue(any(SYNTAX in note["message"].split("\n")[0] for note in annotations))

    def test_gitlab_keeps_the_text(self):
        [item] = [item for item in self.gitlab("scan") if item["description"].startswith(NAME + " is None")]
        self.assertEqual(item["location"]["path"], HOSTILE_PATH.replace("\udcff", "\ufffd"))

    def test_junit_gains_no_element(self):
        suite = self.junit("check", status=1)
        self.assertEqual({element.tag for element in suite.iter()}, {"testsuite", "testcase", "failure"})
        self.assertTrue(any(case.get("name").startswith(f"{NAME} in src/{SYNTAX}\\x0a") for case in suite))
        self.assertTrue(any(SYNTAX in failure.get("message") for failure in suite.iter("failure")))


if __name__ == "__main__":
    unittest.main()
