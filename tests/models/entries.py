"""The entries of the built-in models, and which of them a call selects."""
import re
from dataclasses import dataclass

import yaml

from library import HERE

RULES = HERE.parents[1] / "rules"


@dataclass(frozen=True)
class Entry:
    place: str
    match: re.Pattern
    shape: re.Pattern

    def __str__(self):
        return f"{self.place}: {self.match.pattern} {self.shape.pattern}"


def read_entries():
    entries = []
    for file in "std.yaml", "posix.yaml":
        sections = {key.value: value for key, value in yaml.compose((RULES / file).read_text()).value}
        for node in sections["models"].value:
            fields = {key.value: value.value for key, value in node.value}
            entries.append(Entry(f"{file}:{node.start_mark.line + 1}", re.compile(fields["match"]),
                                 re.compile(fields.get("shape", ".*"))))
    return entries


def selected(entries, name, shape):
    fitting = (each for each in reversed(entries) if each.match.fullmatch(name) and each.shape.fullmatch(shape))
    return next(fitting, None)


def coverage_faults(entries, covered, excused):
    """`excused` holds one call, as a name and a shape, for each entry that is allowed to have no probe."""
    faults, listed = [], set()
    for name, shape in excused:
        entry = selected(entries, name, shape)
        if not entry:
            faults.append(f"{name}{shape} is listed, but has no model")
        elif entry in covered:
            faults.append(f"{name}{shape} is listed, but a probe covers {entry}")
        listed.add(entry)
    return faults + [f"no probe selects {entry}" for entry in entries if entry not in covered and entry not in listed]
