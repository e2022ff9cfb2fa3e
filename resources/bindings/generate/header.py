"""What `landwright.h` declares, as plain data."""

import re
from dataclasses import dataclass, field

from pycparser import CParser, c_ast

NOTICE = "Written by resources/bindings/generate from landwright.h, which documents each item."
# The parser reads no includes, and has only to know that these are types.
STANDARD_TYPES = "typedef int size_t, uint8_t, uint32_t, uint64_t;"
# Their counterparts are written by hand, since they hold lent lists or only pass between two calls.
NOT_RECORDS = ("LwChanges", "LwMeshSize")


@dataclass(frozen=True)
class Value:
    """A field, a parameter or a result."""

    name: str
    type: str
    pointers: int
    is_const: bool

    @property
    def is_text(self) -> bool:
        return self.type == "char"


@dataclass(frozen=True)
class Function:
    name: str
    result: Value
    parameters: list[Value]

    def takes_as_array(self, parameter: Value) -> bool:
        """Any other pointer to a number or a struct is where one result is written."""
        is_filled = any(other.name == "room" for other in self.parameters) and parameter.name != "count"
        return parameter.is_const or is_filled


@dataclass
class Header:
    # With no comments and nothing for the preprocessor.
    code: str
    statuses: dict[str, int] = field(default_factory=dict)
    handles: list[str] = field(default_factory=list)
    structs: dict[str, list[Value]] = field(default_factory=dict)
    callbacks: dict[str, Function] = field(default_factory=dict)
    functions: list[Function] = field(default_factory=list)

    def records(self) -> dict[str, list[Value]]:
        """The structs that a wrapper copies into plain values of its own language."""
        return {name: fields for name, fields in self.structs.items() if name not in NOT_RECORDS}


def plain(name: str) -> str:
    return name.removeprefix("Lw")


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def camel(name: str) -> str:
    return name[0].lower() + pascal(name)[1:]


def _value(name: str | None, node: c_ast.Node) -> Value:
    pointers = 0
    while isinstance(node, c_ast.PtrDecl):
        pointers += 1
        node = node.type
    base = node.type
    type_name = base.names[0] if isinstance(base, c_ast.IdentifierType) else base.name
    return Value(name or "", type_name, pointers, "const" in node.quals)


def _function(name: str, node: c_ast.FuncDecl) -> Function:
    parameters = [_value(one.name, one.type) for one in node.args.params if one.name]
    return Function(name, _value(None, node.type), parameters)


def parse(text: str) -> Header:
    code = re.sub(r"#ifdef __cplusplus.*?#endif", "", text, flags=re.DOTALL)
    code = "\n".join(line for line in re.sub(r"(//|#).*", "", code).splitlines() if line.strip())
    header = Header(code)
    for node in CParser().parse(STANDARD_TYPES + code).ext:
        inner = node.type.type
        if isinstance(node.type, c_ast.FuncDecl):
            header.functions.append(_function(node.name, node.type))
        elif isinstance(inner, c_ast.FuncDecl):
            header.callbacks[node.name] = _function(node.name, inner)
        elif isinstance(inner, c_ast.Enum):
            for one in inner.values.enumerators:
                header.statuses[one.name.removeprefix("LW_STATUS_")] = int(one.value.value)
        elif isinstance(inner, c_ast.Struct) and inner.decls is None:
            header.handles.append(node.name)
        elif isinstance(inner, c_ast.Struct):
            header.structs[node.name] = [_value(one.name, one.type) for one in inner.decls]
    return header
