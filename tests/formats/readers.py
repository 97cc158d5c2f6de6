"""Reads each format the way its service does, and sets up a project full of awkward text."""
import json
import os
import re
import sys
from xml.etree import ElementTree

from project import ProjectTest

SYNTAX = "\"q' ::error::x,y %0A ]]> <b>&amp; {0} [a](1)"
CONTROLS = "\n::warning::own line\r\t\x01\x1b[2J\x7f\u009b\u202e\uffff"
HOSTILE_PATH = f"src/{SYNTAX}{CONTROLS}\udcff.cpp"
HOSTILE_SOURCE = b"""\
struct Box { int size; void operator[](const char *) noexcept; };
void guarded(int n) { if (n) throw n; }
void Box::operator[](const char *) noexcept { guarded(size); }
template <char C> struct Tag {};
/** Never throws. \x1b[2J ]]> \xff */
void caf\xc3\xa9(Tag<'"'>, Tag<'%'> &, int n)
{
    int *copy = new int(n); // \x1b]0;title\x07 ]]> \xff\xfe
    if (n) throw "\x1b[31m ]]> ::error::%0A \xff \x01";
    delete copy;
}
void excused(int n) { int *copy = new int(n); if (n) throw n; delete copy; }
"""


def skip(reason):
    """Ends the test program, so that Meson counts it as skipped."""
    print(f"SKIPPED: {reason}", file=sys.stderr)
    sys.exit(77)


def unescape(text):
    return re.sub("%(25|0A|0D|3A|2C)", lambda match: chr(int(match[1], 16)), text)


def read_annotation(line):
    match = re.fullmatch("::(error|warning|notice) ([^:]*)::(.*)", line)
    assert match, f"not an annotation: {line!r}"
    properties = dict(pair.split("=", 1) for pair in match[2].split(","))
    return {"level": match[1], "message": unescape(match[3]), **{key: unescape(properties[key]) for key in properties}}


class FormatTest(ProjectTest):
    def output(self, name, *arguments, **options):
        return self.esaudit("--format", name, *arguments, encoding="utf-8", **options).stdout

    def sarif(self, *arguments, **options):
        [run] = json.loads(self.output("sarif", *arguments, **options))["runs"]
        return run

    def github(self, *arguments, **options):
        return [read_annotation(line) for line in self.output("github", *arguments, **options).splitlines()]

    def gitlab(self, *arguments, **options):
        return json.loads(self.output("gitlab", *arguments, **options))

    def junit(self, *arguments, **options):
        [suite] = ElementTree.fromstring(self.output("junit", *arguments, **options).encode())
        for count, tag in ("tests", "testcase"), ("failures", "failure"), ("errors", "error"), ("skipped", "skipped"):
            self.assertEqual(int(suite.get(count)), len(list(suite.iter(tag))), count)
        names = [case.get("name") for case in suite]
        self.assertEqual(len(names), len(set(names)))
        return suite

    def add_hostile_file(self):
        (self.root / HOSTILE_PATH).write_bytes(HOSTILE_SOURCE)
        # A database is UTF-8, so the file is reached through a link.
        os.symlink(self.root / HOSTILE_PATH, self.root / "src/link.cpp")
        self.write_database()
        entries = json.loads(self.read("build/compile_commands.json"))
        self.write("build/compile_commands.json", json.dumps([e for e in entries if "\udcff" not in e["file"]]))
