"""SARIF against the schema of version 2.1.0, which `scripts/setup --test` fetches."""
import json
import os
import unittest
from pathlib import Path

from readers import FormatTest, skip

try:
    import jsonschema
except ImportError:
    skip("Python's jsonschema is missing; run scripts/setup --test")

SCHEMA = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "esaudit/sarif-2.1.0-rtm.5.json"
if not SCHEMA.exists():
    skip(f"{SCHEMA} is missing; run scripts/setup --test")


class Schema(FormatTest):
    def validate(self, *arguments, **options):
        log = json.loads(self.output("sarif", *arguments, **options))
        jsonschema.validate(log, json.loads(SCHEMA.read_bytes()), format_checker=jsonschema.FormatChecker())
        return log

    def test_no_findings(self):
        self.assertEqual(self.validate("scan", "src/price.cpp")["runs"][0]["results"], [])

    def test_findings_of_check_and_scan(self):
        self.esaudit("init")
        self.weaken_price()
        self.edit("src/cart.cpp", "void rush", "void hurry")
        self.add_hostile_file()
        self.validate("scan")
        log = self.validate("check", status=1)
        results = log["runs"][0]["results"]
        self.assertLessEqual({"unsafe", "weakened", "stale", "throw-in-noexcept"}, {r["ruleId"] for r in results})

        results[0]["codeFlows"][0]["threadFlows"][0]["locations"][0]["nestingLevel"] = -1
        with self.assertRaises(jsonschema.ValidationError):
            jsonschema.validate(log, json.loads(SCHEMA.read_bytes()))

    def test_an_audit_that_was_not_done(self):
        self.append("src/price.cpp", "int broken = nowhere;\nint broken = nowhere;\n")
        self.assertFalse(self.validate("scan", status=2)["runs"][0]["invocations"][0]["executionSuccessful"])


if __name__ == "__main__":
    unittest.main()
