"""The manual's tables against the program's."""
import json
import os
import re
import unittest
from pathlib import Path

from pages import PAGES, read

PROGRAM = json.loads(Path(os.environ["SHARE"], "tables.json").read_text())
COMMANDS = {command["name"]: command for command in PROGRAM["commands"]}


def first_cells(text):
    return re.findall(r"(?m)^\| (.*?)(?<!\\)\|", text)


def options_in(text):
    return set(re.findall(r"(?<![\w-])(--[a-z][a-z-]*|-[a-z]\b)", text))


class Reference(unittest.TestCase):
    def test_each_command_is_listed_with_its_own_options(self):
        cells = first_cells(read("docs/commands.md").split("\n\n")[1])[1:]
        listed = {re.search(r"`(\w+)", cell)[1]: options_in(cell.split("`")[1]) for cell in cells}
        self.assertEqual(listed, {name: {option["name"] for option in command["options"] if not option["common"]}
                                  for name, command in COMMANDS.items()})

    def test_the_options_of_every_command_are_listed(self):
        section = read("docs/commands.md").split("## Options of every command")[1].split("\n## ")[0]
        self.assertEqual(options_in(" ".join(first_cells(section))),
                         {option["name"] for option in COMMANDS["scan"]["options"]})

    def test_each_check_is_named(self):
        manual = "".join(map(read, PAGES))
        self.assertEqual([check["name"] for check in PROGRAM["checks"] if f"`{check['name']}`" not in manual], [])

    def test_default_severities(self):
        defaults = {check["name"]: check["default"] for check in PROGRAM["checks"]}
        for page in ("docs/checks.md", "docs/packs/lifeguard.md"):
            rows = dict(re.findall(r"(?m)^\| \[?`([a-z-]+)`\S* \| (off|note|warning|error) \|", read(page)))
            self.assertTrue(rows)
            self.assertEqual(rows, {name: defaults[name] for name in rows})

    def test_command_lines_use_options_that_their_command_takes(self):
        count = 0
        for page in PAGES:
            for name, rest in re.findall(rf"\besaudit ({'|'.join(COMMANDS)})\b([^`#|;&\n]*)", read(page)):
                with self.subTest(page=page.name, line=name + rest):
                    taken = {option["name"] for option in COMMANDS[name]["options"]}
                    self.assertLessEqual(options_in(rest.split(" -- ")[0]), taken)
                    count += 1
        self.assertGreater(count, 20)


if __name__ == "__main__":
    unittest.main()
