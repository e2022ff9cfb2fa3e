"""Landwright's worlds and terrain chunks for Python. `landwright.h` documents each call.

NumPy is needed only by the calls that give its arrays.
"""

from __future__ import annotations

import ctypes
import importlib.util
import os
import queue
import threading
from array import array
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from ctypes import byref, c_float, c_size_t, c_uint64, c_void_p
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

if TYPE_CHECKING:
    import numpy
    from numpy.typing import ArrayLike, NDArray

# BEGIN GENERATED
# Written by resources/bindings/generate from landwright.h, which documents each item.
# fmt: off
NULL_POINTER = 1
OUT_OF_RANGE = 2
OUTSIDE = 3
BAD_SOURCE = 4
INTERNAL = 5
NOT_FOUND = 6
CANCELLED = 7


class _LwInfo(ctypes.Structure):
    _fields_ = (
        ("columns", ctypes.c_uint32),
        ("rows", ctypes.c_uint32),
        ("cell", ctypes.c_double),
        ("chunk_size", ctypes.c_uint32),
        ("chunk_columns", ctypes.c_uint32),
        ("chunk_rows", ctypes.c_uint32),
        ("coarsest_level", ctypes.c_uint32),
        ("feature_count", ctypes.c_uint64),
    )


@dataclass(frozen=True)
class Vector:
    x: float
    y: float
    z: float


class _LwVector(ctypes.Structure):
    _fields_ = (
        ("x", ctypes.c_float),
        ("y", ctypes.c_float),
        ("z", ctypes.c_float),
    )

    def copied(self) -> Vector:
        return Vector(
            self.x,
            self.y,
            self.z,
        )


@dataclass(frozen=True)
class Board:
    tile_width: float
    columns: int
    rows: int
    is_hex: bool


class _LwBoard(ctypes.Structure):
    _fields_ = (
        ("tile_width", ctypes.c_double),
        ("columns", ctypes.c_uint32),
        ("rows", ctypes.c_uint32),
        ("is_hex", ctypes.c_uint32),
    )

    def copied(self) -> Board:
        return Board(
            self.tile_width,
            self.columns,
            self.rows,
            bool(self.is_hex),
        )


@dataclass(frozen=True)
class Tile:
    biome: str
    x: float
    y: float
    z: float
    column: int
    row: int
    cost: int
    river_sides: int
    route_sides: int
    is_passable: bool


class _LwTile(ctypes.Structure):
    _fields_ = (
        ("biome", ctypes.c_char_p),
        ("x", ctypes.c_double),
        ("y", ctypes.c_double),
        ("z", ctypes.c_double),
        ("column", ctypes.c_uint32),
        ("row", ctypes.c_uint32),
        ("cost", ctypes.c_uint32),
        ("river_sides", ctypes.c_uint32),
        ("route_sides", ctypes.c_uint32),
        ("is_passable", ctypes.c_uint32),
    )

    def copied(self) -> Tile:
        return Tile(
            self.biome.decode(),
            self.x,
            self.y,
            self.z,
            self.column,
            self.row,
            self.cost,
            self.river_sides,
            self.route_sides,
            bool(self.is_passable),
        )


class _LwChunk(ctypes.Structure):
    _fields_ = (
        ("column", ctypes.c_uint32),
        ("row", ctypes.c_uint32),
        ("level", ctypes.c_uint32),
    )


class _LwChanges(ctypes.Structure):
    _fields_ = (
        ("unload", ctypes.c_void_p),
        ("unload_count", ctypes.c_size_t),
        ("load", ctypes.c_void_p),
        ("load_count", ctypes.c_size_t),
    )


class _LwMeshSize(ctypes.Structure):
    _fields_ = (
        ("vertices", ctypes.c_size_t),
        ("indices", ctypes.c_size_t),
    )


@dataclass(frozen=True)
class Diagnostic:
    severity: str
    file: str
    message: str
    hint: str
    line: int
    column: int


class _LwDiagnostic(ctypes.Structure):
    _fields_ = (
        ("severity", ctypes.c_char_p),
        ("file", ctypes.c_char_p),
        ("message", ctypes.c_char_p),
        ("hint", ctypes.c_char_p),
        ("line", ctypes.c_uint32),
        ("column", ctypes.c_uint32),
    )

    def copied(self) -> Diagnostic:
        return Diagnostic(
            self.severity.decode(),
            self.file.decode(),
            self.message.decode(),
            self.hint.decode(),
            self.line,
            self.column,
        )


class _LwFeature(ctypes.Structure):
    _fields_ = (
        ("pattern", ctypes.c_char_p),
        ("feature_type", ctypes.c_char_p),
        ("snapshot", ctypes.c_char_p),
        ("x", ctypes.c_double),
        ("y", ctypes.c_double),
        ("z", ctypes.c_double),
        ("yaw", ctypes.c_double),
        ("scale", ctypes.c_double),
        ("index", ctypes.c_uint32),
    )


@dataclass(frozen=True)
class Ground:
    biome: str
    material: str
    normal: Vector
    height: float
    water_depth: float
    cost: int


class _LwGround(ctypes.Structure):
    _fields_ = (
        ("biome", ctypes.c_char_p),
        ("material", ctypes.c_char_p),
        ("normal", _LwVector),
        ("height", ctypes.c_float),
        ("water_depth", ctypes.c_float),
        ("cost", ctypes.c_uint32),
    )

    def copied(self) -> Ground:
        return Ground(
            self.biome.decode(),
            self.material.decode(),
            self.normal.copied(),
            self.height,
            self.water_depth,
            self.cost,
        )


@dataclass(frozen=True)
class TraitValue:
    text: str
    number: float


class _LwTraitValue(ctypes.Structure):
    _fields_ = (
        ("text", ctypes.c_char_p),
        ("number", ctypes.c_float),
    )

    def copied(self) -> TraitValue:
        return TraitValue(
            self.text.decode(),
            self.number,
        )


@dataclass(frozen=True)
class Place:
    address: str
    id: str
    kind: str
    sprite: str
    parent: str
    properties: str
    index: int
    x: float
    y: float
    z: float
    yaw: float
    scale: float
    radius: float
    width: float
    depth: float
    is_anchor: bool


class _LwPlace(ctypes.Structure):
    _fields_ = (
        ("address", ctypes.c_char_p),
        ("id", ctypes.c_char_p),
        ("kind", ctypes.c_char_p),
        ("sprite", ctypes.c_char_p),
        ("parent", ctypes.c_char_p),
        ("properties", ctypes.c_char_p),
        ("index", ctypes.c_uint64),
        ("x", ctypes.c_double),
        ("y", ctypes.c_double),
        ("z", ctypes.c_double),
        ("yaw", ctypes.c_double),
        ("scale", ctypes.c_double),
        ("radius", ctypes.c_double),
        ("width", ctypes.c_double),
        ("depth", ctypes.c_double),
        ("is_anchor", ctypes.c_uint32),
    )

    def copied(self) -> Place:
        return Place(
            self.address.decode(),
            self.id.decode(),
            self.kind.decode(),
            self.sprite.decode(),
            self.parent.decode(),
            self.properties.decode(),
            self.index,
            self.x,
            self.y,
            self.z,
            self.yaw,
            self.scale,
            self.radius,
            self.width,
            self.depth,
            bool(self.is_anchor),
        )


@dataclass(frozen=True)
class Waypoint:
    x: float
    y: float
    z: float
    distance: float


class _LwWaypoint(ctypes.Structure):
    _fields_ = (
        ("x", ctypes.c_double),
        ("y", ctypes.c_double),
        ("z", ctypes.c_double),
        ("distance", ctypes.c_double),
    )

    def copied(self) -> Waypoint:
        return Waypoint(
            self.x,
            self.y,
            self.z,
            self.distance,
        )


@dataclass(frozen=True)
class WorldInfo:
    name: str
    fingerprint: str
    width: float
    depth: float
    passes: bool


class _LwWorldInfo(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("fingerprint", ctypes.c_char_p),
        ("width", ctypes.c_double),
        ("depth", ctypes.c_double),
        ("passes", ctypes.c_uint32),
    )

    def copied(self) -> WorldInfo:
        return WorldInfo(
            self.name.decode(),
            self.fingerprint.decode(),
            self.width,
            self.depth,
            bool(self.passes),
        )


@dataclass(frozen=True)
class Expectation:
    text: str
    failure: str
    actual: float
    passed: bool


class _LwExpectation(ctypes.Structure):
    _fields_ = (
        ("text", ctypes.c_char_p),
        ("failure", ctypes.c_char_p),
        ("actual", ctypes.c_double),
        ("passed", ctypes.c_uint32),
    )

    def copied(self) -> Expectation:
        return Expectation(
            self.text.decode(),
            self.failure.decode(),
            self.actual,
            bool(self.passed),
        )


@dataclass(frozen=True)
class Grade:
    verdict: str
    score: float


class _LwGrade(ctypes.Structure):
    _fields_ = (
        ("verdict", ctypes.c_char_p),
        ("score", ctypes.c_double),
    )

    def copied(self) -> Grade:
        return Grade(
            self.verdict.decode(),
            self.score,
        )


@dataclass(frozen=True)
class Axis:
    name: str
    hint: str
    score: float
    counts: bool


class _LwAxis(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("hint", ctypes.c_char_p),
        ("score", ctypes.c_double),
        ("counts", ctypes.c_uint32),
    )

    def copied(self) -> Axis:
        return Axis(
            self.name.decode(),
            self.hint.decode(),
            self.score,
            bool(self.counts),
        )


_LwProgressFunction = ctypes.CFUNCTYPE(ctypes.c_uint32, ctypes.c_void_p, ctypes.c_char_p)
_LwHeightFunction = ctypes.CFUNCTYPE(ctypes.c_float, ctypes.c_void_p, ctypes.c_double, ctypes.c_double)
# Each has its result, and then its parameters.
_FUNCTIONS: dict[str, list[Any]] = {
    "lw_terrain_info": [ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p],
    "lw_terrain_height": [ctypes.c_int, ctypes.c_void_p, ctypes.c_double, ctypes.c_double, ctypes.c_void_p],
    "lw_terrain_normal": [ctypes.c_int, ctypes.c_void_p, ctypes.c_double, ctypes.c_double, ctypes.c_void_p],
    "lw_terrain_free": [None, ctypes.c_void_p],
    "lw_world_board": [ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p],
    "lw_world_tiles": [ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p],
    "lw_world_tile_at": [ctypes.c_int, ctypes.c_void_p, ctypes.c_double, ctypes.c_double, ctypes.c_void_p],
    "lw_terrain_set_chunk_size": [ctypes.c_int, ctypes.c_void_p, ctypes.c_uint32],
    "lw_terrain_set_resolution": [ctypes.c_int, ctypes.c_void_p, ctypes.c_uint32],
    "lw_terrain_set_view": [ctypes.c_int, ctypes.c_void_p, ctypes.c_double, ctypes.c_uint64],
    "lw_terrain_move_viewer": [ctypes.c_int, ctypes.c_void_p, ctypes.c_double, ctypes.c_double, ctypes.c_double, ctypes.c_void_p],
    "lw_terrain_mesh_size": [ctypes.c_int, ctypes.c_void_p, _LwChunk, ctypes.c_void_p],
    "lw_terrain_copy_mesh": [ctypes.c_int, ctypes.c_void_p, _LwChunk, _LwMeshSize, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p],
    "lw_world_compile": [ctypes.c_int, ctypes.c_void_p, ctypes.c_uint32, _LwProgressFunction, ctypes.c_void_p, ctypes.c_void_p],
    "lw_last_diagnostics": [ctypes.c_int, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p],
    "lw_terrain_from_heights": [ctypes.c_int, ctypes.c_void_p, ctypes.c_uint32, ctypes.c_uint32, ctypes.c_double, ctypes.c_void_p],
    "lw_terrain_from_image": [ctypes.c_int, ctypes.c_char_p, ctypes.c_double, ctypes.c_float, ctypes.c_float, ctypes.c_void_p],
    "lw_terrain_from_function": [ctypes.c_int, _LwHeightFunction, ctypes.c_void_p, ctypes.c_uint32, ctypes.c_uint32, ctypes.c_double, ctypes.c_void_p],
    "lw_terrain_from_bundle": [ctypes.c_int, ctypes.c_char_p, ctypes.c_void_p],
    "lw_terrain_from_world": [ctypes.c_int, ctypes.c_void_p, ctypes.c_double, ctypes.c_void_p],
    "lw_terrain_feature": [ctypes.c_int, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_void_p],
    "lw_terrain_feature_index": [ctypes.c_int, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_void_p],
    "lw_world_height": [ctypes.c_int, ctypes.c_void_p, ctypes.c_double, ctypes.c_double, ctypes.c_void_p],
    "lw_world_heights": [ctypes.c_int, ctypes.c_void_p, ctypes.c_double, ctypes.c_double, ctypes.c_double, ctypes.c_uint32, ctypes.c_uint32, ctypes.c_void_p, ctypes.c_size_t],
    "lw_world_ground": [ctypes.c_int, ctypes.c_void_p, ctypes.c_double, ctypes.c_double, ctypes.c_void_p],
    "lw_world_field": [ctypes.c_int, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_double, ctypes.c_double, ctypes.c_void_p],
    "lw_world_trait": [ctypes.c_int, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_double, ctypes.c_double, ctypes.c_void_p],
    "lw_world_find": [ctypes.c_int, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p],
    "lw_world_near": [ctypes.c_int, ctypes.c_void_p, ctypes.c_double, ctypes.c_double, ctypes.c_double, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p],
    "lw_world_places_in_chunk": [ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, _LwChunk, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p],
    "lw_region_open": [ctypes.c_int, ctypes.c_char_p, ctypes.c_void_p],
    "lw_region_sample": [ctypes.c_int, ctypes.c_char_p, ctypes.c_void_p],
    "lw_region_from_text": [ctypes.c_int, ctypes.c_char_p, ctypes.c_void_p],
    "lw_region_from_heights": [ctypes.c_int, ctypes.c_void_p, ctypes.c_uint32, ctypes.c_uint32, ctypes.c_double, ctypes.c_void_p],
    "lw_region_add_file": [ctypes.c_int, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p, ctypes.c_size_t],
    "lw_region_set": [ctypes.c_int, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_char_p],
    "lw_region_set_genome": [ctypes.c_int, ctypes.c_void_p, ctypes.c_uint64],
    "lw_region_free": [None, ctypes.c_void_p],
    "lw_last_error": [ctypes.c_char_p],
    "lw_version": [ctypes.c_char_p],
    "lw_world_way_by_road": [ctypes.c_int, ctypes.c_void_p, ctypes.c_double, ctypes.c_double, ctypes.c_double, ctypes.c_double, ctypes.c_double, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p],
    "lw_world_way_overland": [ctypes.c_int, ctypes.c_void_p, ctypes.c_double, ctypes.c_double, ctypes.c_double, ctypes.c_double, ctypes.c_double, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p],
    "lw_world_info": [ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p],
    "lw_world_expectations": [ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p],
    "lw_world_grade": [ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p],
    "lw_world_axes": [ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p],
    "lw_world_sprite": [ctypes.c_int, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_uint32, ctypes.c_void_p, ctypes.c_size_t],
    "lw_world_free": [None, ctypes.c_void_p],
}
# fmt: on
# END GENERATED

Info = _LwInfo
_Record_co = TypeVar("_Record_co", covariant=True)
_Result = TypeVar("_Result")
_Self = TypeVar("_Self", bound="_Owner")
# A list is asked for again if it is longer than this.
_FIRST_ROOM = 256


class LandwrightError(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status
        # Those of a compile that failed.
        self.diagnostics: list[Diagnostic] = []


class Chunk(NamedTuple):
    column: int
    row: int
    level: int


class Mesh(NamedTuple):
    positions: array[float]
    normals: array[float]
    indices: array[int]

    def arrays(self) -> tuple[NDArray[numpy.float32], NDArray[numpy.float32], NDArray[numpy.uint32]]:
        """The same three, each with a row for a vertex or a triangle."""
        import numpy

        positions, normals, indices = (numpy.asarray(part).reshape(-1, 3) for part in self)
        return positions, normals, indices


class Feature(NamedTuple):
    pattern: str
    feature_type: str
    snapshot: str | None
    x: float
    y: float
    z: float
    yaw: float
    scale: float
    instance_index: int


class _Struct(Protocol[_Record_co]):
    def copied(self) -> _Record_co: ...


def _one(struct: Callable[[], _Struct[_Result]], call: Callable[..., int], *arguments: object) -> _Result:
    raw: Any = struct()
    call(*arguments, byref(raw))
    found: _Result = raw.copied()
    return found


def _list(struct: Callable[[], _Struct[_Result]], call: Callable[..., int], *arguments: object) -> list[_Result]:
    kind: Any = struct
    count = c_size_t(_FIRST_ROOM)
    while True:
        items = (kind * count.value)()
        call(*arguments, items, len(items), byref(count))
        if count.value <= len(items):
            return [item.copied() for item in items[: count.value]]


def _number(call: Callable[..., int], *arguments: object) -> float:
    found = c_float()
    call(*arguments, byref(found))
    return found.value


def _unless_outside(read: Callable[[], _Result]) -> _Result | None:
    try:
        return read()
    except LandwrightError as error:
        if error.status == OUTSIDE:
            return None
        raise


def _chunks_at(address: int | None, count: int) -> list[Chunk]:
    lent = ctypes.cast(address or 0, ctypes.POINTER(_LwChunk))
    return [Chunk(one.column, one.row, one.level) for one in lent[:count]]


def _installed_library() -> str:
    found = importlib.util.find_spec("_landwright_library")
    if found is None or found.origin is None:
        raise OSError("the C library is not installed; install this package with pip, or give the library's path")
    return found.origin


class Library:
    """The shared library at a path, or the one that pip installed. A call that fails raises `LandwrightError`."""

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.c = ctypes.CDLL(_installed_library() if path is None else os.fspath(path))
        for name, (result, *parameters) in _FUNCTIONS.items():
            function = getattr(self.c, name)
            function.restype = result
            function.argtypes = parameters
            if result is ctypes.c_int:
                function.errcheck = self._check

    def _check(self, status: int, *_call: object) -> int:
        if status != 0:
            raise LandwrightError(status, self.c.lw_last_error().decode())
        return status

    def version(self) -> str:
        return str(self.c.lw_version().decode())

    def from_heights(self, heights: Iterable[float], columns: int, rows: int, cell: float) -> Terrain:
        values = array("f", heights)
        if len(values) != columns * rows:
            raise LandwrightError(OUT_OF_RANGE, f"{len(values)} heights do not fill {columns} by {rows}")
        return Terrain(self, self.c.lw_terrain_from_heights, values.buffer_info()[0], columns, rows, cell)

    def from_image(self, path: str | os.PathLike[str], cell: float, black: float, white: float) -> Terrain:
        return Terrain(self, self.c.lw_terrain_from_image, os.fspath(path).encode(), cell, black, white)

    def from_function(self, height: Callable[[float, float], float], columns: int, rows: int, cell: float) -> Terrain:
        def call(_user: object, x: float, z: float) -> float:
            try:
                return float(height(x, z))
            except Exception:  # noqa: BLE001 (it cannot cross into C, and the call reports the NaN)
                return float("nan")

        return Terrain(self, self.c.lw_terrain_from_function, _LwHeightFunction(call), None, columns, rows, cell)

    def from_bundle(self, path: str | os.PathLike[str]) -> Terrain:
        return Terrain(self, self.c.lw_terrain_from_bundle, os.fspath(path).encode())

    def open_region(self, path: str | os.PathLike[str]) -> Region:
        return Region(self, self.c.lw_region_open, os.fspath(path).encode())

    def sample(self, name: str) -> Region:
        return Region(self, self.c.lw_region_sample, name.encode())

    def region_from_text(self, text: str) -> Region:
        return Region(self, self.c.lw_region_from_text, text.encode())

    def region_from_heights(self, heights: ArrayLike, cell: float) -> Region:
        """`heights` has a row for each row of the map, the north one first."""
        import numpy

        values = numpy.ascontiguousarray(heights, numpy.float32)
        if values.ndim != 2:
            raise LandwrightError(OUT_OF_RANGE, f"`heights` needs two dimensions, and has {values.ndim}")
        rows, columns = values.shape
        return Region(self, self.c.lw_region_from_heights, values.ctypes.data, columns, rows, cell)


class _Handle:
    """Freed once nothing holds it, so that a call which is under way on another thread can finish."""

    def __init__(self, free: Callable[..., None], create: Callable[..., int], arguments: tuple[object, ...]) -> None:
        self._free = free
        # A height function must outlive its terrain.
        self._callbacks: list[object] = [one for one in arguments if callable(one)]
        self._as_parameter_ = c_void_p()
        create(*arguments, byref(self._as_parameter_))

    def __del__(self) -> None:
        self._free(self._as_parameter_)


class _Owner:
    """It is freed by `close`, at the end of a `with` block, or when it is collected."""

    _FREE: str

    def __init__(self, library: Library, create: Callable[..., int], *arguments: object) -> None:
        self._library = library
        self._c = library.c
        self._handle: _Handle | None = _Handle(getattr(library.c, self._FREE), create, arguments)

    def close(self) -> None:
        self._handle = None

    def __enter__(self: _Self) -> _Self:  # noqa: PYI019 (`typing.Self` needs Python 3.11)
        return self

    def __exit__(self, *_failure: object) -> None:
        self.close()


class Region(_Owner):
    """The description of a kind of world. Made by a `Library`."""

    _FREE = "lw_region_free"

    def add_file(self, path: str, contents: bytes | bytearray | memoryview) -> None:
        data = memoryview(contents).tobytes()
        self._c.lw_region_add_file(self._handle, path.encode(), data, len(data))

    def set(self, key: str, value: str | float) -> None:
        self._c.lw_region_set(self._handle, key.encode(), str(value).encode())

    def set_genome(self, genome: int) -> None:
        if not 0 <= genome < 1 << 64:
            raise LandwrightError(OUT_OF_RANGE, f"`genome` is {genome}, and must fit 64 bits with no sign")
        self._c.lw_region_set_genome(self._handle, genome)

    def compile(self, threads: int = 0, progress: Callable[[str], bool | None] | None = None) -> World:
        """`progress` hears each stage's name, and cancels by returning False or by raising. So does Ctrl-C."""
        # C runs on a thread of its own, since an exception in a callback could not get back through it.
        stages: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        stop = threading.Event()

        def listen(_user: object, stage: bytes) -> bool:
            stages.put(stage.decode())
            return not stop.is_set()

        with ThreadPoolExecutor(1) as worker:
            made = worker.submit(self._compile, threads, _LwProgressFunction(listen))
            made.add_done_callback(lambda _: stages.put(None))
            try:
                for stage in iter(stages.get, None):
                    answer = None if progress is None else progress(stage)
                    if answer is not None and not answer:
                        raise LandwrightError(CANCELLED, "the compile was cancelled")
            finally:
                stop.set()
        return made.result()

    def _compile(self, threads: int, listener: object) -> World:
        try:
            world = World(self._library, self._c.lw_world_compile, self._handle, threads, listener, None)
        except LandwrightError as error:
            error.diagnostics = _list(_LwDiagnostic, self._c.lw_last_diagnostics)
            raise
        world.diagnostics = _list(_LwDiagnostic, self._c.lw_last_diagnostics)
        return world


class World(_Owner):
    """A compiled region. A question about a position off the map gives None."""

    _FREE = "lw_world_free"
    diagnostics: list[Diagnostic]

    def info(self) -> WorldInfo:
        return _one(_LwWorldInfo, self._c.lw_world_info, self._handle)

    def expectations(self) -> list[Expectation]:
        return _list(_LwExpectation, self._c.lw_world_expectations, self._handle)

    def height(self, x: float, z: float) -> float | None:
        return _unless_outside(lambda: _number(self._c.lw_world_height, self._handle, x, z))

    def heights(self, west: float, north: float, spacing: float, columns: int, rows: int) -> NDArray[numpy.float32]:
        """It is indexed by row and then by column."""
        import numpy

        found = numpy.empty((rows, columns), numpy.float32)
        self._c.lw_world_heights(self._handle, west, north, spacing, columns, rows, found.ctypes.data, found.size)
        return found

    def ground(self, x: float, z: float) -> Ground | None:
        return _unless_outside(lambda: _one(_LwGround, self._c.lw_world_ground, self._handle, x, z))

    def field(self, name: str, x: float, z: float) -> float | None:
        return _unless_outside(lambda: _number(self._c.lw_world_field, self._handle, name.encode(), x, z))

    def trait(self, name: str, x: float, z: float) -> TraitValue | None:
        return _unless_outside(lambda: _one(_LwTraitValue, self._c.lw_world_trait, self._handle, name.encode(), x, z))

    def find(self, name: str = "") -> list[Place]:
        return _list(_LwPlace, self._c.lw_world_find, self._handle, name.encode())

    def near(self, x: float, z: float, radius: float) -> list[Place]:
        return _list(_LwPlace, self._c.lw_world_near, self._handle, x, z, radius)

    def way_by_road(self, start: tuple[float, float], end: tuple[float, float], reach: float) -> list[Waypoint]:
        return _list(_LwWaypoint, self._c.lw_world_way_by_road, self._handle, *start, *end, reach)

    def way_overland(self, start: tuple[float, float], end: tuple[float, float], max_slope: float) -> list[Waypoint]:
        return _list(_LwWaypoint, self._c.lw_world_way_overland, self._handle, *start, *end, max_slope)

    def board(self) -> Board:
        return _one(_LwBoard, self._c.lw_world_board, self._handle)

    def tiles(self) -> list[Tile]:
        return _list(_LwTile, self._c.lw_world_tiles, self._handle)

    def tile_at(self, x: float, z: float) -> Tile | None:
        return _unless_outside(lambda: _one(_LwTile, self._c.lw_world_tile_at, self._handle, x, z))

    def terrain(self, spacing: float) -> Terrain:
        return Terrain(self._library, self._c.lw_terrain_from_world, self._handle, spacing)

    def places_in_chunk(self, terrain: Terrain, chunk: Chunk) -> list[Place]:
        return _list(_LwPlace, self._c.lw_world_places_in_chunk, self._handle, terrain._handle, _LwChunk(*chunk))

    def sprite(self, sprite_id: str, size: int = 64) -> NDArray[numpy.uint8]:
        """It is indexed by row, by column and by RGBA channel."""
        import numpy

        pixels = numpy.empty((size, size, 4), numpy.uint8)
        self._c.lw_world_sprite(self._handle, sprite_id.encode(), size, pixels.ctypes.data, pixels.size)
        return pixels

    def grade(self) -> Grade:
        return _one(_LwGrade, self._c.lw_world_grade, self._handle)

    def axes(self) -> list[Axis]:
        return _list(_LwAxis, self._c.lw_world_axes, self._handle)


class Terrain(_Owner):
    """A heightfield cut into chunks, with one viewer. Made by a `Library` or a `World`."""

    _FREE = "lw_terrain_free"

    def info(self) -> Info:
        info = Info()
        self._c.lw_terrain_info(self._handle, byref(info))
        return info

    def height(self, x: float, z: float) -> float | None:
        return _unless_outside(lambda: _number(self._c.lw_terrain_height, self._handle, x, z))

    def normal(self, x: float, z: float) -> list[float] | None:
        found = _unless_outside(lambda: _one(_LwVector, self._c.lw_terrain_normal, self._handle, x, z))
        return None if found is None else [found.x, found.y, found.z]

    def set_chunk_size(self, cells: int) -> None:
        self._c.lw_terrain_set_chunk_size(self._handle, cells)

    def set_resolution(self, columns: int) -> None:
        self._c.lw_terrain_set_resolution(self._handle, columns)

    def set_view(self, distance: float, most_bytes: int = 128 << 20) -> None:
        self._c.lw_terrain_set_view(self._handle, distance, most_bytes)

    def move_viewer(self, x: float, y: float, z: float) -> tuple[list[Chunk], list[Chunk]]:
        """The chunks to drop, and then those to build."""
        changes = _LwChanges()
        self._c.lw_terrain_move_viewer(self._handle, x, y, z, byref(changes))
        return _chunks_at(changes.unload, changes.unload_count), _chunks_at(changes.load, changes.load_count)

    def mesh(self, chunk: Chunk) -> Mesh:
        size = _LwMeshSize()
        self._c.lw_terrain_mesh_size(self._handle, _LwChunk(*chunk), byref(size))
        vectors = bytes(12 * size.vertices)
        mesh = Mesh(array("f", vectors), array("f", vectors), array("I", bytes(4 * size.indices)))
        addresses = [part.buffer_info()[0] for part in (mesh.positions, mesh.normals, mesh.indices)]
        self._c.lw_terrain_copy_mesh(self._handle, _LwChunk(*chunk), size, *addresses)
        return mesh

    def feature(self, number: int) -> Feature:
        one = _LwFeature()
        self._c.lw_terrain_feature(self._handle, number, byref(one))
        index = c_uint64()
        self._c.lw_terrain_feature_index(self._handle, number, byref(index))
        texts = (one.pattern.decode(), one.feature_type.decode(), one.snapshot and one.snapshot.decode())
        return Feature(*texts, one.x, one.y, one.z, one.yaw, one.scale, index.value)
