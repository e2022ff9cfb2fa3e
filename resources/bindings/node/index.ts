// Landwright's worlds and terrain chunks for Node. landwright.h documents each call.
// A call that fails throws a LandwrightError. Close each region, world and terrain when done with it.

import * as koffi from "koffi";

import * as raw from "./raw.js";
import { Status } from "./raw.js";

export { Status };
export type { Axis, Board, Chunk, Diagnostic, Expectation, Feature, Grade, Ground, Info } from "./raw.js";
export type { Place, Tile, TraitValue, Vector, Waypoint, WorldInfo } from "./raw.js";

type Functions = ReturnType<typeof raw.declare>;
type Call = Functions[keyof Functions];
export type Position = readonly [x: number, z: number];

/** A list is asked for again if it is longer than this. */
const FIRST_ROOM = 256;

function scalar<T>(type: string): raw.Layout<T> {
  return { type: koffi.type(type), tidy: (value) => value };
}

const FLOAT = scalar<number>("float");
const COUNT = scalar<number>("size_t");
const INDEX = scalar<number>("uint64_t");
const HANDLE = scalar<number | bigint>("uintptr_t");

export class LandwrightError extends Error {
  /** Those of a compile that failed. */
  diagnostics: raw.Diagnostic[] = [];

  constructor(readonly status: Status, message: string) {
    super(message);
  }
}

/** Makes calls, and turns what they write into values. */
class Caller {
  constructor(readonly c: Functions) {}

  check(status: Status): void {
    if (status !== Status.Ok) throw new LandwrightError(status, this.c.lw_last_error());
  }

  one<T>(layout: raw.Layout<T>, call: Call, ...given: unknown[]): T {
    const room = Buffer.alloc(layout.type.size);
    this.check(call(...given, room));
    return layout.tidy(koffi.decode(room, layout.type));
  }

  unlessOutside<T>(layout: raw.Layout<T>, call: Call, ...given: unknown[]): T | undefined {
    try {
      return this.one(layout, call, ...given);
    } catch (error) {
      if (error instanceof LandwrightError && error.status === Status.Outside) return undefined;
      throw error;
    }
  }

  list<T>(layout: raw.Layout<T>, call: Call, ...given: unknown[]): T[] {
    for (let room = FIRST_ROOM; ; ) {
      const items = Buffer.alloc(room * layout.type.size);
      const count = this.one(COUNT, call, ...given, items, room);
      if (count <= room) return copied(layout, items, count);
      room = count;
    }
  }
}

function copied<T>(layout: raw.Layout<T>, first: Buffer | bigint, count: number): T[] {
  return Array.from({ length: count }, (_, n) => layout.tidy(koffi.decode(first, n * layout.type.size, layout.type)));
}

function filling(heights: Float32Array, columns: number, rows: number): Float32Array {
  if (heights instanceof Float32Array && heights.length === columns * rows) return heights;
  throw new LandwrightError(Status.OutOfRange, "the heights are not a Float32Array that fills the grid");
}

/** The shared library at a path. */
export class Library {
  readonly #caller: Caller;
  readonly #c: Functions;

  constructor(path: string) {
    this.#c = raw.declare(koffi.load(path));
    this.#caller = new Caller(this.#c);
  }

  version(): string {
    return this.#c.lw_version();
  }

  openRegion(path: string): Region {
    return this.#region(this.#c.lw_region_open, path);
  }

  sample(name: string): Region {
    return this.#region(this.#c.lw_region_sample, name);
  }

  regionFromText(text: string): Region {
    return this.#region(this.#c.lw_region_from_text, text);
  }

  regionFromHeights(heights: Float32Array, columns: number, rows: number, cell: number): Region {
    return this.#region(this.#c.lw_region_from_heights, filling(heights, columns, rows), columns, rows, cell);
  }

  terrainFromHeights(heights: Float32Array, columns: number, rows: number, cell: number): Terrain {
    return this.#terrain(this.#c.lw_terrain_from_heights, filling(heights, columns, rows), columns, rows, cell);
  }

  terrainFromImage(path: string, cell: number, black: number, white: number): Terrain {
    return this.#terrain(this.#c.lw_terrain_from_image, path, cell, black, white);
  }

  terrainFromBundle(path: string): Terrain {
    return this.#terrain(this.#c.lw_terrain_from_bundle, path);
  }

  terrainFromFunction(height: (x: number, z: number) => number, columns: number, rows: number, cell: number): Terrain {
    // An exception cannot cross into the library, which reports the NaN instead.
    const callback = koffi.register((_user: unknown, x: number, z: number): number => {
      try {
        return Number(height(x, z));
      } catch {
        return NaN;
      }
    }, raw.LwHeightFunction);
    try {
      const handle = this.#caller.one(HANDLE, this.#c.lw_terrain_from_function, callback, null, columns, rows, cell);
      return new Terrain(this.#caller, handle, callback);
    } catch (error) {
      koffi.unregister(callback);
      throw error;
    }
  }

  #region(create: Call, ...given: unknown[]): Region {
    return new Region(this.#caller, this.#caller.one(HANDLE, create, ...given));
  }

  #terrain(create: Call, ...given: unknown[]): Terrain {
    return new Terrain(this.#caller, this.#caller.one(HANDLE, create, ...given));
  }
}

class Owner {
  protected readonly c: Functions;

  constructor(protected readonly caller: Caller, public handle: number | bigint) {
    this.c = caller.c;
  }

  protected free(call: Call): void {
    call(this.handle);
    this.handle = 0;
  }
}

/** The description of a kind of world. */
export class Region extends Owner {
  close(): void {
    this.free(this.c.lw_region_free);
  }

  addFile(path: string, contents: Uint8Array): void {
    this.caller.check(this.c.lw_region_add_file(this.handle, path, contents, contents.byteLength));
  }

  set(key: string, value: string | number | boolean): void {
    this.caller.check(this.c.lw_region_set(this.handle, key, String(value)));
  }

  setGenome(genome: number | bigint): void {
    if (BigInt.asUintN(64, BigInt(genome)) !== BigInt(genome)) {
      throw new LandwrightError(Status.OutOfRange, `\`genome\` is ${genome}, and must fit 64 bits with no sign`);
    }
    this.caller.check(this.c.lw_region_set_genome(this.handle, genome));
  }

  /** `progress` hears each stage's name, and cancels by returning false or by throwing. */
  compile(threads = 0, progress?: (stage: string) => boolean | void): World {
    const thrown: unknown[] = [];
    const listen = (_user: unknown, stage: string): number => {
      try {
        return Number(progress?.(stage) !== false);
      } catch (error) {
        thrown.push(error);
        return 0;
      }
    };
    const diagnostics = () => this.caller.list(raw.LwDiagnostic, this.c.lw_last_diagnostics);
    try {
      const handle = this.caller.one(HANDLE, this.c.lw_world_compile, this.handle, threads, listen, null);
      return new World(this.caller, handle, diagnostics());
    } catch (error) {
      if (error instanceof LandwrightError) error.diagnostics = diagnostics();
      throw thrown.length > 0 ? thrown[0] : error;
    }
  }
}

/** A compiled region. A question about a position off the map gives undefined. */
export class World extends Owner {
  constructor(caller: Caller, handle: number | bigint, readonly diagnostics: raw.Diagnostic[]) {
    super(caller, handle);
  }

  close(): void {
    this.free(this.c.lw_world_free);
  }

  info(): raw.WorldInfo {
    return this.caller.one(raw.LwWorldInfo, this.c.lw_world_info, this.handle);
  }

  expectations(): raw.Expectation[] {
    return this.caller.list(raw.LwExpectation, this.c.lw_world_expectations, this.handle);
  }

  height(x: number, z: number): number | undefined {
    return this.caller.unlessOutside(FLOAT, this.c.lw_world_height, this.handle, x, z);
  }

  heights(west: number, north: number, spacing: number, columns: number, rows: number): Float32Array {
    const found = new Float32Array(columns * rows);
    this.caller.check(this.c.lw_world_heights(this.handle, west, north, spacing, columns, rows, found, found.length));
    return found;
  }

  ground(x: number, z: number): raw.Ground | undefined {
    return this.caller.unlessOutside(raw.LwGround, this.c.lw_world_ground, this.handle, x, z);
  }

  field(name: string, x: number, z: number): number | undefined {
    return this.caller.unlessOutside(FLOAT, this.c.lw_world_field, this.handle, name, x, z);
  }

  trait(name: string, x: number, z: number): raw.TraitValue | undefined {
    return this.caller.unlessOutside(raw.LwTraitValue, this.c.lw_world_trait, this.handle, name, x, z);
  }

  find(name = ""): raw.Place[] {
    return this.caller.list(raw.LwPlace, this.c.lw_world_find, this.handle, name);
  }

  near(x: number, z: number, radius: number): raw.Place[] {
    return this.caller.list(raw.LwPlace, this.c.lw_world_near, this.handle, x, z, radius);
  }

  wayByRoad(from: Position, to: Position, reach: number): raw.Waypoint[] {
    return this.caller.list(raw.LwWaypoint, this.c.lw_world_way_by_road, this.handle, ...from, ...to, reach);
  }

  wayOverland(from: Position, to: Position, maxSlope: number): raw.Waypoint[] {
    return this.caller.list(raw.LwWaypoint, this.c.lw_world_way_overland, this.handle, ...from, ...to, maxSlope);
  }

  board(): raw.Board {
    return this.caller.one(raw.LwBoard, this.c.lw_world_board, this.handle);
  }

  tiles(): raw.Tile[] {
    return this.caller.list(raw.LwTile, this.c.lw_world_tiles, this.handle);
  }

  tileAt(x: number, z: number): raw.Tile | undefined {
    return this.caller.unlessOutside(raw.LwTile, this.c.lw_world_tile_at, this.handle, x, z);
  }

  terrain(spacing: number): Terrain {
    return new Terrain(this.caller, this.caller.one(HANDLE, this.c.lw_terrain_from_world, this.handle, spacing));
  }

  placesInChunk(terrain: Terrain, chunk: raw.Chunk): raw.Place[] {
    return this.caller.list(raw.LwPlace, this.c.lw_world_places_in_chunk, this.handle, terrain.handle, chunk);
  }

  /** Rows of RGBA bytes, from the top. */
  sprite(id: string, size = 64): Uint8Array {
    const pixels = new Uint8Array(4 * size * size);
    this.caller.check(this.c.lw_world_sprite(this.handle, id, size, pixels, pixels.length));
    return pixels;
  }

  grade(): raw.Grade {
    return this.caller.one(raw.LwGrade, this.c.lw_world_grade, this.handle);
  }

  axes(): raw.Axis[] {
    return this.caller.list(raw.LwAxis, this.c.lw_world_axes, this.handle);
  }
}

export interface Mesh {
  positions: Float32Array;
  normals: Float32Array;
  indices: Uint32Array;
}

/** A heightfield cut into chunks, with one viewer. */
export class Terrain extends Owner {
  constructor(caller: Caller, handle: number | bigint, private callback?: bigint) {
    super(caller, handle);
  }

  close(): void {
    this.free(this.c.lw_terrain_free);
    if (this.callback !== undefined) koffi.unregister(this.callback);
    this.callback = undefined;
  }

  info(): raw.Info {
    return this.caller.one(raw.LwInfo, this.c.lw_terrain_info, this.handle);
  }

  height(x: number, z: number): number | undefined {
    return this.caller.unlessOutside(FLOAT, this.c.lw_terrain_height, this.handle, x, z);
  }

  normal(x: number, z: number): raw.Vector | undefined {
    return this.caller.unlessOutside(raw.LwVector, this.c.lw_terrain_normal, this.handle, x, z);
  }

  setChunkSize(cells: number): void {
    this.caller.check(this.c.lw_terrain_set_chunk_size(this.handle, cells));
  }

  setResolution(columns: number): void {
    this.caller.check(this.c.lw_terrain_set_resolution(this.handle, columns));
  }

  setView(distance: number, bytes = 128 << 20): void {
    this.caller.check(this.c.lw_terrain_set_view(this.handle, distance, Math.min(bytes, Number.MAX_SAFE_INTEGER)));
  }

  moveViewer(x: number, y: number, z: number): { unload: raw.Chunk[]; load: raw.Chunk[] } {
    const lent = this.caller.one(raw.LwChanges, this.c.lw_terrain_move_viewer, this.handle, x, y, z);
    return {
      unload: copied(raw.LwChunk, lent.unload, lent.unloadCount),
      load: copied(raw.LwChunk, lent.load, lent.loadCount),
    };
  }

  mesh(chunk: raw.Chunk): Mesh {
    const size = this.caller.one(raw.LwMeshSize, this.c.lw_terrain_mesh_size, this.handle, chunk);
    const positions = new Float32Array(3 * size.vertices);
    const normals = new Float32Array(3 * size.vertices);
    const indices = new Uint32Array(size.indices);
    this.caller.check(this.c.lw_terrain_copy_mesh(this.handle, chunk, size, positions, normals, indices));
    return { positions, normals, indices };
  }

  /** Its `index` is in full. */
  feature(number: number): raw.Feature {
    const feature = this.caller.one(raw.LwFeature, this.c.lw_terrain_feature, this.handle, number);
    return { ...feature, index: this.caller.one(INDEX, this.c.lw_terrain_feature_index, this.handle, number) };
  }
}
