"""The declarations for ctypes."""

from header import NOTICE, Function, Header, Value, plain

NUMBERS = {
    "float": ("c_float", "float"),
    "double": ("c_double", "float"),
    "size_t": ("c_size_t", "int"),
    "uint32_t": ("c_uint32", "int"),
    "uint64_t": ("c_uint64", "int"),
    "LwBool": ("c_uint32", "bool"),
    "LwStatus": ("c_int", "int"),
}
# The wrapper has forms of its own for these, which programs rely on.
WRITTEN_BY_HAND = ("LwInfo", "LwChunk", "LwFeature")


def c_type(value: Value) -> str:
    if value.is_text:
        return "ctypes.c_char_p"
    if value.pointers:
        return "ctypes.c_void_p"
    if value.type in NUMBERS:
        return f"ctypes.{NUMBERS[value.type][0]}"
    return "None" if value.type == "void" else f"_{value.type}"


def python_type(value: Value) -> str:
    if value.type in NUMBERS:
        return NUMBERS[value.type][1]
    return "str" if value.is_text else plain(value.type)


def copied(value: Value) -> str:
    if value.type == "LwBool":
        return f"bool(self.{value.name})"
    if value.type in NUMBERS:
        return f"self.{value.name}"
    return f"self.{value.name}.decode()" if value.is_text else f"self.{value.name}.copied()"


def signature(function: Function) -> str:
    return ", ".join(c_type(value) for value in [function.result, *function.parameters])


def write(header: Header) -> str:
    lines = [f"# {NOTICE}", "# fmt: off"]
    lines += [f"{name} = {number}" for name, number in header.statuses.items() if name != "OK"]
    for name, fields in header.structs.items():
        is_record = name in header.records() and name not in WRITTEN_BY_HAND
        if is_record:
            lines += ["", "", "@dataclass(frozen=True)", f"class {plain(name)}:"]
            lines += [f"    {one.name}: {python_type(one)}" for one in fields]
        lines += ["", "", f"class _{name}(ctypes.Structure):", "    _fields_ = ("]
        lines += [f'        ("{one.name}", {c_type(one)}),' for one in fields]
        lines += ["    )"]
        if is_record:
            lines += ["", f"    def copied(self) -> {plain(name)}:", f"        return {plain(name)}("]
            lines += [f"            {copied(one)}," for one in fields]
            lines += ["        )"]
    lines += ["", ""]
    lines += [f"_{name} = ctypes.CFUNCTYPE({signature(one)})" for name, one in header.callbacks.items()]
    lines += ["# Each has its result, and then its parameters.", "_FUNCTIONS: dict[str, list[Any]] = {"]
    lines += [f'    "{one.name}": [{signature(one)}],' for one in header.functions]
    lines += ["}", "# fmt: on", ""]
    return "\n".join(lines)
