"""Writes each wrapper's raw declarations from `landwright.h`, and checks that each wrapper calls every export.

    python3 resources/bindings/generate [--check]

It needs `pip install pycparser`. With `--check` it writes nothing, and fails if it would have.
"""

import argparse
import re
import sys
from pathlib import Path

import for_cpp
import for_csharp
import for_go
import for_kotlin
import for_lua
import for_python
import for_typescript
from header import parse

BINDINGS = Path(__file__).resolve().parent.parent
# The Python and C# wrappers are each one file, to be copied into a project, so only a part of those is written.
GENERATED_PART = re.compile(r"(?<=BEGIN GENERATED\n).*?(?=^[/#]+ END GENERATED)", re.DOTALL | re.MULTILINE)
WRITERS = {
    "landwright_records.hpp": for_cpp.write,
    "landwright.py": for_python.write,
    "Landwright.cs": for_csharp.write,
    "node/raw.ts": for_typescript.write,
    "lua/landwright/raw.lua": for_lua.write,
    "go/raw.go": for_go.write,
    "kotlin/Raw.kt": for_kotlin.write,
}
WRAPPERS = [
    "landwright.hpp",
    "landwright.py",
    "Landwright.cs",
    "node/index.ts",
    "lua/landwright/init.lua",
    "go/*.go",
    "kotlin/Landwright.kt",
]


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8") if path.exists() else ""


def names_in_code(pattern: str) -> set[str]:
    code = "\n".join(GENERATED_PART.sub("", read(path)) for path in BINDINGS.glob(pattern))
    return set(re.findall(r"\w+", re.sub(r"(//|-- |# ).*", "", code)))


def main() -> int:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--check", action="store_true")
    only_checks = arguments.parse_args().check
    header = parse(read(BINDINGS / "landwright.h"))
    faults = []
    for name, write in WRITERS.items():
        old = read(BINDINGS / name)
        part = GENERATED_PART.search(old)
        new = old[: part.start()] + write(header) + old[part.end() :] if part else write(header)
        if new != old and only_checks:
            faults.append(f"{name} is behind landwright.h; run `python3 resources/bindings/generate`")
        elif new != old:
            (BINDINGS / name).write_text(new, encoding="utf-8", newline="\n")
    for wrapper in WRAPPERS:
        called = names_in_code(wrapper)
        faults += [f"{wrapper} never calls {one.name}" for one in header.functions if one.name not in called]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


sys.exit(main())
