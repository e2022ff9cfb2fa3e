"""The C++ forms of the structs, which own their text. C++ reads the functions from the header itself."""

from header import NOTICE, Header, Value, plain


def cpp_type(value: Value, header: Header) -> str:
    if value.is_text:
        return "std::string"
    if value.type in header.structs:
        return plain(value.type)
    return "bool" if value.type == "LwBool" else value.type


def copied(value: Value) -> str:
    raw = f"raw.{value.name}"
    if value.is_text:
        return f'{raw} ? {raw} : ""'
    return f"{raw} != 0" if value.type == "LwBool" else raw


def write(header: Header) -> str:
    lines = [f"// {NOTICE}", "", "#ifndef LANDWRIGHT_RECORDS_HPP", "#define LANDWRIGHT_RECORDS_HPP", ""]
    lines += ["#include <string>", "", '#include "landwright.h"', "", "namespace landwright {", ""]
    lines += ["// Anything without text is kept as it is.", "template <class T> T copied(T raw) { return raw; }", ""]
    for name, fields in header.records().items():
        record = plain(name)
        if not any(one.is_text for one in fields):
            lines += [f"using {record} = {name};", ""]
            continue
        lines += [f"struct {record} {{", *(f"    {cpp_type(one, header)} {one.name};" for one in fields), "};", ""]
        lines += [f"inline {record} copied(const {name} &raw) {{", "    return {"]
        lines += [f"        {copied(one)}," for one in fields]
        lines += ["    };", "}", ""]
    lines += ["} // namespace landwright", "", "#endif", ""]
    return "\n".join(lines)
