"""The declarations for Koffi. A handle is held as a number, and any other pointer is to a buffer."""

from header import NOTICE, Function, Header, Value, camel, pascal, plain

LAYOUT = """
/** How a struct is laid out, and how to tidy one that Koffi has decoded. */
export interface Layout<T> {
  type: koffi.TypeObject;
  tidy(raw: T): T;
}
"""


def c_type(value: Value, header: Header) -> str:
    if value.is_text:
        return '"const char *"'
    if value.type in header.handles and value.pointers == 1:
        return '"uintptr_t"'
    if value.pointers:
        return '"void *"'
    if value.type in header.structs:
        return f"{value.type}.type"
    if value.type in header.callbacks:
        return value.type
    return {"LwBool": '"uint32_t"', "LwStatus": '"int"'}.get(value.type, f'"{value.type}"')


def field_type(value: Value, header: Header) -> str:
    if value.is_text:
        # Only a feature of a bundle can lack a text.
        return "string | null" if value.name == "snapshot" else "string"
    if value.pointers:
        return "bigint"
    if value.type in header.structs:
        return plain(value.type)
    return "boolean" if value.type == "LwBool" else "number"


def signature(function: Function, header: Header) -> str:
    parameters = ", ".join(c_type(one, header) for one in function.parameters)
    return f"{c_type(function.result, header)}, [{parameters}]"


def write(header: Header) -> str:
    lines = [f"// {NOTICE}", "", 'import * as koffi from "koffi";', LAYOUT, "export enum Status {"]
    lines += [f"  {pascal(name)} = {number}," for name, number in header.statuses.items()]
    lines += ["}", ""]
    for name, fields in header.structs.items():
        lines += [f"export interface {plain(name)} {{"]
        lines += [f"  {camel(one.name)}: {field_type(one, header)};" for one in fields]
        lines += ["}", "", f"export const {name}: Layout<{plain(name)}> = {{", "  type: koffi.struct({"]
        lines += [f"    {camel(one.name)}: {c_type(one, header)}," for one in fields]
        flags = [f"{camel(one.name)}: Boolean(raw.{camel(one.name)})" for one in fields if one.type == "LwBool"]
        tidied = f"({{ ...raw, {', '.join(flags)} }})" if flags else "raw"
        lines += ["  }),", f"  tidy: (raw) => {tidied},", "};", ""]
    for name, callback in header.callbacks.items():
        lines += [f"export const {name} = koffi.pointer(koffi.proto({signature(callback, header)}));"]
    lines += ["", "export function declare(library: koffi.LibraryHandle) {", "  return {"]
    lines += [f'    {one.name}: library.func("{one.name}", {signature(one, header)}),' for one in header.functions]
    lines += ["  };", "}", ""]
    return "\n".join(lines)
