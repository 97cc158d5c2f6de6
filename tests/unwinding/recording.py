"""Runs a command with the recorder preloaded, and names the functions that exceptions left."""
import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Sequence

HERE = Path(__file__).resolve().parent
SYMBOLIZERS = [*(f"llvm-symbolizer-{version}" for version in range(19, 23)), "llvm-symbolizer"]
# How Clang and GCC name a lambda's body. It belongs to the function around it, but leaving it does not leave that.
LAMBDA = re.compile(r"('lambda\d*'\(.*\)|\$_\d+)::operator\(\)")

Call = tuple[str, str]  # a module, and an offset in it


class ToolError(Exception):
    """There is no recording, or nothing to compare it with."""


def run(command: Sequence[str], text: str = "") -> str:
    done = subprocess.run(command, input=text, capture_output=True, text=True)
    if done.returncode:
        raise ToolError(f"{shlex.join(command)} ended with status {done.returncode}\n{done.stderr[:4000]}")
    return done.stdout


def build_recorder(folder: Path) -> Path:
    library = folder / "recorder.so"
    run([*shlex.split(os.environ.get("CC", "cc")), "-O1", "-shared", "-fPIC", "-fexceptions",
         str(HERE / "recorder.c"), "-o", str(library), "-ldl"])
    return library


def symbolize(calls: Sequence[Call], names: str) -> list[list[dict]]:
    """For each call, the functions that it lies in: several if it was inlined."""
    symbolizer = next(filter(shutil.which, SYMBOLIZERS), SYMBOLIZERS[0])
    answers = run([symbolizer, "--output-style=JSON", "--no-debuginfod", f"--functions={names}"],
                  "".join(f'"{module}" {offset}\n' for module, offset in calls))
    return [json.loads(answer).get("Symbol", []) for answer in answers.splitlines()]


def describe(calls: Sequence[Call]) -> dict[Call, list[dict]]:
    """Leaves out the functions without debug information. From GCC's, the symbolizer may get no StartFileName."""
    return {call: [{"name": short["FunctionName"], "is_lambda": bool(LAMBDA.search(full["FunctionName"])),
                    "file": short["StartFileName"] or short["FileName"],
                    "line": short["StartLine"], "call_line": short["Line"]}
                   for short, full in zip(shorts, fulls) if short["StartLine"]]
            for call, shorts, fulls in zip(calls, symbolize(calls, "short"), symbolize(calls, "linkage"))}


def read_log(text: str) -> dict:
    lines = [line.split("\t") for line in text.splitlines()]
    paths = [(fields[1], list(zip(fields[2::2], fields[3::2]))) for fields in lines if fields[0] == "left"]
    functions = describe(sorted({call for _, calls in paths for call in calls}))
    return {"thrown": lines.count(["thrown"]), "injected": lines.count(["injected"]),
            "paths": [{"origin": origin, "left": [function for call in calls for function in functions[call]]}
                      for origin, calls in paths]}


def record(command: Sequence[str], fail_allocations: bool) -> dict:
    """Returns the command's `status`, the counts `thrown` and `injected`, and the `paths` of exceptions."""
    with tempfile.TemporaryDirectory(prefix="esaudit-unwinding-") as folder:
        log = Path(folder, "log")
        log.touch()
        preload = f"{build_recorder(Path(folder))} {os.environ.get('LD_PRELOAD', '')}"
        environment = {**os.environ, "LD_PRELOAD": preload, "UNWINDING_LOG": str(log)}
        if fail_allocations:
            environment["UNWINDING_FAIL"] = "1"
        status = subprocess.run(command, env=environment).returncode
        recording = read_log(log.read_text())
    if not recording["paths"]:
        raise ToolError(f"no exception was seen in {command[0]}, which ended with status {status}; "
                        "is the C++ library linked statically?")
    return {"status": status, **recording}
