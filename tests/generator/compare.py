"""Compares derived levels with observed ones.

An observed level is a witness: the true level is that or worse. So an overclaim is certain, while an underclaim or an
unobserved leak may only be a path that the harness's inputs miss. No generated function leaves a pointer dangling.
"""
from collections import Counter
from dataclasses import dataclass
from typing import Callable, Optional, Sequence

from program import Function, definitions

LEVELS = ("NoThrow", "Strong", "Basic", "None")


@dataclass
class Result:
    function: Function
    observed: str
    derived: str
    assumed: bool
    kind: Optional[str] = None

    def excess(self) -> int:
        """By how many levels the derived one is better."""
        return LEVELS.index(self.observed) - LEVELS.index(self.derived)

    def source(self) -> str:
        return "\n".join(definitions(self.function.with_callees()))

    def describe(self) -> str:
        notes = (f" ({self.kind})" if self.kind else "") + (", assumed" if self.assumed else "")
        return (f"// seed {self.function.seed}, {self.function.name}: observed {self.observed}, "
                f"derived {self.derived}{notes}\n{self.source()}\n")


DIFFERENCES: dict[str, Callable[[Result], bool]] = {
    "overclaims": lambda result: result.excess() > 0 and not result.assumed,
    "assumed-overclaims": lambda result: result.excess() > 0 and result.assumed,
    "unobserved-leaks": lambda result: result.kind == "leak" and result.observed != "None",
    "unobserved-dangling": lambda result: result.kind == "dangling" and result.observed != "None",
    "underclaims": lambda result: result.excess() < 0,
}


def select(results: Sequence[Result], difference: str) -> list[Result]:
    """The results that differ in this way, shortest source first."""
    return sorted(filter(DIFFERENCES[difference], results), key=lambda result: len(result.source()))


def summary(results: Sequence[Result]) -> str:
    counts = Counter((result.observed, result.derived) for result in results)
    rows = [("observed \\ derived", *LEVELS)]
    rows += [(observed, *(str(counts[observed, derived]) for derived in LEVELS)) for observed in LEVELS]
    table = [f"{row[0]:<18}" + "".join(f"{cell:>9}" for cell in row[1:]) for row in rows]
    totals = [f"{name}: {sum(map(differs, results))}" for name, differs in DIFFERENCES.items()]
    return "\n".join([*table, "", f"functions: {len(results)}", *totals])
