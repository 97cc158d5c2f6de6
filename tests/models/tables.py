"""Reads the tables in calls/ and expands them into probes.

A line of a table is one of these; a line that starts with a space continues the one before.

    # A comment.
    include HEADER                  for the probes, which esaudit reads too
    setup HEADER                    for the operands' values alone
    for X in a, b, c                a later call with $X in it, or in its operands, is one probe for each
    let NAME: TYPE = VALUE | VALUE  an operand, which a call gets by mentioning its name
    with NAME...                    operands that the following calls get without mentioning them
    when CONDITION                  the following lines count where this preprocessor condition holds
    anything else                   a call: C++ statements, without the last semicolon

A probe runs on every combination of its operands' values. A VALUE is the arguments of the constructor, and then any
statements, each after a semicolon. In it, `T` is the operand's type and `x` the operand.
"""
import itertools
import re
from dataclasses import dataclass, field
from pathlib import Path

CALLS = Path(__file__).resolve().parent / "calls"
VARIABLE = re.compile(r"\$([A-Z]+)")
BETWEEN_VALUES = re.compile(r"(?<!\S)\|(?!\S)")
# Not a member, a qualified name or a part of a literal.
NAME = re.compile(r'''"[^"]*"|'[^']*'|(?:\.|->|::)\w+|(\w+)''')


@dataclass(frozen=True)
class Operand:
    name: str
    type: str
    values: tuple


@dataclass(frozen=True)
class Probe:
    place: str
    call: str
    operands: tuple

    def __str__(self):
        return f"{self.call} [{', '.join(f'{operand.name}: {operand.type}' for operand in self.operands)}]"


@dataclass
class Table:
    name: str
    includes: list = field(default_factory=list)
    setups: list = field(default_factory=list)
    probes: list = field(default_factory=list)


def table_names():
    return sorted(path.stem for path in CALLS.glob("*.txt"))


def logical_lines(text):
    lines = []
    for number, line in enumerate(text.splitlines(), 1):
        if line.startswith(" "):
            lines[-1][1] += " " + line.strip()
        elif line and not line.startswith("#"):
            lines.append([number, line])
    return lines


def split_list(text):
    """Splits at the commas outside angle brackets and parentheses."""
    items, depth = [""], 0
    for character in text:
        depth += (character in "<(") - (character in ">)")
        if character == "," and not depth:
            items.append("")
        else:
            items[-1] += character
    return [item.strip() for item in items]


def expansions(texts, variables):
    """Yields the texts for each choice of the variables in them. A variable's values may mention others."""
    found = VARIABLE.search("\n".join(texts))
    if not found:
        yield texts
        return
    for value in variables[found[1]]:
        yield from expansions([re.sub(rf"\${found[1]}(?![A-Z])", lambda _: value, text) for text in texts], variables)


def expand(place, line, operands, implicit, variables):
    mentioned = {name for call, in expansions([line], variables) for name in NAME.findall(call)}
    names = [name for name in operands if name in mentioned or name in implicit]
    for call, *texts in expansions([line, *itertools.chain(*(operands[name] for name in names))], variables):
        needed = {*NAME.findall(call), *implicit}
        yield Probe(place, call, tuple(Operand(name, kind, tuple(map(str.strip, BETWEEN_VALUES.split(values))))
                                       for name, kind, values in zip(names, texts[::2], texts[1::2]) if name in needed))


def read_table(name, text, holds):
    """`holds` decides a preprocessor condition."""
    table, operands, variables, implicit, is_wanted = Table(name), {}, {}, [], True
    for number, line in logical_lines(text):
        word, _, rest = line.partition(" ")
        if word == "when":
            is_wanted = holds(rest)
        elif not is_wanted:
            continue
        elif word == "include":
            table.includes.append(rest)
        elif word == "setup":
            table.setups.append(rest)
        elif word == "for" and (loop := re.fullmatch(r"([A-Z]+) in (.*)", rest)):
            variables[loop[1]] = split_list(loop[2])
        elif word == "let":
            operand, kind, values = re.fullmatch(r"(\w+): (.*?) =(.*)", rest).groups()
            operands[operand] = kind, values
        elif word == "with":
            implicit = rest.split()
        else:
            table.probes += dict.fromkeys(expand(f"{name}.txt:{number}", line, operands, implicit, variables))
    return table
