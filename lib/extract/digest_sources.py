#!/usr/bin/env python3
"""Usage: digest_sources.py NAME OUTPUT.c DEPFILE FOLDER...

Defines the string NAME as a digest of the C and C++ sources below the folders. It is part of the cache's keys, so
entries never outlive the code that made them, and a change to a later stage parses nothing.
"""
import hashlib
import sys
from pathlib import Path


def escape_for_make(path):
    return str(path).replace("$", "$$").replace("#", "\\#").replace(" ", "\\ ")


def main():
    name = sys.argv[1]
    output, depfile, *folders = map(Path, sys.argv[2:])
    sources = [source for folder in folders for source in sorted(folder.rglob("[!.]*"))
               if source.suffix in (".c", ".h", ".hpp")]
    digest = hashlib.sha256()
    for source in sources:
        digest.update(source.name.encode() + b"\0" + source.read_bytes() + b"\0")
    output.write_text(f'extern const char {name}[];\nconst char {name}[] = "{digest.hexdigest()}";\n')
    watched = sorted({*sources, *(source.parent for source in sources)})
    depfile.write_text(f"{escape_for_make(output)}: {' '.join(map(escape_for_make, watched))}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
