"""The built-in packs load, each alone and all together."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ESAUDIT = os.path.abspath(os.environ["ESAUDIT"])
PACKS = sorted(pack.stem for pack in (Path(__file__).resolve().parents[2] / "rules").glob("*.yaml"))


class BuiltIn(unittest.TestCase):
    def test_each_pack_is_in_force_when_named(self):
        self.assertIn("fonline", PACKS)
        for names in [[name] for name in PACKS] + [PACKS]:
            with self.subTest(names), tempfile.TemporaryDirectory() as folder:
                Path(folder, "one.cpp").write_text("int one() { return 1; }\n")
                Path(folder, ".esaudit.yaml").write_text(f"packs: {names}\n")
                run = subprocess.run([ESAUDIT, "rules", "one.cpp", "--", "-std=c++17"], cwd=folder,
                                     capture_output=True, text=True)
                self.assertEqual(run.returncode, 0, run.stderr)
                for name in names:
                    self.assertIn(name, run.stdout)


if __name__ == "__main__":
    unittest.main()
