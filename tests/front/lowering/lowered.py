"""Lowers a piece of C++ with lower-unit, and answers questions about the paths through its functions.

A path is told by its events: `call NAME(SHAPE)` is written as `NAME(SHAPE)`, other effects by their first word.
"""
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

PRELUDE = """
struct S {
    S(); S(int); S(const S &); S(S &&); ~S();
    S &operator=(const S &);
    explicit operator bool() const;
    int x;
};
S make();
int f(); int g(); int h();
void use(const S &);
"""
HEADING = re.compile(r"(?:function|method|constructor|destructor) (.*?) -> ")
EVENT = re.compile(r"call (.*?)(?: with | into | unwind )|(unknown \".*?\"|may-throw \S+|allocate|free|end-catch)")


class Function:
    def __init__(self, text):
        self.text = text
        self.blocks = {}
        block = None
        for line in text.splitlines()[1:]:
            if re.fullmatch(r"b\d+:", line):
                block = self.blocks[line[:-1]] = []
            elif block is not None:
                block.append(line.split("  ; ")[0].strip())

    @staticmethod
    def event(line):
        found = EVENT.match(re.sub(r"^r\d+ = ", "", line))
        return found and (found[1] or found[2])

    def events(self):
        """Those of all blocks."""
        return [self.event(line) for block in self.blocks.values() for line in block if self.event(line)]

    def paths(self, failing=None):
        """The paths that enter no block thrice, each as its events and its end. The first event `failing` throws."""
        found = set()

        def walk(name, events, seen, failing):
            if name == "exit":
                found.add(" ".join(events + ["resume"]))
                return
            if seen.count(name) == 2:
                return
            seen = seen + [name]
            for line in self.blocks[name][:-1]:
                events = events + ([self.event(line)] if self.event(line) else [])
                if failing and self.event(line) == failing:
                    walk(line.split()[-1], events, seen, None)
                    return
            last = self.blocks[name][-1].split()
            targets = [word for word in last if re.fullmatch(r"b\d+|exit", word)]
            if last[0] in ("throw", "rethrow"):
                events = events + [last[0]]
            for target in targets:
                walk(target, events, seen, failing)
            if not targets and not failing:
                found.add(" ".join(events + [last[0]]))

        walk("b0", [], [], failing)
        return {path for path in found if not failing or failing in path}

    def undominated(self):
        """The instructions that use a register which some path to them has not set."""
        known, work, bad = {"b0": frozenset()}, ["b0"], []
        while work:
            name = work.pop()
            have = set(known[name])
            for line in self.blocks[name]:
                result, _, rest = line.rpartition(" = ") if re.match(r"r\d+ = ", line) else ("", "", line)
                rest = re.sub(r"^((?:local|declare) l\d+|field r\d+|global).*", r"\1", rest)
                if not have.issuperset(re.findall(r"(?<![\w:])r\d+\b", rest)):
                    bad.append(line)
                for target in re.findall(r"(?<![\w:])b\d+\b", rest):
                    met = frozenset(have) & known.get(target, frozenset(have))
                    if target in self.blocks and known.get(target) != met:
                        known[target] = met
                        work.append(target)
                have.add(result)
        return bad


def parse(dump):
    """The functions of a dump, each with its name and shape."""
    texts = re.split(r"^(?=(?:function|method|constructor|destructor) )", dump, flags=re.M)
    return [(HEADING.match(text)[1], Function(text)) for text in texts if text]


class LoweringTest(unittest.TestCase):
    def lower(self, source, name="t", standard="c++20"):
        """The last function called `name`, with or without its shape."""
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "unit.cpp").write_text(PRELUDE + source)
            command = [os.path.abspath(os.environ["LOWER_UNIT"]), "unit.cpp", "--", f"-std={standard}", "-w"]
            run = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        self.assertEqual((run.returncode, run.stderr), (0, ""))
        functions = parse(run.stdout)
        for _, function in functions:
            if function.blocks:
                self.assertEqual(function.undominated(), [], function.text)
        matching = [function for full, function in functions if full == name or full.startswith(name + "(")]
        self.assertTrue(matching, run.stdout)
        return matching[-1]

    def check(self, source, *paths, failing=None, **options):
        """The function has exactly these paths."""
        function = self.lower(source, **options)
        self.assertEqual(function.paths(failing), set(paths), function.text)
        return function

    def calls(self, source, *events, **options):
        """The function has these events somewhere, and no unknown one besides."""
        function = self.lower(source, **options)
        found = function.events()
        for event in events:
            self.assertIn(event, found, function.text)
        self.assertEqual([e for e in found if e.startswith("unknown") and e not in events], [], function.text)
        return function
