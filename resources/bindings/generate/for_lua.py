"""The declarations for LuaJIT, which reads C itself."""

from header import NOTICE, Header, Value


def copied(value: Value, header: Header) -> str:
    raw = f"raw.{value.name}"
    if value.is_text:
        return f"{raw} ~= nil and ffi.string({raw}) or nil"
    if value.type in header.structs:
        return f"copy.{value.type}({raw})"
    return f"{raw} ~= 0" if value.type == "LwBool" else f"tonumber({raw})"


def write(header: Header) -> str:
    lines = [f"-- {NOTICE}", "", 'local ffi = require("ffi")', "", "ffi.cdef([[", header.code, "]])", ""]
    lines += ["local status = {", *(f"  {name} = {number}," for name, number in header.statuses.items()), "}", ""]
    lines += ["-- For each struct, the function that copies one into a table.", "local copy = {}", ""]
    for name, fields in header.records().items():
        lines += [f"function copy.{name}(raw)", "  return {"]
        lines += [f"    {one.name} = {copied(one, header)}," for one in fields]
        lines += ["  }", "end", ""]
    lines += ["return { status = status, copy = copy }", ""]
    return "\n".join(lines)
