"""What the models claim: reads each probe's summary from `esaudit dump`."""
import json
import re
from dataclasses import dataclass

from library import run

CONFIGURATION = "functions: [{match: fault_due, effect: nothrow, mutates: []}]\n"
CALL = re.compile(r"^  (?:r\d+ = )?call (?!\*)(.*?(?:operator\(\))?)(\(.*?\)(?: const| volatile| &&?)*)"
                  r"(?: with| into| unwind|  ;|$)", re.MULTILINE)
INDEX = re.compile(r"\[[^][]*\]")


@dataclass
class Exit:
    ways: set  # as in an Ending; "throws an exception" stands for any class
    changed: set


@dataclass
class Claim:
    exits: list
    leaks: bool
    assumptions: list
    callees: set  # each is a name and a shape


def owners_of(place, probe):
    """The operands that a write to the place changes."""
    while INDEX.search(place):
        place = INDEX.sub("", place)
    if place.endswith("$room") or place.startswith("fresh"):
        return set()
    if "wild" in place:
        return {"world", *(operand.name for operand in probe.operands)}
    return {probe.operands[int(index)].name for index in re.findall(r"\barg(\d+)", place)} or {"world"}


def read_exits(summary, probe):
    exits = []
    for line in summary.replace(" (paths merged)", "").splitlines():
        if line.startswith("  returns"):
            exits.append(Exit({"returns"}, set()))
        elif line.startswith("  throws "):
            exits.append(Exit({f"throws {name}" for name in line.removeprefix("  throws ").split(", ")}, set()))
        elif write := re.match(r"    (?!if |keeps |breaks |assumes )(.*?) = ", line):
            exits[-1].changed |= owners_of(write[1], probe)
    return exits


def claim(esaudit, library, table, folder):
    """One claim for each probe."""
    (folder / ".esaudit.yaml").write_text(CONFIGURATION)
    dump = json.loads(run([esaudit, "dump", "probe", "probes.cpp", "--no-cache", "--format", "json", "--",
                           *library.flags], folder))
    if dump["errors"]:
        raise RuntimeError(f"esaudit could not read {table.name}: {dump['errors']}")
    claims = {}
    for function, body in zip(dump["functions"], dump["bodies"], strict=True):
        index = int(re.match(r"p(\d+)::", body["id"])[1])
        assumptions = re.findall(r"^ +assumes (?!a rule speaks of fault_due)(.*)", body["summary"], re.MULTILINE)
        claims[index] = Claim(read_exits(body["summary"], table.probes[index]), function["kind"] == "leak",
                              assumptions or ["something"] * function["assumed"], set(CALL.findall(body["ir"])))
    return [claims[index] for index in range(len(table.probes))]
