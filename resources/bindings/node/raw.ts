// Written by resources/bindings/generate from landwright.h, which documents each item.

import * as koffi from "koffi";

/** How a struct is laid out, and how to tidy one that Koffi has decoded. */
export interface Layout<T> {
  type: koffi.TypeObject;
  tidy(raw: T): T;
}

export enum Status {
  Ok = 0,
  NullPointer = 1,
  OutOfRange = 2,
  Outside = 3,
  BadSource = 4,
  Internal = 5,
  NotFound = 6,
  Cancelled = 7,
}

export interface Info {
  columns: number;
  rows: number;
  cell: number;
  chunkSize: number;
  chunkColumns: number;
  chunkRows: number;
  coarsestLevel: number;
  featureCount: number;
}

export const LwInfo: Layout<Info> = {
  type: koffi.struct({
    columns: "uint32_t",
    rows: "uint32_t",
    cell: "double",
    chunkSize: "uint32_t",
    chunkColumns: "uint32_t",
    chunkRows: "uint32_t",
    coarsestLevel: "uint32_t",
    featureCount: "uint64_t",
  }),
  tidy: (raw) => raw,
};

export interface Vector {
  x: number;
  y: number;
  z: number;
}

export const LwVector: Layout<Vector> = {
  type: koffi.struct({
    x: "float",
    y: "float",
    z: "float",
  }),
  tidy: (raw) => raw,
};

export interface Board {
  tileWidth: number;
  columns: number;
  rows: number;
  isHex: boolean;
}

export const LwBoard: Layout<Board> = {
  type: koffi.struct({
    tileWidth: "double",
    columns: "uint32_t",
    rows: "uint32_t",
    isHex: "uint32_t",
  }),
  tidy: (raw) => ({ ...raw, isHex: Boolean(raw.isHex) }),
};

export interface Tile {
  biome: string;
  x: number;
  y: number;
  z: number;
  column: number;
  row: number;
  cost: number;
  riverSides: number;
  routeSides: number;
  isPassable: boolean;
}

export const LwTile: Layout<Tile> = {
  type: koffi.struct({
    biome: "const char *",
    x: "double",
    y: "double",
    z: "double",
    column: "uint32_t",
    row: "uint32_t",
    cost: "uint32_t",
    riverSides: "uint32_t",
    routeSides: "uint32_t",
    isPassable: "uint32_t",
  }),
  tidy: (raw) => ({ ...raw, isPassable: Boolean(raw.isPassable) }),
};

export interface Chunk {
  column: number;
  row: number;
  level: number;
}

export const LwChunk: Layout<Chunk> = {
  type: koffi.struct({
    column: "uint32_t",
    row: "uint32_t",
    level: "uint32_t",
  }),
  tidy: (raw) => raw,
};

export interface Changes {
  unload: bigint;
  unloadCount: number;
  load: bigint;
  loadCount: number;
}

export const LwChanges: Layout<Changes> = {
  type: koffi.struct({
    unload: "void *",
    unloadCount: "size_t",
    load: "void *",
    loadCount: "size_t",
  }),
  tidy: (raw) => raw,
};

export interface MeshSize {
  vertices: number;
  indices: number;
}

export const LwMeshSize: Layout<MeshSize> = {
  type: koffi.struct({
    vertices: "size_t",
    indices: "size_t",
  }),
  tidy: (raw) => raw,
};

export interface Diagnostic {
  severity: string;
  file: string;
  message: string;
  hint: string;
  line: number;
  column: number;
}

export const LwDiagnostic: Layout<Diagnostic> = {
  type: koffi.struct({
    severity: "const char *",
    file: "const char *",
    message: "const char *",
    hint: "const char *",
    line: "uint32_t",
    column: "uint32_t",
  }),
  tidy: (raw) => raw,
};

export interface Feature {
  pattern: string;
  featureType: string;
  snapshot: string | null;
  x: number;
  y: number;
  z: number;
  yaw: number;
  scale: number;
  index: number;
}

export const LwFeature: Layout<Feature> = {
  type: koffi.struct({
    pattern: "const char *",
    featureType: "const char *",
    snapshot: "const char *",
    x: "double",
    y: "double",
    z: "double",
    yaw: "double",
    scale: "double",
    index: "uint32_t",
  }),
  tidy: (raw) => raw,
};

export interface Ground {
  biome: string;
  material: string;
  normal: Vector;
  height: number;
  waterDepth: number;
  cost: number;
}

export const LwGround: Layout<Ground> = {
  type: koffi.struct({
    biome: "const char *",
    material: "const char *",
    normal: LwVector.type,
    height: "float",
    waterDepth: "float",
    cost: "uint32_t",
  }),
  tidy: (raw) => raw,
};

export interface TraitValue {
  text: string;
  number: number;
}

export const LwTraitValue: Layout<TraitValue> = {
  type: koffi.struct({
    text: "const char *",
    number: "float",
  }),
  tidy: (raw) => raw,
};

export interface Place {
  address: string;
  id: string;
  kind: string;
  sprite: string;
  parent: string;
  properties: string;
  index: number;
  x: number;
  y: number;
  z: number;
  yaw: number;
  scale: number;
  radius: number;
  width: number;
  depth: number;
  isAnchor: boolean;
}

export const LwPlace: Layout<Place> = {
  type: koffi.struct({
    address: "const char *",
    id: "const char *",
    kind: "const char *",
    sprite: "const char *",
    parent: "const char *",
    properties: "const char *",
    index: "uint64_t",
    x: "double",
    y: "double",
    z: "double",
    yaw: "double",
    scale: "double",
    radius: "double",
    width: "double",
    depth: "double",
    isAnchor: "uint32_t",
  }),
  tidy: (raw) => ({ ...raw, isAnchor: Boolean(raw.isAnchor) }),
};

export interface Waypoint {
  x: number;
  y: number;
  z: number;
  distance: number;
}

export const LwWaypoint: Layout<Waypoint> = {
  type: koffi.struct({
    x: "double",
    y: "double",
    z: "double",
    distance: "double",
  }),
  tidy: (raw) => raw,
};

export interface WorldInfo {
  name: string;
  fingerprint: string;
  width: number;
  depth: number;
  passes: boolean;
}

export const LwWorldInfo: Layout<WorldInfo> = {
  type: koffi.struct({
    name: "const char *",
    fingerprint: "const char *",
    width: "double",
    depth: "double",
    passes: "uint32_t",
  }),
  tidy: (raw) => ({ ...raw, passes: Boolean(raw.passes) }),
};

export interface Expectation {
  text: string;
  failure: string;
  actual: number;
  passed: boolean;
}

export const LwExpectation: Layout<Expectation> = {
  type: koffi.struct({
    text: "const char *",
    failure: "const char *",
    actual: "double",
    passed: "uint32_t",
  }),
  tidy: (raw) => ({ ...raw, passed: Boolean(raw.passed) }),
};

export interface Grade {
  verdict: string;
  score: number;
}

export const LwGrade: Layout<Grade> = {
  type: koffi.struct({
    verdict: "const char *",
    score: "double",
  }),
  tidy: (raw) => raw,
};

export interface Axis {
  name: string;
  hint: string;
  score: number;
  counts: boolean;
}

export const LwAxis: Layout<Axis> = {
  type: koffi.struct({
    name: "const char *",
    hint: "const char *",
    score: "double",
    counts: "uint32_t",
  }),
  tidy: (raw) => ({ ...raw, counts: Boolean(raw.counts) }),
};

export const LwProgressFunction = koffi.pointer(koffi.proto("uint32_t", ["void *", "const char *"]));
export const LwHeightFunction = koffi.pointer(koffi.proto("float", ["void *", "double", "double"]));

export function declare(library: koffi.LibraryHandle) {
  return {
    lw_terrain_info: library.func("lw_terrain_info", "int", ["uintptr_t", "void *"]),
    lw_terrain_height: library.func("lw_terrain_height", "int", ["uintptr_t", "double", "double", "void *"]),
    lw_terrain_normal: library.func("lw_terrain_normal", "int", ["uintptr_t", "double", "double", "void *"]),
    lw_terrain_free: library.func("lw_terrain_free", "void", ["uintptr_t"]),
    lw_world_board: library.func("lw_world_board", "int", ["uintptr_t", "void *"]),
    lw_world_tiles: library.func("lw_world_tiles", "int", ["uintptr_t", "void *", "size_t", "void *"]),
    lw_world_tile_at: library.func("lw_world_tile_at", "int", ["uintptr_t", "double", "double", "void *"]),
    lw_terrain_set_chunk_size: library.func("lw_terrain_set_chunk_size", "int", ["uintptr_t", "uint32_t"]),
    lw_terrain_set_resolution: library.func("lw_terrain_set_resolution", "int", ["uintptr_t", "uint32_t"]),
    lw_terrain_set_view: library.func("lw_terrain_set_view", "int", ["uintptr_t", "double", "uint64_t"]),
    lw_terrain_move_viewer: library.func("lw_terrain_move_viewer", "int", ["uintptr_t", "double", "double", "double", "void *"]),
    lw_terrain_mesh_size: library.func("lw_terrain_mesh_size", "int", ["uintptr_t", LwChunk.type, "void *"]),
    lw_terrain_copy_mesh: library.func("lw_terrain_copy_mesh", "int", ["uintptr_t", LwChunk.type, LwMeshSize.type, "void *", "void *", "void *"]),
    lw_world_compile: library.func("lw_world_compile", "int", ["uintptr_t", "uint32_t", LwProgressFunction, "void *", "void *"]),
    lw_last_diagnostics: library.func("lw_last_diagnostics", "int", ["void *", "size_t", "void *"]),
    lw_terrain_from_heights: library.func("lw_terrain_from_heights", "int", ["void *", "uint32_t", "uint32_t", "double", "void *"]),
    lw_terrain_from_image: library.func("lw_terrain_from_image", "int", ["const char *", "double", "float", "float", "void *"]),
    lw_terrain_from_function: library.func("lw_terrain_from_function", "int", [LwHeightFunction, "void *", "uint32_t", "uint32_t", "double", "void *"]),
    lw_terrain_from_bundle: library.func("lw_terrain_from_bundle", "int", ["const char *", "void *"]),
    lw_terrain_from_world: library.func("lw_terrain_from_world", "int", ["uintptr_t", "double", "void *"]),
    lw_terrain_feature: library.func("lw_terrain_feature", "int", ["uintptr_t", "uint64_t", "void *"]),
    lw_terrain_feature_index: library.func("lw_terrain_feature_index", "int", ["uintptr_t", "uint64_t", "void *"]),
    lw_world_height: library.func("lw_world_height", "int", ["uintptr_t", "double", "double", "void *"]),
    lw_world_heights: library.func("lw_world_heights", "int", ["uintptr_t", "double", "double", "double", "uint32_t", "uint32_t", "void *", "size_t"]),
    lw_world_ground: library.func("lw_world_ground", "int", ["uintptr_t", "double", "double", "void *"]),
    lw_world_field: library.func("lw_world_field", "int", ["uintptr_t", "const char *", "double", "double", "void *"]),
    lw_world_trait: library.func("lw_world_trait", "int", ["uintptr_t", "const char *", "double", "double", "void *"]),
    lw_world_find: library.func("lw_world_find", "int", ["uintptr_t", "const char *", "void *", "size_t", "void *"]),
    lw_world_near: library.func("lw_world_near", "int", ["uintptr_t", "double", "double", "double", "void *", "size_t", "void *"]),
    lw_world_places_in_chunk: library.func("lw_world_places_in_chunk", "int", ["uintptr_t", "uintptr_t", LwChunk.type, "void *", "size_t", "void *"]),
    lw_region_open: library.func("lw_region_open", "int", ["const char *", "void *"]),
    lw_region_sample: library.func("lw_region_sample", "int", ["const char *", "void *"]),
    lw_region_from_text: library.func("lw_region_from_text", "int", ["const char *", "void *"]),
    lw_region_from_heights: library.func("lw_region_from_heights", "int", ["void *", "uint32_t", "uint32_t", "double", "void *"]),
    lw_region_add_file: library.func("lw_region_add_file", "int", ["uintptr_t", "const char *", "void *", "size_t"]),
    lw_region_set: library.func("lw_region_set", "int", ["uintptr_t", "const char *", "const char *"]),
    lw_region_set_genome: library.func("lw_region_set_genome", "int", ["uintptr_t", "uint64_t"]),
    lw_region_free: library.func("lw_region_free", "void", ["uintptr_t"]),
    lw_last_error: library.func("lw_last_error", "const char *", []),
    lw_version: library.func("lw_version", "const char *", []),
    lw_world_way_by_road: library.func("lw_world_way_by_road", "int", ["uintptr_t", "double", "double", "double", "double", "double", "void *", "size_t", "void *"]),
    lw_world_way_overland: library.func("lw_world_way_overland", "int", ["uintptr_t", "double", "double", "double", "double", "double", "void *", "size_t", "void *"]),
    lw_world_info: library.func("lw_world_info", "int", ["uintptr_t", "void *"]),
    lw_world_expectations: library.func("lw_world_expectations", "int", ["uintptr_t", "void *", "size_t", "void *"]),
    lw_world_grade: library.func("lw_world_grade", "int", ["uintptr_t", "void *"]),
    lw_world_axes: library.func("lw_world_axes", "int", ["uintptr_t", "void *", "size_t", "void *"]),
    lw_world_sprite: library.func("lw_world_sprite", "int", ["uintptr_t", "const char *", "uint32_t", "void *", "size_t"]),
    lw_world_free: library.func("lw_world_free", "void", ["uintptr_t"]),
  };
}
