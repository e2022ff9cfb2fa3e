"""The Go forms of the structs. Cgo reads the functions from the header itself."""

from header import NOTICE, Header, Value, pascal, plain

NUMBERS = {"float": "float32", "double": "float64", "uint32_t": "uint32", "uint64_t": "uint64", "LwBool": "bool"}


def exported(name: str) -> str:
    return "ID" if name == "id" else pascal(name)


def go_type(value: Value) -> str:
    return "string" if value.is_text else NUMBERS.get(value.type, plain(value.type))


def copied(value: Value) -> str:
    raw = f"raw.{value.name}"
    if value.is_text:
        return f"C.GoString({raw})"
    if value.type == "LwBool":
        return f"{raw} != 0"
    return f"{go_type(value)}({raw})" if value.type in NUMBERS else f"copy{plain(value.type)}({raw})"


def aligned(pairs: list[tuple[str, str]], indent: str) -> list[str]:
    """In two columns, as gofmt wants them."""
    width = max(len(first) for first, _ in pairs)
    return [f"{indent}{first:{width}} {second}" for first, second in pairs]


def write(header: Header) -> str:
    lines = [f"// {NOTICE}", "", "package landwright", "", '// #include "landwright.h"', 'import "C"', ""]
    statuses = [(f"Status{pascal(name)}", f"Status = {number}") for name, number in header.statuses.items()]
    lines += ["// Status says why a call failed.", "type Status int", "", "const (", *aligned(statuses, "\t"), ")", ""]
    for name, fields in header.records().items():
        record = plain(name)
        lines += [f"// {record} is a copy of an {name}.", f"type {record} struct {{"]
        lines += aligned([(exported(one.name), go_type(one)) for one in fields], "\t")
        lines += ["}", "", f"func copy{record}(raw C.{name}) {record} {{", f"\treturn {record}{{"]
        lines += aligned([(f"{exported(one.name)}:", f"{copied(one)},") for one in fields], "\t\t")
        lines += ["\t}", "}", ""]
    return "\n".join(lines)
