"""What a statement may use where it stands, and random expressions over that."""
from __future__ import annotations

from dataclasses import dataclass, replace
from random import Random
from typing import Callable, Iterator, Optional, Sequence, TypeVar

from program import Code, Function
from topic import Topic

T = TypeVar("T")


@dataclass(frozen=True)
class Scope:
    random: Random
    function: Function
    earlier: Sequence[Function]
    serials: Iterator[int]
    statement: Callable[[Scope], Code]
    numbers: tuple[str, ...]  # unsigned lvalues; few for each function, so that statements meet on the same place
    vectors: tuple[str, ...]
    chains: tuple[str, ...] = ()
    topics: Sequence[Topic] = ()
    flags: tuple[str, ...] = ()
    depth: int = 0
    exits: tuple[str, ...] = ()  # the jumps allowed here
    handling: bool = False  # `throw;` is allowed
    may_shrink: bool = True  # false while an unchecked undo, such as pop_back, is pending

    def pick(self, *choices: T) -> T:
        return self.random.choice(choices)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def fresh(self, stem: str) -> str:
        return f"{stem}{next(self.serials)}"

    def variant(self, kind: str, probability: float) -> Optional[Callable]:
        """At times, a maker of this kind from the topics. Without one it draws no random number, so that topics
        leave the core's functions as they are."""
        makers = [maker for topic in self.topics for maker in getattr(topic, kind)]
        return self.pick(*makers) if makers and self.chance(probability) else None

    def nested(self, **changes: object) -> Scope:
        return replace(self, depth=self.depth + 1, **changes)

    def block(self, **changes: object) -> Code:
        """One or two statements, nested in this scope."""
        inner = self.nested(**changes)
        return [line for _ in range(self.pick(1, 1, 2)) for line in self.statement(inner)]

    def shrink(self) -> bool:
        """Asks to remove elements from containers, and records it for callers."""
        self.function.shrinks |= self.may_shrink
        return self.may_shrink

    def number(self) -> str:
        return self.pick(*self.numbers)

    def vector(self) -> str:
        return self.pick(*self.vectors)

    def value(self) -> str:
        if maker := self.variant("values", 0.3):
            return maker(self)
        return self.pick("1u", "2u", "7u", "k", "k + 1", self.number(), f"{self.number()} + 1")

    def condition(self) -> str:
        if self.flags and self.chance(0.6):
            return self.pick("", "!") + self.pick(*self.flags)
        if maker := self.variant("conditions", 0.4):
            return maker(self)
        if self.chance(0.12):
            return f"({self.condition()} {self.pick('&&', '||')} {self.condition()})"
        return self.pick("k", "!k", "k > 1", "k == 1", "k % 2", f"{self.number()} > 1", f"{self.number()} == k",
                         f"{self.vector()}.empty()", "m.count(k)", "u")

    def failure(self) -> str:
        """A statement that may throw, and changes nothing."""
        if maker := self.variant("failures", 0.4):
            return maker(self)
        if self.chance(0.6):
            return "may_throw();"
        error = self.pick("Fault{}", "Refined{}", "Other{}", "1", 'std::runtime_error("no")')
        return self.pick("may_raise<Refined>();", "may_raise<Other>();", f"if ({self.condition()}) throw {error};",
                         f"if ({self.condition()}) throw {error};", "(void)m.at(k);", f"(void){self.vector()}.at(k);")

    def risk(self, **changes: object) -> Code:
        """The work between a change and its undo: most often it only throws."""
        if self.chance(0.55):
            return [self.failure()]
        code = self.block(**changes)
        code.insert(self.pick(0, len(code)), self.failure())
        return code
