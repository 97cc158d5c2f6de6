"""A sanitizer's report fails a test, even from a child whose status nobody reads."""
import subprocess
import sys
import unittest
from pathlib import Path

BLUNDER = Path(sys.argv.pop(1)).resolve()


class SanitizersTest(unittest.TestCase):
    def test_each_kind_of_report(self):
        for mistake, report in [("overrun", "use-after-poison"), ("overflow", "signed integer overflow"),
                                ("leak", "detected memory leaks"), ("none", "")]:
            with self.subTest(mistake):
                run = subprocess.run([Path(__file__).with_name("watch-sanitizers"), BLUNDER, mistake],
                                     capture_output=True, text=True)
                self.assertEqual(run.returncode, 1 if report else 0, run.stderr)
                self.assertIn(report, run.stderr)


if __name__ == "__main__":
    unittest.main()
