// Prints what world.rs prints. It is given the library's path.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { LandwrightError, Library, Status } from "landwright";

const milli = (value: number | undefined) => Math.floor(value! * 1000);

function fails(status: Status, call: () => unknown): LandwrightError {
  try {
    call();
  } catch (error) {
    assert(error instanceof LandwrightError && error.status === status);
    return error;
  }
  assert.fail(`expected ${Status[status]}`);
}

const library = new Library(process.argv[2]);
const region = library.sample("skirmish");
region.setGenome(7n);
region.addFile("more.yml", readFileSync("more.yml"));
region.set("include", "[more.yml]");
region.set("features.food.use", "haunted");
region.set("routes", "[{id: lane, connect: [start]}]");
const world = region.compile();
console.log(world.info().fingerprint);
console.log(world.info().name, world.expectations().filter((one) => one.passed === true).length, world.find().length);

const [{ address, x, y, z }, other] = world.find("start");
console.log(address, milli(y), milli(world.height(x, z)));
const [mill] = world.find("food");
console.log(mill.parent, mill.properties);
const ground = world.ground(x, z)!;
console.log(ground.biome, ground.material, ground.cost, milli(ground.normal.z));
const mood = world.trait("mood", mill.x, mill.z)!;
console.log(milli(world.field("slope", x, z)), mood.text, milli(world.heights(x, z, 2, 3, 2)[5]));
const road = world.wayByRoad([x, z], [other.x, other.z], 99);
const walk = world.wayOverland([x, z], [other.x, other.z], 25);
console.log(world.near(x, z, 500).length, milli(road.at(-1)?.distance), milli(walk.at(-1)?.distance));
console.log(world.board().rows, world.tiles().length, world.tileAt(x, z)?.column);
console.log(world.sprite("units/scout", 16).reduce((sum, one) => sum + one, 0), world.grade().verdict, world.axes()[1].name);

const terrain = world.terrain(2);
terrain.setView(300, 1 << 24);
const { load } = terrain.moveViewer(x, y, z);
const mesh = terrain.mesh(load[0]);
console.log(load.length, mesh.indices.length, milli(mesh.positions[4]), world.placesInChunk(terrain, load[0]).length);

console.log(milli(library.regionFromHeights(Float32Array.of(1, 2, 3, 4, 5, 6), 3, 2, 10).compile().info().width));
const bad = fails(Status.BadSource, () => library.regionFromText("meta: {name: bad}\nterain: {}").compile());
console.log(bad.diagnostics[0].line, bad.diagnostics[0].message);

assert.equal(world.height(-1, 0), undefined);
fails(Status.BadSource, () => library.openRegion("gone.yml"));
fails(Status.Cancelled, () => region.compile(1, () => false));
assert.throws(() => region.compile(1, () => assert.fail("on purpose")), /on purpose/);
world.close();
fails(Status.NullPointer, () => world.info());

const slope = library.terrainFromFunction((east) => 0.75 * east, 101, 101, 1);
slope.setResolution(51);
slope.setChunkSize(10);
assert.deepEqual([slope.normal(3, 3)?.y, slope.info().chunkColumns], [Math.fround(0.8), 5]);
slope.close();
assert.equal(library.terrainFromHeights(Float32Array.of(0, 10, 20, 70), 2, 2, 4).height(1, 2), 17.5);
const feature = library.terrainFromBundle("bundle").feature(1);
assert.equal(JSON.parse(feature.snapshot!).instance_index, feature.index);
fails(Status.BadSource, () => library.terrainFromImage("gone.png", 1, 0, 1));
assert.match(library.version(), /^\d+\./);
