"""The model of a generated program, and its C++ text."""
from __future__ import annotations

from dataclasses import dataclass, field
from typing import Iterator, Optional, Sequence, Union


@dataclass
class Block:
    """`head { body }tail`"""
    head: str
    body: Code
    tail: str = ""


Code = list[Union[str, Block]]


@dataclass(frozen=True)
class Hierarchy:
    """Exception classes, bases first."""
    names: tuple[str, ...]
    source: str


@dataclass(eq=False)
class Function:
    """A member of Fixture (fixture.hpp). `seed` generates its family, which holds all that it calls."""
    name: str
    seed: int
    body: Code = field(default_factory=list)
    result: str = "void"
    callees: list[Function] = field(default_factory=list)
    shrinks: bool = False  # whether it may remove an element from a container
    has_topics: bool = False  # whether it needs extras.hpp
    hierarchy: Optional[Hierarchy] = None

    def call_depth(self) -> int:
        return max((callee.call_depth() + 1 for callee in self.callees), default=0)

    def with_callees(self) -> list[Function]:
        """All that it reaches, callees first."""
        reached = [function for callee in self.callees for function in callee.with_callees()]
        return list(dict.fromkeys([*reached, self]))

    def source(self) -> str:
        return "\n".join(lines_of([Block(f"{self.result} Fixture::{self.name}(PARAMS)", self.body)]))


def lines_of(code: Code, indent: str = "") -> Iterator[str]:
    for statement in code:
        if isinstance(statement, str):
            yield indent + statement
        else:
            yield indent + f"{statement.head} {{".lstrip()
            yield from lines_of(statement.body, indent + "    ")
            yield f"{indent}}}{statement.tail}"


def definitions(functions: Sequence[Function]) -> list[str]:
    hierarchies = dict.fromkeys(function.hierarchy.source for function in functions if function.hierarchy)
    return [*hierarchies, *(function.source() for function in functions)]


def translation_unit(functions: Sequence[Function]) -> str:
    """The file that esaudit reads and, with HARNESS defined, that harness.cpp links to."""
    return "\n".join([
        *["#define TOPICS"] * functions[0].has_topics,
        "#define MEMBERS " + " ".join(f"{function.result} {function.name}(PARAMS);" for function in functions),
        '#include "fixture.hpp"',
        *definitions(functions),
        "#ifdef HARNESS",
        "State *make_fixture() { return new Fixture; }",
        "void drop_fixture(State *fixture) { delete static_cast<Fixture *>(fixture); }",
        "template <auto member> void call(State &self, PARAMS) { (static_cast<Fixture &>(self).*member)(ARGS); }",
        "const Subject subjects[] = {",
        *(f'    {{"{function.name}", call<&Fixture::{function.name}>}},' for function in functions),
        "    {}};",
        "#endif\n"])
