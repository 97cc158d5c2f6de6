#!/usr/bin/env python3
"""Usage: embed.py ARCHETYPES.hpp OUTPUT.c

Writes the text that flavours.h declares.
"""
import sys
from pathlib import Path


def main() -> None:
    source, output = map(Path, sys.argv[1:])
    lines = ["".join(f"{byte}," for byte in line) for line in source.read_bytes().splitlines(keepends=True)]
    definition = "\n".join(["const char es_archetypes_text[] = {", *lines, "0};", ""])
    output.write_text(f"extern const char es_archetypes_text[];\n{definition}", encoding="utf-8")


if __name__ == "__main__":
    main()
