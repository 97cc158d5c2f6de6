"""Writes a table as C++: probes.cpp for both esaudit and the compiler, and driver.cpp to hand them to the harness."""
import shutil

from library import HERE
from tables import CALLS


def probe_function(index, probe):
    parameters = ", ".join(f"Ref<{operand.type}> {operand.name}" for operand in probe.operands)
    return f"namespace p{index} {{ void probe({parameters}) {{ {probe.call}; }} }}"


def value_function(index, kind, value):
    arguments, _, statements = value.partition(";")
    return (f"void *value{index}() {{ using T = {kind}; T &x = adopt(new T({arguments})); {statements}; "
            "return (void *)&x; }")


def driver_lines(table):
    yield from ['#include "probes.cpp"', '#include "operands.hpp"', *(f"#include {name}" for name in table.setups)]
    values = {}
    for index, probe in enumerate(table.probes):
        lists = []
        for operand in probe.operands:
            for value in operand.values:
                if (operand.type, value) not in values:
                    values[operand.type, value] = len(values)
                    yield value_function(len(values) - 1, operand.type, value)
            lists.append("{" + ", ".join(f"value{values[operand.type, value]}" for value in operand.values) + "}")
        arguments = ", ".join(f"*(Ptr<{operand.type}>)o[{i}]" for i, operand in enumerate(probe.operands))
        yield f"void call{index}(void **o) {{ p{index}::probe({arguments}); }}"
        yield f"constexpr Probe probe{index} = {{call{index}, {{{', '.join(lists)}}}}};"
    yield f"const Probe *const probes[] = {{{''.join(f'&probe{i}, ' for i in range(len(table.probes)))}nullptr}};"


def write_sources(table, folder):
    """The headers are copied, so that esaudit takes them for the project's own."""
    for header in [HERE / "fixture.hpp", *CALLS.glob("*.hpp")]:
        shutil.copy(header, folder)
    lines = ['#include "fixture.hpp"', *(f"#include {name}" for name in table.includes),
             *(probe_function(index, probe) for index, probe in enumerate(table.probes))]
    (folder / "probes.cpp").write_text("\n".join(lines) + "\n")
    (folder / "driver.cpp").write_text("\n".join(driver_lines(table)) + "\n")
