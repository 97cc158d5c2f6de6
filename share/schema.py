"""Usage: schema.py TABLES.json

Prints the JSON Schema of .esaudit.yaml and of packs. The keys, their choices and most of their forms come from
tables.c. This file adds what the tables leave to code: the keys with a reader of their own, and the conditions that
span keys. tests/install/test_schema.py holds the result to what the program accepts.
"""
import json
import re
import sys
from pathlib import Path

DESCRIPTIONS = {
    "packs": "Further files of rules: a built-in pack's name, or a path from this file.",
    "standards": "The coding standards whose rules findings cite, and that the report has a table for.",
    "deviations": "Why recorded findings may break a standard's rule, and who accepted that.",
    "compile_commands": "The compilation database, or its folder. By default: in the root or a build folder.",
    "header_flags": "For a header-only library: the flags that its headers are compiled with, without a database.",
    "include": "Globs of the files whose functions get a level. By default: the source files, without headers.",
    "exclude": "Globs of files that get no levels and supply no overriders or instantiations.",
    "unaudited": "Globs of files that get no levels, but are part of the program: vendored code.",
    "tolerate_errors": "Globs of translation units that may fail to compile. Their functions are then assumed.",
    "baseline": "Where the baseline lies: a file, or a folder. By default: baselines/esaudit.tsv.",
    "cache_limit": "The size of the cache, in MiB.",
    "allocation": "With `terminates`, running out of memory is no throw point.",
    "world": "With `open`, results that depend on which overriders or instantiations exist are assumed.",
    "functions": "What functions do, ahead of their noexcept, their model and their body. Later rules win.",
    "allocators": "Overrides `allocation` for an allocator class.",
    "macros": "What the code that a macro expands to means for levels.",
    "guards": "Scope guards whose code esaudit cannot see.",
    "types": "Pointers, owners, locks and containers that behave like a standard one.",
    "pairs": "Calls that must balance. A throw between the two halves is None.",
    "by_design": "Functions whose None the team defines as Basic.",
    "require": "Levels that functions must be proved or reviewed to have. The baseline cannot waive them.",
    "unobservable": "State whose changes do not count, such as statistics, caches and logs.",
    "invariants": "Fields that change together, or that must meet a condition.",
    "read_only": "Functions that must not write significant state.",
    "annotations": "Macros that state a field's condition in the source.",
    "contracts": "Macros whose conditions vanish from some builds.",
    "checklists": "Classes of steps that must run in order.",
    "budget": "How many points of tolerated findings `check` bears.",
    "bindings": "How functions are handed to a script engine.",
    "preconditions": "A precondition macro, and the classes whose methods use it.",
    "events": "Functions that run handlers, and the entities that those may destroy.",
    "verifies": "Macros that throw when their condition fails.",
    "not_inferred": "Members and C functions about which no relation, pair or target is inferred.",
    "teardown": "Functions whose retry loops must prove their progress.",
    "noexcept_allowed": "Functions that may gain noexcept without an incidental-noexcept finding.",
    "checks": "A severity by a check's name.",
    "also_report": "Further exceptions that the throw- checks count.",
}

CONDITIONS = ["Gte0", "Gt0", "Lte0", "Lt0", "ID", "True", "False", "MemSafe", "Contract*", "MemSafeContainer", "Name"]
ARGUMENT = "arg0*([0-9]|[1-5][0-9]|6[0-3])"

# esaudit reads every scalar as a text, also one that YAML takes for a number or a truth value.
SCALAR = {"type": ["string", "number", "boolean"], "minLength": 1}
DEFINITIONS = {
    "text": SCALAR,
    "pattern": {
        **SCALAR,
        "description": "A PCRE2 regular expression for the whole name. All of a namespace is `log::.*`, not `log::*`.",
        "not": {"type": "string", "pattern": r"^\*|::\*"},
    },
}
TEXT = {"$ref": "#/definitions/text"}
PATTERN = {"$ref": "#/definitions/pattern"}


def each(item: dict, may_be_blank: bool = True) -> dict:
    """A list, or one item alone."""
    return {"anyOf": [{"type": "array", "items": item}, item, *([{"type": "null"}] if may_be_blank else [])]}


def choice(words: list[str]) -> dict:
    return {"enum": [word == "true" for word in words if word in ("true", "false")] + words}


def matching(pattern: str, examples: list[str]) -> dict:
    return {"type": "string", "pattern": pattern, "examples": examples}


def number(least: int, most: int = 1000000) -> dict:
    """Quoted digits pass too, and of those only zero is held to the bounds."""
    digits = "^0*[1-9][0-9]*$" if least else "^[0-9]+$"
    return {"type": ["integer", "string"], "minimum": least, "maximum": most, "pattern": digits}


def mapping(properties: dict, **more: object) -> dict:
    return {"type": "object", "properties": properties, "additionalProperties": False, **more}


def has(*names: str) -> dict:
    """These keys are there, and are not empty."""
    return {"required": list(names), "properties": {name: {"not": {"enum": [None, []]}} for name in names}}


def in_any_case(word: str) -> str:
    return re.sub("[A-Za-z]", lambda letter: f"[{letter[0].upper()}{letter[0].lower()}]", word.replace("*", r"\*"))


def condition() -> dict:
    forms = [*map(in_any_case, CONDITIONS), in_any_case("Range") + r" *[\[(].+,.+[\])]", r"[A-Za-z0-9_]+ *\(\)"]
    return {"anyOf": [{"type": "boolean"}, matching(f"^({'|'.join(forms)})$", [*CONDITIONS, "Range[0, 100]"])]}


def special_forms(program: dict) -> dict[str, dict]:
    """By the key's path."""
    arguments = each(matching(f"^{ARGUMENT}$", ["arg0"]))
    severities = {check["name"]: {**choice(program["severities"]), "default": check["default"],
                                  "description": check["description"]} for check in program["checks"]}
    budget = {"limit": number(1), "warning": number(0), "error": number(0)}
    return {
        "packs": each({"anyOf": [choice(program["packs"]), {"type": "string", "pattern": r"/|\.ya?ml$"}]}),
        "header_flags": each(TEXT, False),
        "include": each(TEXT),
        "cache_limit": number(1),
        "budget": mapping(budget, required=["limit"]),
        "checks": {**mapping(severities), "type": ["object", "null"]},
        "functions.mutates": each(matching(f"^(this|global|{ARGUMENT})$", ["this", "global", "arg0"]), False),
        "functions.frees": arguments,
        "pairs.lends": arguments,
        "types.like": matching(r"^\w+(::\w+)+$", program["classes"]),
        "deviations.rule": matching(r"^\w.*[0-9]", ["ERR58-CPP", "A15-5-1", "Rule 18.5.1"]),
        "invariants.holds": condition(),
        "invariants.predicted_by": each(PATTERN),
    }


SPANNING = {
    "functions": {"anyOf": [{"required": ["effect"]}, {"required": ["mutates"]}, has("frees")]},
    "invariants": {"anyOf": [has("fields"), has("calls")],
                   "dependencies": {"predicted_by": has("inferred", "restored_by")}},
    "bindings": {"anyOf": [has("macros"), has("functions"), has("markers")]},
    "preconditions": {
        "anyOf": [has("flag"), {"required": ["required"], "properties": {"required": choice(["true"])}}],
        "if": {"anyOf": [has("children"), has("added_by")]},
        "then": has("flag", "children", "added_by"),
    },
}


def describe_key(key: dict, path: str, special: dict[str, dict]) -> dict:
    """A key whose reader is unknown here accepts anything, until the test has led someone to special_forms."""
    if path in special:
        return special[path]
    if key["record"]:
        return each(describe_record(key["record"], path, special))
    if key["choices"]:
        return choice(key["choices"]) if key["form"] == "choice" else each(choice(key["choices"]))
    return {"text": TEXT, "texts": each(TEXT), "pattern": PATTERN, "patterns": each(PATTERN)}.get(key["form"], {})


def describe_record(record: dict, path: str, special: dict[str, dict]) -> dict:
    keys = record["keys"]
    properties = {key["name"]: describe_key(key, f"{path}.{key['name']}".lstrip("."), special) for key in keys}
    required = [key["name"] for key in keys if key["required"]]
    whole = mapping(properties, **({"required": required} if required else {}), **SPANNING.get(path, {}))
    return {"anyOf": [whole, properties[keys[0]["name"]]]} if record["bare"] else whole


def main() -> None:
    program = json.loads(Path(sys.argv[1]).read_text("utf-8"))
    properties = describe_record(program["configuration"], "", special_forms(program))["properties"]
    for name in properties.keys() & DESCRIPTIONS.keys():
        form = properties[name]  # Draft 7 ignores whatever stands beside a $ref.
        properties[name] = {"description": DESCRIPTIONS[name], **({"allOf": [form]} if "$ref" in form else form)}
    print(json.dumps({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": f"The configuration of esaudit {program['version']}",
        **mapping(properties),
        "type": ["object", "null"],
        "dependencies": {"header_flags": {"not": {"required": ["compile_commands"]}}},
        "definitions": DEFINITIONS,
    }, indent=2))


if __name__ == "__main__":
    main()
