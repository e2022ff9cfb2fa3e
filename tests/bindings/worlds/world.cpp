// Prints what world.rs prints.

#include <algorithm>
#include <cassert>
#include <fstream>
#include <iostream>
#include <iterator>
#include <numeric>

#include "landwright.hpp"

using namespace landwright;

static long milli(double value) { return static_cast<long>(std::floor(value * 1000)); }

template <class First, class... Rest> static void say(const First &first, const Rest &...rest) {
    std::cout << first;
    ((std::cout << ' ' << rest), ...);
    std::cout << '\n';
}

static void fails(LwStatus status, const std::function<void()> &call) {
    LwStatus found = LW_STATUS_OK;
    try {
        call();
    } catch (const Error &error) {
        found = error.status;
    }
    assert(found == status);
}

static void use_terrains() {
    auto slope = Terrain::from_function([](double x, double) { return static_cast<float>(0.75 * x); }, 101, 101, 1);
    slope.set_resolution(51);
    slope.set_chunk_size(10);
    assert(slope.normal(3, 3)->y == 0.8f && slope.info().chunk_columns == 5);
    assert(Terrain::from_heights({0, 10, 20, 70}, 2, 2, 4).height(1, 2) == 17.5f);
    const auto bundle = Terrain::from_bundle("bundle");
    assert(bundle.feature(1).index == static_cast<uint32_t>(bundle.feature_index(1)) && !version().empty());
    fails(LW_STATUS_BAD_SOURCE, [] { Terrain::from_image("gone.png", 1, 0, 1); });
}

int main() {
    std::ifstream file("more.yml", std::ios::binary);
    const std::string more(std::istreambuf_iterator<char>(file), {});
    auto region = Region::sample("skirmish");
    region.set_genome(7);
    region.add_file("more.yml", more.data(), more.size());
    region.set("include", "[more.yml]");
    region.set("features.food.use", "haunted");
    region.set("routes", "[{id: lane, connect: [start]}]");
    auto world = region.compile();
    say(world.info().fingerprint);
    const auto tested = world.expectations();
    const auto passed = std::count_if(tested.begin(), tested.end(), [](const auto &one) { return one.passed; });
    say(world.info().name, passed, world.find().size());

    const auto starts = world.find("start");
    const double x = starts[0].x, y = starts[0].y, z = starts[0].z;
    say(starts[0].address, milli(y), milli(*world.height(x, z)));
    const auto mill = world.find("food")[0];
    say(mill.parent, mill.properties);
    const auto ground = *world.ground(x, z);
    say(ground.biome, ground.material, ground.cost, milli(ground.normal.z));
    say(milli(*world.field("slope", x, z)), world.trait("mood", mill.x, mill.z)->text, milli(world.heights(x, z, 2, 3, 2)[5]));
    say(world.places_near(x, z, 500).size(), milli(world.way_by_road(x, z, starts[1].x, starts[1].z, 99).back().distance),
        milli(world.way_overland(x, z, starts[1].x, starts[1].z, 25).back().distance));
    say(world.board().rows, world.tiles().size(), world.tile_at(x, z)->column);
    const auto pixels = world.sprite("units/scout", 16);
    say(std::accumulate(pixels.begin(), pixels.end(), 0), world.grade().verdict, world.axes()[1].name);

    auto terrain = world.terrain(2);
    terrain.set_view(300, 1 << 24);
    const auto load = terrain.move_viewer(x, y, z).load;
    const auto mesh = terrain.mesh(load[0]);
    say(load.size(), mesh.indices.size(), milli(mesh.positions[4]), world.places_in_chunk(terrain, load[0]).size());

    say(milli(Region::from_heights({1, 2, 3, 4, 5, 6}, 3, 2, 10).compile().info().width));
    fails(LW_STATUS_BAD_SOURCE, [] { Region::from_text("meta: {name: bad}\nterain: {}").compile(); });
    say(last_diagnostics()[0].line, last_diagnostics()[0].message);

    assert(!world.height(-1, 0));
    fails(LW_STATUS_BAD_SOURCE, [] { Region::open("gone.yml"); });
    fails(LW_STATUS_CANCELLED, [&] { region.compile(1, [](const char *) { return false; }); });
    fails(LW_STATUS_INTERNAL, [&] { region.compile(1, [](const char *) -> bool { throw Error(LW_STATUS_INTERNAL, ""); }); });
    // What has been moved from holds a null, and a terrain outlives its world.
    { const auto taken = std::move(world); }
    fails(LW_STATUS_NULL_POINTER, [&] { world.info(); });
    assert(terrain.height(x, z) && starts[0].id == "start");
    use_terrains();
}
