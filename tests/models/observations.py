"""What the library does: compiles a table's probes with the harness, and runs them."""
import re
from dataclasses import dataclass, field

from library import HERE, run

INLINE_NAMESPACE = re.compile(r"\b(__1|__fs|__cxx11)::|\[abi:\w+\]")
# Classes that no program has a reason to tell from their bases.
BASES = {"std::__ios_failure": "std::ios_base::failure", "std::bad_array_new_length": "std::bad_alloc"}


@dataclass
class Ending:
    way: str  # "returns", "throws CLASS" or "dies"
    changed: frozenset  # the names of operands, and "world"
    leaks: bool
    example: str


@dataclass
class Observation:
    runs: int = 0
    endings: list = field(default_factory=list)


def build_harness(library, folder):
    library.compile(["-c", HERE / "harness.cpp", HERE / "resources.cpp"], folder)
    return [folder / "harness.o", folder / "resources.o"]


def read_ending(probe, way, thrown, changed, leaks, choices, fault):
    thrown = INLINE_NAMESPACE.sub("", thrown)
    names = ["world", *(operand.name for operand in probe.operands)]
    example = [f"{operand.name} = ({operand.values[int(choice)]})" for operand, choice in zip(probe.operands, choices)]
    return Ending(f"{way} {BASES.get(thrown, thrown)}".strip(),
                  frozenset(name for bit, name in enumerate(names) if int(changed) >> bit & 1), leaks == "1",
                  ", ".join([*example, f"fault point {fault}" if int(fault) >= 0 else "no fault"]))


def observe(library, harness, table, folder):
    """One observation for each probe."""
    library.compile(["driver.cpp", *harness, *library.link_flags, "-Wl,--wrap=mmap,--wrap=mmap64,--wrap=munmap", "-o",
                     "driver"], folder)
    observations = [Observation() for _ in table.probes]
    for line in run([folder / "driver"], folder).splitlines():
        index, way, *cells = line.split("\t")
        if way == "runs":
            observations[int(index)].runs = int(cells[0])
        else:
            observations[int(index)].endings.append(read_ending(table.probes[int(index)], way, *cells))
    return observations
