"""Lowers C++ snippets with the lower-unit driver, named by LOWER_UNIT, and looks things up in their facts."""
import json
import os
import subprocess
import tempfile
import textwrap
from pathlib import Path


def run(files, *arguments, environment=None):
    """Runs the driver in a fresh folder that holds `files`."""
    driver = os.path.abspath(os.environ["LOWER_UNIT"])
    with tempfile.TemporaryDirectory() as root:
        for name, text in files.items():
            path = Path(root, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
        return subprocess.run([driver, *arguments], cwd=root, capture_output=True, text=True,
                              env={**os.environ, **(environment or {})})


class Unit:
    def __init__(self, source, flags=("-std=c++20",), model="^$", files=None, name="a.cpp", allow_errors=False):
        """`model` matches the names of the modelled functions; None stands for the built-in model."""
        files = {name: textwrap.dedent(source), **(files or {})}
        done = run(files, "--facts", *(["--model", model] if model else []), name, "--", *flags)
        assert done.returncode == 0 and (allow_errors or not done.stderr), done.stderr
        self.facts = json.loads(done.stdout)
        self.functions = {function["key"]: function for function in self.facts["functions"]}
        self.types = {type_["key"]: type_ for type_ in self.facts["types"]}

    def all(self, name, shape=None):
        """The functions of that name, patterns left out."""
        return [f for f in self.functions.values()
                if f["name"] == name and shape in (None, f["shape"]) and "pattern" not in f["flags"]]

    def one(self, name, shape=None):
        found = self.all(name, shape)
        assert len(found) == 1, f"{len(found)} functions are called {name}{shape or ''}"
        return found[0]

    def flags(self, name, shape=None):
        return self.one(name, shape)["flags"]

    def type(self, name):
        """The one class of that name that is no pattern."""
        found = [t for t in self.types.values() if t["name"] == name]
        found = [t for t in found if t["arguments"]] or found
        assert len(found) == 1, f"{len(found)} types are called {name}"
        return found[0]

    def bases(self, name):
        return [self.types[key]["name"] for key in self.type(name)["bases"]]

    def signature(self, key):
        return self.functions[key]["name"] + self.functions[key]["shape"]

    def callees(self, name):
        """What the function calls, in the order of its blocks; `?` is an unknown construct."""
        return [self.signature(call["callee"]) if call["callee"] else "?" for call in self.one(name)["calls"]]

    def hooks(self, name, shape=None):
        return {self.signature(key) for key in self.one(name, shape)["hooks"]}

    def definitions(self):
        return {f["definition"]["id"]: f["definition"] for f in self.functions.values() if f["definition"]}
