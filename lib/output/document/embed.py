#!/usr/bin/env python3
"""Usage: embed.py OUTPUT.c SCHEMA.sql PAGE.html STYLE.css SCRIPT.js...

Writes the texts that embedded.h declares. The style and the scripts go into the page, whose content security policy
then admits those two by their hashes and nothing else.
"""
import base64
import hashlib
import sys
from pathlib import Path

BYTES_PER_LINE = 24


def c_text(name: str, text: str) -> str:
    data = text.encode() + b"\0"
    lines = ["".join(f"'\\x{byte:x}'," for byte in data[start:start + BYTES_PER_LINE])
             for start in range(0, len(data), BYTES_PER_LINE)]
    return "\n".join([f"const char {name}[] = {{", *lines, "};", ""])


def inline(page: str, name: str, text: str) -> str:
    digest = base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
    return page.replace(f"@{name}_HASH@", f"'sha256-{digest}'").replace(f"@{name}@", text)


def main() -> None:
    output, *sources = map(Path, sys.argv[1:])
    schema, page, style, *scripts = (source.read_text(encoding="utf-8") for source in sources)
    head, tail = inline(inline(page, "STYLE", style), "SCRIPT", "\n".join(scripts)).split("@DATA@")
    texts = {"es_page_head": head, "es_page_tail": tail, "es_report_schema": schema}
    definitions = "".join(c_text(name, text) for name, text in texts.items())
    output.write_text(f'#include "output/document/embedded.h"\n{definitions}', encoding="utf-8")


if __name__ == "__main__":
    main()
