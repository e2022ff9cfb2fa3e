"""Runs the Blender importer twice, over an edit, and checks the scene against the bundle.

Usage: in_blender.py LANDWRIGHT FOLDER, with a Python that has `bpy`.
"""

import array
import json
import runpy
import subprocess
import sys
from pathlib import Path

import bpy

REGION = """
edition: 2
meta: {name: cove, genome: "15"}
terrain:
  size: 1000
  resolution: 129
  layers:
    - {id: land, kind: coast, facing: 180, land: 0.75, height: 12, ruggedness: 0.1}
    - {id: hill, kind: peak, at: [760, 240], radius: 220, height: 90}
  erosion: {landscape: rolling, strength: 0.2}
anchors: [{id: west, at: [100, 480]}, {id: east, at: [900, 560]}]
features:
  - {id: inn, use: house, instances: 1, pins: [{index: 0, at: [300, 300]}], properties: {name: "The \\"Oar\\""}}
  - {id: boat, type: feature.vehicle.boat, where: {surface: sea, height: {max: -3}}}
  - {id: tent, type: feature.settlement.tent}
  - {id: pine, type: feature.terrain.pine, density: 900}
routes: [{id: lane, connect: [west, east]}]
"""

program, folder = sys.argv[1], Path(sys.argv[2])
target = folder / "bundle/engines/blender"


def export_and_import(region):
    (folder / "region.yml").write_text(region)
    flags = ["--out", folder / "bundle", "--target", "blender,raw", "--spacing", "2", "--tile", "257"]
    subprocess.run([program, "export", folder / "region.yml", *flags], check=True)
    runpy.run_path(str(target / "import_landwright.py"), run_name="__main__")
    bpy.context.view_layer.update()


def bundle(path):
    return json.loads((folder / "bundle" / path).read_text())


def surfaces_at(x, z):
    """The heights of all that is met on the way down through a place, by the name of each object's mesh."""
    found, top = {}, 1000.0
    while True:
        is_hit, at, _, _, one, _ = bpy.context.scene.ray_cast(
            bpy.context.evaluated_depsgraph_get(), (x, -z, top), (0, 0, -1)
        )
        if not is_hit:
            return found
        found.setdefault("ground" if "terrain:" in one.name else one.name.rsplit("_", 1)[0], at.z)
        top = at.z - 0.002


def assert_near(found, expected, within):
    assert abs(found - expected) <= within, (found, expected)


def check_scene():
    heights = array.array("f", (folder / "bundle/engines/raw/height_x1_y0.r32").read_bytes())
    row, column = divmod(heights.index(max(heights)), 257)
    assert max(heights) > 60
    assert_near(surfaces_at(2 * (256 + column) + 0.001, 2 * row + 0.001)["ground"], max(heights), 0.02)

    points = bundle("routes.json")["edges"][0]["points"]
    x, y, z = points[len(points) // 3]
    met = surfaces_at(x + 0.01, z + 0.01)
    assert_near(met["cove_ground_roads"], y, 0.1)
    assert_near(met["ground"], y, 0.3)

    at = bundle("features/boat/0.json")["location"]["position"]
    met = surfaces_at(at["x"] + 0.01, at["z"] + 0.01)
    assert_near(bpy.data.objects["cove.boat.0"].location.z, met["cove_ground_sea"], 0.001)
    assert met["boat"] > met["cove_ground_sea"] > met["ground"] + 2, met

    pad = bundle("pads.json")[0]["position"]
    inn = bpy.data.objects["cove.inn.0"]
    met = surfaces_at(pad["x"] + 0.01, pad["z"] + 0.01)
    assert_near(inn.location.z, pad["y"], 0.01)
    assert_near(met["ground"], pad["y"], 0.01)
    assert 4 < met["house"] - pad["y"] < 14, met
    assert json.loads(inn["landwright"])["properties"]["name"] == 'The "Oar"'

    shown = bpy.context.evaluated_depsgraph_get().object_instances
    pines = sum(one.is_instance and one.object.name.startswith("conifer") for one in shown)
    assert pines == len(bundle("engines/blender/scatter.json")) > 300, pines


bpy.ops.wm.read_factory_settings(use_empty=True)
export_and_import(REGION)
check_scene()
inn = bpy.data.objects["cove.inn.0"]
for name, parent in [("my sign", inn), ("my lamp", bpy.data.objects["cove.tent.0"])]:
    mine = bpy.data.objects.new(name, None)
    bpy.data.collections["Places"].objects.link(mine)
    mine.parent = parent
bpy.data.objects["cove.west"].name = "my name for it"
ground, sea = bpy.data.collections["Ground"].objects[0], bpy.data.objects["cove.ground:sea"].instance_collection
for one in [ground, sea.objects[0]]:
    one.data.materials[0] = bpy.data.materials.new("my paint")
sea.objects.link(bpy.data.objects.new("my buoy", None))
chunks = len(bpy.data.collections["Ground"].objects)

export_and_import(REGION.replace("[300, 300]", "[380, 330]").replace("  - {id: tent,", "  # {id: tent,"))
check_scene()
assert bpy.data.objects["cove.inn.0"] == inn and round(inn.location.x) == 380
assert bpy.data.objects["my sign"].parent == inn
assert "my lamp" in bpy.data.objects and "cove.tent.0" not in bpy.data.objects
assert "cove.west" not in bpy.data.objects and "my buoy" in sea.objects
for one in [ground, *[one for one in sea.objects if one.data]]:
    assert one.data.materials[0].name.startswith("my paint")
assert len(bpy.data.collections["Ground"].objects) == chunks
assert not [mesh.name for mesh in bpy.data.meshes if mesh.users == 0]
bpy.ops.wm.save_as_mainfile(filepath=str(folder / "scene.blend"))
print("Blender built the scene twice.")
