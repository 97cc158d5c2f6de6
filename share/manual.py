"""Usage: manual.py TABLES.json TEMPLATE

Prints the manual page: the template, with the commands, options and checks that tables.c has printed.
"""
import json
import re
import sys
from pathlib import Path


def escape(text: str) -> str:
    return text.replace("\\", r"\e").replace("-", r"\-").replace("'", r"\(aq")


def sentence(text: str) -> str:
    """A line of help. It stays in lower case where it starts with a list of values."""
    text = re.sub(r"`(.*?)`", r"\\fB\1\\fR", escape(text.rstrip(".")))
    return rf"\&{text if re.match(r'[a-z]+(,| [(])', text) else text[0].upper() + text[1:]}."


def syntax(text: str) -> str:
    """Words in capitals are placeholders; the others are typed as they stand."""
    return re.sub(r"[A-Z]+|[-a-z]+", lambda word: rf"\f{'I' if word[0].isupper() else 'B'}{escape(word[0])}\fR", text)


def entry(tag: str, text: str) -> str:
    return f".TP\n{tag}\n{sentence(text)}"


def describe_options(command: dict, common: bool) -> list[str]:
    return [entry(syntax(f"{option['name']} {option['value'] or ''}".strip()), option["help"])
            for option in command["options"] if option["common"] == common]


def describe_command(command: dict) -> list[str]:
    lines = [entry(syntax(f"esaudit {command['name']} {command['usage']}".strip()), command["summary"])]
    own = describe_options(command, common=False)
    return lines + ([".RS", *own, ".RE"] if own else [])


def describe_checks(checks: list[dict], gate: bool) -> list[str]:
    return [entry(rf"\fB{escape(check['name'])}\fR ({check['default']})", check["description"])
            for check in checks if check["gate"] == gate]


def main() -> None:
    tables, template = (Path(name).read_text("utf-8") for name in sys.argv[1:])
    program = json.loads(tables)
    parts = {
        "VERSION": [program["version"]],
        "LIBCLANG": [escape(program["libclang"]).replace(" ", r"\ ").replace("/", r"/\:")],
        "COMMANDS": [line for command in program["commands"] for line in describe_command(command)],
        "OPTIONS": describe_options(program["commands"][0], common=True),
        "CODE_CHECKS": describe_checks(program["checks"], gate=False),
        "GATE_CHECKS": describe_checks(program["checks"], gate=True),
    }
    sys.stdout.write(re.sub(r"@([A-Z_]+)@", lambda name: "\n".join(parts[name[1]]), template))


if __name__ == "__main__":
    main()
