"""The declarations for JNA, on a 64-bit system."""

from header import NOTICE, Function, Header, Value, camel, plain

NUMBERS = {
    "void": "Unit",
    "float": "Float",
    "double": "Double",
    "size_t": "Long",
    "uint8_t": "Byte",
    "uint32_t": "Int",
    "uint64_t": "Long",
    "LwBool": "Int",
    "LwStatus": "Int",
}
ZEROS = {"Float": "0f", "Double": "0.0", "Long": "0", "Int": "0", "Pointer?": "null"}
IMPORTS = ["Callback", "Library", "Pointer", "Structure", "ptr.PointerByReference"]


def field_type(value: Value) -> str:
    return "Pointer?" if value.pointers else NUMBERS.get(value.type, value.type)


def parameter_type(value: Value, function: Function, header: Header) -> str:
    if value.is_text and function.name not in header.callbacks:
        return "String"
    if value.pointers == 2:
        return "PointerByReference"
    if value.type in header.structs:
        return value.type if value.pointers else f"{value.type}.Value"
    if value.type in header.callbacks:
        return f"{value.type}?"
    if value.pointers and value.type in NUMBERS and value.type != "void":
        return f"{NUMBERS[value.type]}Array"
    return field_type(value)


def signature(name: str, function: Function, header: Header) -> str:
    parameters = [f"{camel(one.name)}: {parameter_type(one, function, header)}" for one in function.parameters]
    result = "String" if function.result.is_text else field_type(function.result)
    return f"    fun {name}({', '.join(parameters)})" + ("" if result == "Unit" else f": {result}")


def copied(value: Value, header: Header) -> tuple[str, str]:
    """Its type in a record, and how it is read."""
    name = camel(value.name)
    if value.is_text:
        return "String", f'{name}?.getString(0, "UTF-8").orEmpty()'
    if value.type in header.structs:
        return plain(value.type), f"{name}.copied()"
    return ("Boolean", f"{name} != 0") if value.type == "LwBool" else (field_type(value), name)


def struct(name: str, fields: list[Value], header: Header) -> list[str]:
    order = ", ".join(f'"{camel(one.name)}"' for one in fields)
    lines = [f"@Structure.FieldOrder({order})", f"internal open class {name}(at: Pointer? = null) : Structure(at) {{"]
    for one in fields:
        kind = field_type(one)
        lines += [f"    @JvmField var {camel(one.name)}: {kind} = {ZEROS.get(kind, f'{kind}()')}", ""]
    if name in header.records():
        copies = ", ".join(copied(one, header)[1] for one in fields)
        lines += [f"    fun copied() = {plain(name)}({copies})", ""]
    parameters = [one for function in header.functions for one in function.parameters]
    if any(one.type == name and not one.pointers for one in parameters):
        lines += ["    class Value :", f"        {name}(),", "        Structure.ByValue", ""]
    return [*lines[:-1], "}", ""]


def write(header: Header) -> str:
    lines = [f"// {NOTICE}", "", "package landwright", "", *(f"import com.sun.jna.{name}" for name in IMPORTS), ""]
    lines += ["enum class Status {", ",\n".join(f"    {name}" for name in header.statuses), "}", ""]
    for name, fields in header.records().items():
        members = [f"    val {camel(one.name)}: {copied(one, header)[0]}" for one in fields]
        lines += [f"data class {plain(name)}(", ",\n".join(members), ")", ""]
    for name, fields in header.structs.items():
        lines += struct(name, fields, header)
    for name, callback in header.callbacks.items():
        lines += [f"internal interface {name} : Callback {{", signature("invoke", callback, header), "}", ""]
    functions = "\n\n".join(signature(one.name, one, header) for one in header.functions)
    lines += ['@Suppress("FunctionName")', "internal interface Raw : Library {", functions, "}", ""]
    return "\n".join(lines)
