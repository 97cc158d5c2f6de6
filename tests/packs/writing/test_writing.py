"""The worked example of docs/packs/writing.md gives the levels that the page says."""
import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ESAUDIT = os.path.abspath(os.environ["ESAUDIT"])
PAGE = (Path(__file__).resolve().parents[3] / "docs" / "packs" / "writing.md").read_text()


def levels(with_pack):
    names_pack, pack = re.findall(r"```yaml\n(.*?)```", PAGE, re.S)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "depot.cpp").write_text(re.search(r"```cpp\n(.*?)```", PAGE, re.S)[1])
        Path(folder, "rules").mkdir()
        Path(folder, "rules", "depot.yaml").write_text(pack)
        Path(folder, ".esaudit.yaml").write_text(names_pack if with_pack else "")
        run = subprocess.run([ESAUDIT, "scan", "--format", "json", "depot.cpp", "--", "-std=c++17"], cwd=folder,
                             capture_output=True, text=True, check=True)
    return {function["name"]: (function["level"], function["assumed"])
            for function in json.loads(run.stdout)["functions"]}


class WorkedExample(unittest.TestCase):
    def test_without_rules(self):
        self.assertEqual(levels(False), {"Depot::check": ("Strong", True), "Depot::quote": ("Strong", True),
                                         "Depot::add": ("Basic", False)})

    def test_with_the_pack(self):
        self.assertEqual(levels(True), {"Depot::check": ("NoThrow", False), "Depot::quote": ("Strong", False),
                                        "Depot::add": ("None", False)})


if __name__ == "__main__":
    unittest.main()
