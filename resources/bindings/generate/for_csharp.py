"""The declarations for P/Invoke."""

from header import NOTICE, Function, Header, Value, camel, pascal, plain

NUMBERS = {
    "void": "void",
    "float": "float",
    "double": "double",
    "size_t": "UIntPtr",
    "uint8_t": "byte",
    "uint32_t": "uint",
    "uint64_t": "ulong",
    "LwBool": "uint",
    "LwStatus": "Status",
}
# These are public just as C has them.
PUBLIC_STRUCTS = ("LwInfo", "LwChunk", "LwVector")
# The wrapper has a form of its own for it, which programs rely on.
WRITTEN_BY_HAND = ("LwFeature",)


def raw_type(value: Value) -> str:
    return "IntPtr" if value.pointers else pointee(value)


def pointee(value: Value) -> str:
    return plain(value.type) if value.type in PUBLIC_STRUCTS else NUMBERS.get(value.type, value.type)


def parameter_type(value: Value, function: Function, header: Header) -> str:
    if value.is_text:
        return "IntPtr" if function.name in header.callbacks else "byte[]"
    if value.pointers == 2:
        return "out IntPtr"
    if not value.pointers or value.type in [*header.handles, "void"]:
        return raw_type(value)
    if not function.takes_as_array(value):
        return f"out {pointee(value)}"
    # Engines take a mesh's indices as int.
    item = "int" if value.type == "uint32_t" else pointee(value)
    return f"{item}[]" if value.is_const else f"[Out] {item}[]"


def signature(function: Function, header: Header) -> str:
    parameters = [f"{parameter_type(one, function, header)} {camel(one.name)}" for one in function.parameters]
    return f"{raw_type(function.result)} {function.name}({', '.join(parameters)});"


def struct(name: str, fields: list[Value]) -> list[str]:
    members = [f"    public {raw_type(one)} {pascal(one.name)};" for one in fields]
    return ["[StructLayout(LayoutKind.Sequential)]", f"public struct {name}", "{", *members, "}", ""]


def record(name: str, fields: list[Value]) -> list[str]:
    members = []
    copies = []
    for one in fields:
        member = pascal(one.name)
        kind, copy = pointee(one), f"raw.{member}"
        if one.is_text:
            kind, copy = "string", f"Native.Text({copy})"
        elif one.type == "LwBool":
            kind, copy = "bool", f"{copy} != 0"
        members.append(f"    public readonly {kind} {member};")
        copies.append(f"        {member} = {copy};")
    constructor = [f"    internal {plain(name)}(Native.{name} raw)", "    {", *copies, "    }"]
    return [f"public sealed class {plain(name)}", "{", *members, "", *constructor, "}", ""]


def block(heading: str, lines: list[str]) -> list[str]:
    return [heading, "{", *(f"    {line}".rstrip() for line in "\n".join(lines).rstrip().split("\n")), "}", ""]


def write(header: Header) -> str:
    statuses = [f"{pascal(name)} = {number}," for name, number in header.statuses.items()]
    public = block("public enum Status", statuses)
    records = []
    native = []
    for name, fields in header.structs.items():
        if name in PUBLIC_STRUCTS:
            public += struct(plain(name), fields)
            continue
        native += struct(name, fields)
        if name in header.records() and name not in WRITTEN_BY_HAND:
            records += record(name, fields)
    for callback in header.callbacks.values():
        native += ["[UnmanagedFunctionPointer(C)]", f"public delegate {signature(callback, header)}"]
    for function in header.functions:
        native += ["[DllImport(Library, CallingConvention = C)]", f"public static extern {signature(function, header)}"]
    parts = public + block("namespace Worlds", records) + block("static partial class Native", native)
    return "\n".join([f"// {NOTICE}", *block("namespace Landwright", parts)])
