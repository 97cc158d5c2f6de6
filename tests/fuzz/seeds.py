"""The inputs that a harness starts from: seeds, and what fuzzing has found, which lies in finds/HARNESS.

Facts are extracted anew by $ESAUDIT, so they are always of the current format.
"""
import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
TOP = HERE.parent.parent

HEADER = "file\tfunction\tlevel\tstatus\thash\tderived\tbasis\taccepted\tvariant\treason\treviewer\tbody"
ROWS = """\
a.cpp\tf(int)\tStrong\treviewed\t00000000000000ab\tBasic noexcept\tsaw:1 path:2\tweakened:3\t\t\\=why\\t\\x01\tKim\t1
"a.cpp"\t"g(""x"")"\tnothrow\tneeds-review\tff\tNone\tlapsed\t\tdebug\t"two
lines é"
"""
SOURCES = [
    "int n; void f(int a) { n = a; if (a) throw a; }",
    """struct B { virtual ~B(); virtual void v() = 0; int m[2]; };
    struct D : B { void v() override { delete new int(m[1]); } };
    void g(B &b, int (*p)(...)) try { D d = {}; b.v(); p(1); asm(""); [&] { d.v(); }(); } catch (int) { throw; }""",
]
COMMANDS = [
    "ccache g++ -std=gnu++17 -Iinc -I 'a b' -DX=\"1 2\" -include p.h -MF a.d -o a.o -c a.cpp @r\0-isystem s @r2 -O2",
    "env A=1 clang++ -Xclang -load -Xclang x.so -Wp,-DY,-MD,f -x c++ --target=arm --sysroot=/s -march=native a.cpp",
    "clang++ -Xclang -include-pch -Xclang p.pch -Xclang -include -Xclang p.h -fplugin=x @a.modmap @rpath",
    "clang-cl.exe /std:c++20 /EHsc /Iinc /DX /FIp.h /Yup.h /TP -imsvc s /clang:-fno-rtti /Foa.obj -c -- a.cpp @r\0@r",
]
ARGUMENTS = [
    "check src --staged --since HEAD --strict --format=sarif -j4 -p build --color never",
    "update --allow-weaker --reason it's --variant debug --include **/*.h --config c.yaml --no-cache",
    "review f --level Strong --by Kim a.cpp -- -std=c++17",
    "extract --shard 1/2 -o f --facts g --help --version",
    "hook run --update --budget 5",
    "rules --suggest --quick",
]


def facts_of(source: str) -> bytes:
    """The stored unit of a.cpp, less its header."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "a.cpp")
        file.write_text(source)
        os.utime(file, (0, 0))
        subprocess.run([os.environ["ESAUDIT"], "extract", "--no-cache", "-o", "shard", "a.cpp", "--", "-std=c++17"],
                       cwd=folder, check=True, stdout=subprocess.DEVNULL)
        shard = Path(folder, "shard").read_bytes()
    return shard[shard.index(b"esfacts") + 16:-8]


def sparse(plain: bytes) -> bytes:
    groups = [plain[at:at + 8] for at in range(0, len(plain), 8)]
    return bytes([len(plain)]) + b"".join(
        bytes([sum(1 << i for i, byte in enumerate(group) if byte)]) + group.replace(b"\0", b"") for group in groups)


def seeds(harness: str) -> list[bytes]:
    if harness == "baseline":
        text = f"# esaudit baseline 1\n# analysis 1\n# a comment\n{HEADER}\n{ROWS}"
        return [text.encode(), ("\ufeff" + text.replace("\n", "\r\n")).encode()]
    if harness == "rules":
        own = b"packs: [p.yaml]\ninclude: &a ['s/**/{a,b}[!x].cpp']\nexclude: *a\n\0unobservable: ['(a+)+\\1']\n"
        packs = [part for pack in sorted(TOP.glob("rules/*.yaml")) for part in pack.read_bytes().split(b"\n\n")]
        return [own, (TOP / "examples/shop/.esaudit.yaml").read_bytes(), *[part[:1000] for part in packs[:40]]]
    if harness == "facts":
        return [facts_of(source) for source in SOURCES]
    if harness == "shards":
        return [facts_of(SOURCES[0]), b"".join(number.to_bytes(8, "big") for number in (1, 1, 0, 0))]
    if harness == "command":
        return [command.encode() for command in COMMANDS]
    if harness == "database":
        entries = [{"directory": "b", "file": "../a.cpp", "command": COMMANDS[1]},
                   {"directory": "/nonexistent", "file": "é.cc", "arguments": ["c++", "@db.json"], "output": 1.5}]
        return [json.dumps(entries).encode(), b"\xef\xbb\xbf" + json.dumps(entries[:1], indent=1).encode()]
    if harness == "options":
        return [line.replace(" ", "\0").encode() for line in ARGUMENTS]
    function = (1).to_bytes(8, "big")
    doubt = b"\1\0\1\1x\1\1" + function + bytes(3)
    return [b"\1" + function + sparse(doubt + bytes(size)) + sparse(b"\1" + bytes(16)) for size in range(24, 40)]


def write_inputs(harness: str, folder: Path) -> list[Path]:
    inputs = {f"seed-{number}": seed for number, seed in enumerate(seeds(harness))}
    inputs.update({find.name: find.read_bytes() for find in HERE.glob(f"finds/{harness}/*")})
    for name, data in inputs.items():
        (folder / name).write_bytes(data)
    return [folder / name for name in inputs]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("harness")
    action = parser.add_mutually_exclusive_group(required=True)
    action.add_argument("--into", type=Path, help="write them into this folder")
    action.add_argument("--replay", help="run this program on them")
    options = parser.parse_args()
    if options.into:
        write_inputs(options.harness, options.into)
        return 0
    with tempfile.TemporaryDirectory() as folder:
        return int(subprocess.run([options.replay, *write_inputs(options.harness, Path(folder))]).returncode != 0)


if __name__ == "__main__":
    sys.exit(main())
