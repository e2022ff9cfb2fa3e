"""Landwright's terrain chunks and features for Python. `landwright.h` documents each call."""

from __future__ import annotations

import ctypes
import os
from array import array
from collections.abc import Callable, Iterable
from ctypes import POINTER, byref, c_char_p, c_double, c_float, c_size_t, c_uint32, c_uint64, c_void_p
from typing import Any, NamedTuple

NULL_POINTER, OUT_OF_RANGE, OUTSIDE, BAD_SOURCE, INTERNAL = range(1, 6)


class LandwrightError(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Chunk(NamedTuple):
    column: int
    row: int
    level: int


class Mesh(NamedTuple):
    positions: array[float]
    normals: array[float]
    indices: array[int]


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


def _fields(names: str, kind: Any) -> list[tuple[str, Any]]:
    return [(name, kind) for name in names.split()]


class Info(ctypes.Structure):
    _fields_ = (
        _fields("columns rows", c_uint32)
        + _fields("cell", c_double)
        + _fields("chunk_size chunk_columns chunk_rows coarsest_level", c_uint32)
        + _fields("feature_count", c_uint64)
    )


class _Chunk(ctypes.Structure):
    _fields_ = _fields("column row level", c_uint32)


class _Changes(ctypes.Structure):
    _fields_ = [
        ("unload", POINTER(_Chunk)),
        ("unload_count", c_size_t),
        ("load", POINTER(_Chunk)),
        ("load_count", c_size_t),
    ]


class _MeshSize(ctypes.Structure):
    _fields_ = _fields("vertices indices", c_size_t)


class _Feature(ctypes.Structure):
    _fields_ = (
        _fields("pattern feature_type snapshot", c_char_p)
        + _fields("x y z yaw scale", c_double)
        + _fields("index", c_uint32)
    )


_HeightFunction = ctypes.CFUNCTYPE(c_float, c_void_p, c_double, c_double)
_GRID = [c_uint32, c_uint32, c_double]
_FALLIBLE: dict[str, list[Any]] = {
    "lw_terrain_from_heights": [c_void_p, *_GRID, c_void_p],
    "lw_terrain_from_image": [c_char_p, c_double, c_float, c_float, c_void_p],
    "lw_terrain_from_function": [_HeightFunction, c_void_p, *_GRID, c_void_p],
    "lw_terrain_from_bundle": [c_char_p, c_void_p],
    "lw_terrain_info": [c_void_p, c_void_p],
    "lw_terrain_height": [c_void_p, c_double, c_double, c_void_p],
    "lw_terrain_normal": [c_void_p, c_double, c_double, c_void_p],
    "lw_terrain_set_chunk_size": [c_void_p, c_uint32],
    "lw_terrain_set_resolution": [c_void_p, c_uint32],
    "lw_terrain_set_view": [c_void_p, c_double, c_uint64],
    "lw_terrain_move_viewer": [c_void_p, c_double, c_double, c_double, c_void_p],
    "lw_terrain_mesh_size": [c_void_p, _Chunk, c_void_p],
    "lw_terrain_copy_mesh": [c_void_p, _Chunk, _MeshSize, c_void_p, c_void_p, c_void_p],
    "lw_terrain_feature": [c_void_p, c_uint64, c_void_p],
    "lw_terrain_feature_index": [c_void_p, c_uint64, c_void_p],
}


class Library:
    """The shared library at a path. A call that fails raises `LandwrightError`."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.c = ctypes.CDLL(os.fspath(path))
        self.c.lw_version.restype = c_char_p
        self.c.lw_last_error.restype = c_char_p
        self.c.lw_terrain_free.argtypes = [c_void_p]
        self.c.lw_terrain_free.restype = None
        for name, arguments in _FALLIBLE.items():
            function = getattr(self.c, name)
            function.argtypes, function.errcheck = arguments, self._check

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

        return Terrain(self, self.c.lw_terrain_from_function, _HeightFunction(call), None, columns, rows, cell)

    def from_bundle(self, path: str | os.PathLike[str]) -> Terrain:
        return Terrain(self, self.c.lw_terrain_from_bundle, os.fspath(path).encode())


class Terrain:
    """Made by a `Library`. It is freed by `close`, or when it is collected."""

    def __init__(self, library: Library, create: Callable[..., int], *arguments: object) -> None:
        # The arguments are kept, since a height function must outlive the terrain.
        self._c, self._handle, self._arguments = library.c, c_void_p(), arguments
        create(*arguments, byref(self._handle))

    def close(self) -> None:
        self._c.lw_terrain_free(self._handle)
        self._handle = c_void_p()

    def __del__(self) -> None:
        self.close()

    def info(self) -> Info:
        info = Info()
        self._c.lw_terrain_info(self._handle, byref(info))
        return info

    def _read(self, function: Callable[..., int], x: float, z: float) -> list[float] | None:
        found = (c_float * 3)()
        try:
            function(self._handle, x, z, found)
        except LandwrightError as error:
            if error.status == OUTSIDE:
                return None
            raise
        return list(found)

    def height(self, x: float, z: float) -> float | None:
        found = self._read(self._c.lw_terrain_height, x, z)
        return None if found is None else found[0]

    def normal(self, x: float, z: float) -> list[float] | None:
        return self._read(self._c.lw_terrain_normal, x, z)

    def set_chunk_size(self, cells: int) -> None:
        self._c.lw_terrain_set_chunk_size(self._handle, cells)

    def set_resolution(self, columns: int) -> None:
        self._c.lw_terrain_set_resolution(self._handle, columns)

    def set_view(self, distance: float, most_bytes: int = 128 << 20) -> None:
        self._c.lw_terrain_set_view(self._handle, distance, most_bytes)

    def move_viewer(self, x: float, y: float, z: float) -> tuple[list[Chunk], list[Chunk]]:
        """The chunks to drop, and then those to build."""
        changes = _Changes()
        self._c.lw_terrain_move_viewer(self._handle, x, y, z, byref(changes))
        unload, load = changes.unload[: changes.unload_count], changes.load[: changes.load_count]
        return [Chunk(c.column, c.row, c.level) for c in unload], [Chunk(c.column, c.row, c.level) for c in load]

    def mesh(self, chunk: Chunk) -> Mesh:
        size = _MeshSize()
        self._c.lw_terrain_mesh_size(self._handle, _Chunk(*chunk), byref(size))
        vectors = bytes(12 * size.vertices)
        mesh = Mesh(array("f", vectors), array("f", vectors), array("I", bytes(4 * size.indices)))
        addresses = [part.buffer_info()[0] for part in (mesh.positions, mesh.normals, mesh.indices)]
        self._c.lw_terrain_copy_mesh(self._handle, _Chunk(*chunk), size, *addresses)
        return mesh

    def feature(self, number: int) -> Feature:
        one = _Feature()
        self._c.lw_terrain_feature(self._handle, number, byref(one))
        index = c_uint64()
        self._c.lw_terrain_feature_index(self._handle, number, byref(index))
        texts = (one.pattern.decode(), one.feature_type.decode(), one.snapshot and one.snapshot.decode())
        return Feature(*texts, one.x, one.y, one.z, one.yaw, one.scale, index.value)
