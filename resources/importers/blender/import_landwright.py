"""Builds a Landwright bundle's scene in Blender 4.2 or later.

Run `blender --python import_landwright.py`, or run this file from Blender's text editor. Run again, it updates its
own objects by their ids, and leaves everything else alone. A feature whose `prefab` property names a collection in
the open file shows that collection.
"""

import json
import math
from pathlib import Path
from typing import Any

import bpy

ID = "landwright_id"
MADE = "landwright_made"
STAND = 7  # numbers for each instance: east, up, south, yaw, and the model's scale along its X, Y and Z


def pose(stand: list[float]) -> tuple[tuple[float, ...], tuple[float, ...], tuple[float, ...]]:
    """Blender's location, rotation and scale. Its Y is north, and a model from glTF faces -Y."""
    east, up, south, yaw, across, high, along = stand
    return (east, -south, up), (0.0, 0.0, math.radians(180.0 - yaw)), (across, along, high)


def stands(numbers: list[float]) -> list[list[float]]:
    return [numbers[first : first + STAND] for first in range(0, len(numbers), STAND)]


def imported(path: Path) -> list[Any]:
    """The objects of a glTF file, which are in no collection yet."""
    before = set(bpy.data.objects)
    bpy.ops.import_scene.gltf(filepath=str(path))
    objects = [one for one in bpy.data.objects if one not in before]
    for one in objects:
        for collection in list(one.users_collection):
            collection.objects.unlink(one)
        one[MADE] = True
        for material in filter(None, getattr(one.data, "materials", [])):
            material[MADE] = True
    return objects


def keep_materials(old: Any, new: Any) -> None:
    """Moves the materials that the user has assigned from one mesh to the one that replaces it."""
    for slot, material in enumerate(getattr(old, "materials", [])):
        if material is None or MADE in material or not hasattr(new, "materials"):
            continue
        if slot < len(new.materials):
            new.materials[slot] = material
        else:
            new.materials.append(material)


def discard(data: Any) -> None:
    """Frees a mesh or a curve that nothing uses any more, with its materials and their pictures."""
    if data is None or data.users > 0:
        return
    materials = [material for material in getattr(data, "materials", []) if material is not None]
    bpy.data.batch_remove([data])
    for material in {material for material in materials if material.users == 0 and MADE in material}:
        nodes = material.node_tree.nodes if material.node_tree else []
        images = {node.image for node in nodes if getattr(node, "image", None)}
        bpy.data.materials.remove(material)
        bpy.data.batch_remove([image for image in images if image.users == 0])


def remove(one: Any) -> None:
    for child in one.children:
        placed = child.matrix_world.copy()
        child.parent = None
        child.matrix_world = placed
    data = one.data
    bpy.data.objects.remove(one)
    discard(data)


def scatter_nodes() -> Any:
    """Geometry nodes that stand a collection on each point, by the point's own turn and size."""
    if "Landwright scatter" in bpy.data.node_groups:
        return bpy.data.node_groups["Landwright scatter"]
    group = bpy.data.node_groups.new("Landwright scatter", "GeometryNodeTree")
    group.interface.new_socket("Geometry", in_out="INPUT", socket_type="NodeSocketGeometry")
    group.interface.new_socket("Model", in_out="INPUT", socket_type="NodeSocketCollection")
    group.interface.new_socket("Geometry", in_out="OUTPUT", socket_type="NodeSocketGeometry")
    given, result = group.nodes.new("NodeGroupInput"), group.nodes.new("NodeGroupOutput")
    model = group.nodes.new("GeometryNodeCollectionInfo")
    instances = group.nodes.new("GeometryNodeInstanceOnPoints")
    group.links.new(given.outputs["Model"], model.inputs["Collection"])
    group.links.new(given.outputs["Geometry"], instances.inputs["Points"])
    group.links.new(model.outputs[0], instances.inputs["Instance"])
    group.links.new(instances.outputs[0], result.inputs[0])
    for name, socket in [("turn", "Rotation"), ("size", "Scale")]:
        attribute = group.nodes.new("GeometryNodeInputNamedAttribute")
        attribute.data_type = "FLOAT_VECTOR"
        attribute.inputs["Name"].default_value = name
        group.links.new(attribute.outputs[0], instances.inputs[socket])
    return group


def has_its_name(one: Any) -> bool:
    return bool(one.get("landwright_name") == one.name)


class Importer:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.scene = json.loads((folder / "scene.json").read_text(encoding="utf-8"))
        self.region: str = self.scene["region"]
        # A copy that the user has made keeps the id too, so the one that still has its name is preferred.
        own = [one for one in bpy.data.objects if str(one.get(ID, "")).startswith(self.region + ".")]
        self.earlier = {one[ID]: one for one in sorted(own, key=has_its_name)}
        self.models: dict[str, Any] = {}
        self.root = self.collection(self.region, bpy.context.scene.collection)

    def collection(self, name: str, parent: Any) -> Any:
        key = f"{self.region}/{name}"
        found = next((one for one in bpy.data.collections if one.get(ID) == key), None)
        if found is None:
            found = bpy.data.collections.new(name)
            found[ID] = key
            if parent is not None:
                parent.children.link(found)
        return found

    def object(self, key: str, data: Any, group: str) -> Any:
        """The object that had this id, with new data, or else a new one."""
        one = self.earlier.pop(key, None)
        if one is None:
            one = bpy.data.objects.new(key, data)
            one[ID] = key
            one["landwright_name"] = one.name
            self.collection(group, self.root).objects.link(one)
        elif data is not None:
            replaced = one.data
            keep_materials(replaced, data)
            one.data = data
            discard(replaced)
        return one

    def model(self, path: str) -> Any:
        if path not in self.models:
            collection = self.collection(path, None)
            replaced = [one for one in collection.objects if MADE in one]
            objects = imported(self.folder / path)
            for old, new in zip(replaced, objects, strict=False):
                keep_materials(old.data, new.data)
            for one in replaced:
                remove(one)
            for one in objects:
                collection.objects.link(one)
            self.models[path] = collection
        return self.models[path]

    def own_model(self, place: dict[str, Any]) -> Any:
        """The project's collection or the designer's glTF, if the place has either."""
        return bpy.data.collections.get(place["prefab"]) or (self.model(place["model"]) if place["model"] else None)

    def stand(self, key: str, model: Any, stand: list[float]) -> Any:
        one = self.object(key, None, "Places")
        one.instance_type = "NONE" if model is None else "COLLECTION"
        one.instance_collection = model
        one.location, one.rotation_euler, one.scale = pose(stand)
        return one

    def build_ground(self) -> None:
        for piece in self.scene["pieces"]:
            for chunk in imported(self.folder / f"terrain{piece['ending']}.glb"):
                self.object(f"{self.region}.terrain:{chunk.name.split('.')[0]}", chunk.data, "Ground")
                bpy.data.objects.remove(chunk)

    def build_place(self, place: dict[str, Any]) -> None:
        own = self.own_model(place)
        things = [(thing["model"], stand) for thing in place["things"] for stand in stands(thing["stands"])]
        if own is None and len(things) == 1:
            one = self.stand(place["id"], self.model(things[0][0]), things[0][1])
        else:
            one = self.stand(place["id"], own, place["stand"])
            for number, (model, stand) in enumerate(things if own is None else []):
                self.stand(f"{place['id']}/{number}", self.model(model), stand)
        one["landwright"] = place["data"]

    def build_scatter(self, crowd: dict[str, Any]) -> None:
        for thing in crowd["things"]:
            key = f"{crowd['id']}:{Path(thing['model']).stem}"
            places, turns, sizes = zip(*map(pose, stands(thing["stands"])), strict=True)
            points = bpy.data.meshes.new(key)
            points.from_pydata(places, [], [])
            for name, vectors in [("turn", turns), ("size", sizes)]:
                attribute = points.attributes.new(name, "FLOAT_VECTOR", "POINT")
                attribute.data.foreach_set("vector", [part for vector in vectors for part in vector])
            one = self.object(key, points, "Scatter")
            modifier = one.modifiers.get("Landwright") or one.modifiers.new("Landwright", "NODES")
            modifier.node_group = scatter_nodes()
            socket = modifier.node_group.interface.items_tree["Model"].identifier
            modifier[socket] = self.own_model(crowd) or self.model(thing["model"])
            one.update_tag()

    def build_spline(self, spline: dict[str, Any]) -> None:
        curve = bpy.data.curves.new(spline["id"], "CURVE")
        curve.dimensions = "3D"
        points = curve.splines.new("POLY").points
        points.add(len(spline["widths"]) - 1)
        for number, width in enumerate(spline["widths"]):
            east, up, south = spline["points"][3 * number : 3 * number + 3]
            points[number].co = (east, -south, up, 1.0)
            points[number].radius = width / 2.0
        self.object(spline["id"], curve, "Splines")

    def run(self) -> None:
        self.build_ground()
        prefabs = {place["prefab"] for place in self.scene["places"] + self.scene["scatter"]}
        for name in sorted(prefabs - {"", *bpy.data.collections.keys()}):
            print(f"Landwright: no collection is named {name!r}, so its features show their models.")
        for place in self.scene["places"]:
            self.build_place(place)
        for crowd in self.scene["scatter"]:
            self.build_scatter(crowd)
        for spline in self.scene["splines"]:
            self.build_spline(spline)
        for gone in filter(has_its_name, self.earlier.values()):
            remove(gone)


def own_folder() -> Path:
    """In the text editor, `__file__` is not the file's path."""
    text = bpy.data.texts.get(Path(__file__).name)
    return Path(bpy.path.abspath(text.filepath) if text and not Path(__file__).is_file() else __file__).parent


if __name__ == "__main__":
    Importer(own_folder()).run()
