"""The JSON Schema gives the program's verdict on a configuration."""
import json
import re
import subprocess
import sys
import unittest

from pages import TOP, configurations
from project import ESAUDIT, ProjectTest
from shipped import PROGRAM, SHARE

try:
    import jsonschema
    import yaml
except ImportError:
    print("skipped: there is no python3-jsonschema or python3-yaml")
    sys.exit(77)

SCHEMA = json.loads((SHARE / "esaudit.schema.json").read_text())
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)

# A valid value for the keys that do not take just any word, and the other keys that a key needs.
VALUES = {"packs": "lifeguard", "cache_limit": 5, "budget": {"limit": 1}, "checks": {"stale": "off"}, "mutates": "this",
          "frees": "arg0", "lends": "arg0", "like": "std::vector", "holds": "Gt0", "required": True,
          "rule": "ERR58-CPP"}
NEEDS = {"functions": ["effect"], "bindings": ["macros"], "preconditions": ["flag"]}
WITH = {"predicted_by": ["inferred", "restored_by"], "children": ["added_by"], "added_by": ["children"]}


class Yaml12(yaml.SafeLoader):
    """As editors read YAML: `off` is a word."""
    bool_values = {"true": True, "false": False, **{word: word for word in ("on", "off", "yes", "no")}}


def valid_value(key):
    if key["record"]:
        return least_entry(key)
    return VALUES.get(key["name"], key["choices"][0] if key["choices"] else "word")


def least_entry(kind, also=()):
    wanted = [*NEEDS.get(kind["name"], []), *also]
    return {key["name"]: valid_value(key) for key in kind["record"]["keys"] if key["required"] or key["name"] in wanted}


def trials(key):
    good = valid_value(key)
    return [good, [good], [[good]], None, "", [], "word", "log::*", {"word": "word"}, *key["choices"]]


class Schema(ProjectTest):
    def assert_valid(self, text):
        self.assertEqual([error.message for error in VALIDATOR.iter_errors(yaml.load(text, Yaml12))], [])

    def assert_agree(self, configuration):
        if "deviations" in configuration:  # A pack may name the standard, so the schema cannot ask for it.
            configuration = {"standards": "cert", **configuration}
        text = json.dumps(configuration)
        self.write(".esaudit.yaml", text)
        run = subprocess.run([ESAUDIT, "rules"], cwd=self.root, capture_output=True, text=True)
        with self.subTest(text):
            self.assertEqual(VALIDATOR.is_valid(configuration), run.returncode == 0,
                             f"share/schema.py differs from the program, which says: {run.stderr or 'fine'}")
        return run.returncode == 0

    def test_it_is_a_schema_with_a_description_for_each_key(self):
        jsonschema.Draft7Validator.check_schema(SCHEMA)
        self.assertEqual([name for name, form in SCHEMA["properties"].items() if "description" not in form], [],
                         "share/schema.py has the descriptions")

    def test_packs(self):
        for pack in TOP.glob("rules/*.yaml"):
            with self.subTest(pack.name):
                is_for_projects = self.assert_agree(yaml.load(pack.read_text(), Yaml12))
                self.assertEqual(is_for_projects,
                                 not re.search(r"(?m)^(models|exceptions|coding_standards):", pack.read_text()))

    def test_the_manual_s_examples(self):
        self.assertGreater(len(configurations()), 20)
        for text in [*configurations(), (TOP / "examples/shop/.esaudit.yaml").read_text()]:
            with self.subTest(text):
                self.assert_valid(text)

    def test_what_init_writes(self):
        for options in ([], ["-p", "build", "--include", "src/*"]):
            self.esaudit("init", *options)
            self.assert_valid(self.read(".esaudit.yaml"))
            uncommented = re.sub(r"(?m)^#(?=\w|  )", "", self.read(".esaudit.yaml"))
            self.assertIn("functions", yaml.load(uncommented, Yaml12))
            self.assert_valid(uncommented)
            (self.root / ".esaudit.yaml").unlink()
            (self.root / "baselines/esaudit.tsv").unlink()

    def test_every_setting_in_every_form(self):
        for key in PROGRAM["configuration"]["keys"]:
            self.assertTrue(self.assert_agree({key["name"]: valid_value(key)}), f"VALUES needs {key['name']}")
            for value in trials(key):
                self.assert_agree({key["name"]: value})

    def test_every_key_of_every_rule_in_every_form(self):
        for kind in PROGRAM["configuration"]["keys"]:
            for key in kind["record"]["keys"] if kind["record"] else []:
                entry = least_entry(kind, [key["name"], *WITH.get(key["name"], [])])
                self.assertTrue(self.assert_agree({kind["name"]: [entry]}), entry)
                for value in trials(key):
                    self.assert_agree({kind["name"]: [{**entry, key["name"]: value}]})
                for left_out in entry:
                    self.assert_agree({kind["name"]: [{name: entry[name] for name in entry if name != left_out}]})

    def test_unknown_keys(self):
        self.assertFalse(self.assert_agree({"inclued": "src"}))
        self.assertFalse(self.assert_agree({"models": []}))
        for kind in PROGRAM["configuration"]["keys"]:
            if kind["record"]:
                self.assertFalse(self.assert_agree({kind["name"]: [{**least_entry(kind), "unknown": "word"}]}))

    def test_values_that_the_tables_do_not_list(self):
        conditions = re.findall(r'\.text = "(.*?)"', (TOP / "lib/rules/contracts.c").read_text())
        self.assertIn("Gte0", conditions)
        for holds in [*conditions, "gte0", True, "Gte1", "valid()", "valid", "Range[0, 1)", "Range[0]"]:
            self.assert_agree({"invariants": [{"name": "n", "fields": "f", "holds": holds}]})
        for place in ("global", "arg63", "arg64", "arg", "self"):
            self.assert_agree({"functions": [{"match": "f", "mutates": place}]})
            self.assert_agree({"functions": [{"match": "f", "frees": place}]})
        for number in (-1, 0, "0", 1, "7", 1.5, 1000000, 1000001):
            self.assert_agree({"cache_limit": number})
            for name in ("limit", "warning", "error", "note"):
                self.assert_agree({"budget": {"limit": 1, name: number}})
        for severity in [*PROGRAM["severities"], "fatal", False]:
            self.assert_agree({"checks": {check["name"]: severity for check in PROGRAM["checks"]}})
        self.assertFalse(self.assert_agree({"checks": {"no-such-check": "off"}}))
        self.write("own.yml", "")
        self.assertTrue(self.assert_agree({"packs": [*PROGRAM["packs"], "own.yml", "./own.yml"]}))

    def test_the_budget_has_the_program_s_keys(self):
        self.write(".esaudit.yaml", "budget: {zzzzzzzzzz: 1}")
        listed = re.split(", | or ", self.refusal("rules").strip().split("expected ")[1])
        self.assertEqual(listed, list(SCHEMA["properties"]["budget"]["properties"]))


if __name__ == "__main__":
    unittest.main()
