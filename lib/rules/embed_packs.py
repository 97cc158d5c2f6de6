#!/usr/bin/env python3
"""Usage: embed_packs.py FOLDER OUTPUT.c DEPFILE

Writes every FOLDER/*.yaml as the C table that built_in.h declares. The dependency file names the folder too, so a new
pack is built in with no change to meson.build.
"""
import sys
from pathlib import Path

BYTES_PER_LINE = 24


def c_source(packs):
    lines = ['#include "rules/built_in.h"']
    for index, pack in enumerate(packs):
        data = pack.read_bytes() + b"\0"  # C has no empty arrays.
        lines.append(f"static const unsigned char pack{index}[] = {{")
        for start in range(0, len(data), BYTES_PER_LINE):
            lines.append("".join(f"{byte}," for byte in data[start:start + BYTES_PER_LINE]))
        lines.append("};")
    lines.append("const es_built_in_pack es_built_in_packs[] = {")
    lines += [f'{{"{pack.stem}", pack{index}, sizeof pack{index} - 1}},' for index, pack in enumerate(packs)]
    lines += ["};", f"const size_t es_built_in_pack_count = {len(packs)};", ""]
    return "\n".join(lines)


def escape_for_make(path):
    return str(path).replace("$", "$$").replace("#", "\\#").replace(" ", "\\ ")


def main():
    folder, output, depfile = map(Path, sys.argv[1:])
    packs = sorted(pack for pack in folder.glob("*.yaml") if not pack.name.startswith("."))
    output.write_text(c_source(packs), encoding="utf-8")
    sources = " ".join(map(escape_for_make, [folder, *packs]))
    depfile.write_text(f"{escape_for_make(output)}: {sources}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
