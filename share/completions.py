"""Usage: completions.py TABLES.json TEMPLATE

Prints the completions for the shell that the template's extension names. Each line `# @NAME@` of the template gives
way to what tables.c has printed of the commands and options.
"""
import json
import re
import sys
from pathlib import Path
from shlex import quote
from typing import NamedTuple

FILES, REVISIONS, NOTHING = ":files", ":revisions", ":nothing"


class Option(NamedTuple):
    name: str
    help: str
    value: str  # words with spaces between, or one of the three above; empty when it takes none
    is_optional: bool  # its value is


class Command(NamedTuple):
    name: str  # empty for the place before the command
    summary: str
    operand: str  # like an option's value
    options: list[Option]


def read_option(option: dict) -> Option:
    placeholder = option["value"] or ""
    if option["choices"] or not placeholder:
        value = " ".join(option["choices"])
    else:
        value = FILES if re.search("FILE|DIR|GLOB", placeholder) else REVISIONS if placeholder == "REV" else NOTHING
    return Option(option["name"], option["help"].replace("`", ""), value, placeholder.startswith("["))


def read_command(command: dict) -> Command:
    first = command["usage"].partition(" ")[0]
    # With `-- FLAGS`, any command that audits takes files.
    operand = first.replace("|", " ") if re.fullmatch(r"[a-z|]+", first) else FILES
    return Command(command["name"], command["summary"].rstrip("."), operand, list(map(read_option, command["options"])))


def read_commands(program: dict) -> list[Command]:
    """The first stands for a line that has no command yet."""
    commands = program["commands"]
    common = [read_option(option) for option in commands[0]["options"] if option["common"]]
    return [Command("", "", " ".join(command["name"] for command in commands), common), *map(read_command, commands)]


def every_option(commands: list[Command]) -> list[Option]:
    return list({option.name: option for command in reversed(commands) for option in command.options}.values())


def for_bash(commands: list[Command]) -> dict[str, list[str]]:
    lines = []
    for command in commands:
        names = " ".join(option.name for option in command.options)
        lines += [f"{quote(command.name)})", f"    options={quote(names)} operand={quote(command.operand)}",
                  "    case $2 in"]
        # A command's own option may stand before it.
        lines += [f"    {option.name}) value={quote(option.value)} ;;"
                  for option in (command.options if command.name else every_option(commands)) if option.value]
        lines += ["    esac", "    ;;"]
    return {"COMMANDS": lines}


def zsh_action(value: str) -> str:
    return {FILES: "_files", REVISIONS: "_esaudit_revisions", NOTHING: " "}.get(value, f"({value})")


def zsh_option(option: Option) -> str:
    text = "[" + re.sub(r"[][:\\]", r"\\\g<0>", option.help) + "]"
    if not option.value:
        return quote(option.name + text)
    joint = "=-" if option.is_optional else "=" if option.name.startswith("--") else "+"
    return quote(f"*{option.name}{joint}{text}{'::' if option.is_optional else ':'}value:{zsh_action(option.value)}")


def for_zsh(commands: list[Command]) -> dict[str, list[str]]:
    summaries = " ".join(f'{command.name}\\:"{command.summary}"' for command in commands[1:])
    common = [*map(zsh_option, commands[0].options), quote(f"(-)1:command:(({summaries}))")]
    lines = []
    for command in commands[1:]:
        operand = f"{'*' if command.operand == FILES else '1'}:operand:{zsh_action(command.operand)}"
        lines += [f"{command.name})", "    _arguments \\", *(f"        {zsh_option(o)} \\" for o in command.options),
                  f"        {quote(operand)}", "    ;;"]
    return {"COMMON": [f"{word} \\" for word in common], "COMMANDS": lines}


def fish_option(option: Option) -> str:
    words = ["-l" if option.name.startswith("--") else "-s", option.name.lstrip("-"), "-d", quote(option.help)]
    if option.value:
        words += [] if option.is_optional else ["-r"]
        offers = {FILES: "-F", REVISIONS: "-f -a '(__esaudit_revisions)'", NOTHING: "-f"}
        words.append(offers.get(option.value, f"-f -a {quote(option.value)}"))
    return " ".join(words)


def for_fish(commands: list[Command]) -> dict[str, list[str]]:
    valued = [option.name for option in every_option(commands) if option.value and not option.is_optional]
    lines = [f"set -g __esaudit_valued {' '.join(valued)}"]
    for command in commands:
        inside = f"complete -c esaudit -n {quote(f'__esaudit_in {command.name}'.strip())}"
        lines += ["", *(f"{inside} {fish_option(option)}" for option in command.options)]
        if not command.name:
            lines += [f"{inside} -a {other.name} -d {quote(other.summary)}" for other in commands[1:]]
        elif command.operand == FILES:
            lines.append(f"complete -c esaudit -n '__esaudit_in {command.name}; and __esaudit_at_operand' -F")
        else:
            lines.append(f"complete -c esaudit -n '__esaudit_just_after {command.name}' -a {quote(command.operand)}")
    return {"COMMANDS": lines}


def main() -> None:
    tables, template = map(Path, sys.argv[1:])
    write = {".bash": for_bash, ".zsh": for_zsh, ".fish": for_fish}[template.suffix]
    parts = write(read_commands(json.loads(tables.read_text("utf-8"))))
    sys.stdout.write(re.sub(r"(?m)^( *)# @([A-Z]+)@$", lambda m: "\n".join(m[1] + line for line in parts[m[2]]),
                            template.read_text("utf-8")))


if __name__ == "__main__":
    main()
