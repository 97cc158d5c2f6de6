"""Runs the `esaudit` lines of the jobs in examples/ci, in a real repository."""
import json
import os
import subprocess
import unittest
from pathlib import Path

from project import ESAUDIT
from readers import FormatTest, skip

try:
    import yaml
except ImportError:
    skip("Python's yaml is missing; run scripts/setup --test")

JOBS = Path(__file__).resolve().parents[2] / "examples/ci"


class Jobs(FormatTest):
    def setUp(self):
        super().setUp()
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith(("GIT_", "CI_"))}
        self.environment.update(PATH=os.path.dirname(ESAUDIT) + os.pathsep + os.environ["PATH"], BASE="",
                                GIT_CONFIG_GLOBAL=os.devnull)
        self.shell("git init -q; esaudit init; git add .; git -c user.name=a -c user.email=a@example.org commit -qm a")
        self.base = self.shell("git rev-parse HEAD").strip()

    def shell(self, script, status=0, **variables):
        run = subprocess.run(["bash", "-ec", script], cwd=self.root, env={**self.environment, **variables},
                             capture_output=True, text=True)
        self.assertEqual(run.returncode, status, run.stdout + run.stderr)
        return run.stdout

    def lower_a_row_by_hand(self):
        """Only --since sees this."""
        self.weaken_sell()
        self.shell("rm -r baselines; esaudit init")

    def test_github(self):
        steps = yaml.safe_load((JOBS / "github.yml").read_text())["jobs"]["esaudit"]["steps"]
        check, sarif = [step["run"] for step in steps if step.get("run", "").startswith("esaudit ")]
        restore, save = [step["with"] for step in steps if step.get("uses", "").startswith("actions/cache")]
        self.assertEqual((restore["path"], restore["key"]), (save["path"], save["key"]))
        self.assertTrue((self.root / save["path"] / "cache.sqlite").exists())

        self.assertEqual(self.shell(check, BASE=self.base), "")
        self.lower_a_row_by_hand()
        self.assertEqual(self.shell(check), "")
        self.assertRegex(self.shell(check, status=1, BASE=self.base), "::error .*sell")
        self.shell(sarif, BASE=self.base)
        self.assertTrue(json.loads(self.read(steps[-1]["with"]["sarif_file"]))["runs"][0]["results"])

    def test_gitlab(self):
        job = yaml.safe_load((JOBS / "gitlab.yml").read_text())["esaudit"]
        script = "\n".join(job["script"])
        reports = job["artifacts"]["reports"]
        self.assertTrue((self.root / job["cache"]["paths"][0] / "cache.sqlite").exists())

        self.shell(script, CI_MERGE_REQUEST_DIFF_BASE_SHA=self.base)
        self.assertEqual(json.loads(self.read(reports["codequality"])), [])
        self.lower_a_row_by_hand()
        self.shell(script)
        self.shell(script, status=1, CI_MERGE_REQUEST_DIFF_BASE_SHA=self.base)
        self.assertIn("sell", self.read(reports["codequality"]))
        self.assertIn("<failure", self.read(reports["junit"]))


if __name__ == "__main__":
    unittest.main()
