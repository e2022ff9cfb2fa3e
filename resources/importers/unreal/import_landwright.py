"""Builds a Landwright bundle's scene in Unreal 5.3 or later, with Tools > Execute Python Script.

Python cannot create a landscape, so make one first, as IMPORT.md says. This script then keeps its heights and layers
up to date, and builds the water, roads, scatter and features. Run again, it updates its own actors by their ids, and
leaves all others alone. A feature whose `prefab` property is an asset's path, such as /Game/Keep, shows that asset.
"""

import hashlib
import json
import re
from pathlib import Path
from typing import Any

import unreal

TAG = "landwright:"
STAND = 7  # numbers for each instance: east, up, south, yaw, and the model's scale along its X, Y and Z


def transform(stand: list[float]) -> Any:
    """A model from glTF faces +Y, which is south."""
    east, up, south, yaw, across, high, along = stand
    location = unreal.Vector(100.0 * east, 100.0 * south, 100.0 * up)
    return unreal.Transform(location, unreal.Rotator(0.0, 0.0, yaw - 180.0), unreal.Vector(across, along, high))


def stands(numbers: list[float]) -> list[list[float]]:
    return [numbers[first : first + STAND] for first in range(0, len(numbers), STAND)]


def asset_name(text: str) -> str:
    return re.sub(r"\W", "_", text, flags=re.ASCII)


def existing(path: str) -> Any:
    is_there = path.startswith("/") and unreal.EditorAssetLibrary.does_asset_exist(path)
    return unreal.EditorAssetLibrary.load_asset(path) if is_there else None


class Importer:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.scene = json.loads((folder / "scene.json").read_text(encoding="utf-8"))
        self.numbers = json.loads((folder / "import.json").read_text(encoding="utf-8"))
        self.content = f"/Game/Landwright/{asset_name(self.scene['region'])}"
        self.world = unreal.get_editor_subsystem(unreal.UnrealEditorSubsystem).get_editor_world()
        self.actors = unreal.get_editor_subsystem(unreal.EditorActorSubsystem)
        self.tools = unreal.AssetToolsHelpers.get_asset_tools()
        self.meshes: dict[str, Any] = {}
        self.earlier: dict[str, Any] = {}
        for actor in self.actors.get_all_level_actors():
            for tag in map(str, actor.tags):
                # A copy that the user has made keeps the tag, and has another label.
                if tag.startswith(f"{TAG}{self.scene['region']}.") and tag == TAG + actor.get_actor_label():
                    self.earlier[tag] = actor

    def meshes_in(self, folder: str) -> list[Any]:
        assets = map(unreal.EditorAssetLibrary.load_asset, unreal.EditorAssetLibrary.list_assets(folder))
        return [asset for asset in assets if isinstance(asset, unreal.StaticMesh)]

    def mesh(self, path: str) -> Any:
        """Imports a glTF file, unless it is as it was the last time."""
        if path not in self.meshes:
            file = (self.folder / path).resolve()
            # An authored file may have the name of a procedural one.
            suffix = hashlib.sha256(path.encode()).hexdigest()[:6]
            folder = f"{self.content}/Models/{asset_name(file.stem)}_{suffix}"
            digest = hashlib.sha256(file.read_bytes()).hexdigest()
            found = self.meshes_in(folder)
            if not found or unreal.EditorAssetLibrary.get_metadata_tag(found[0], "landwright") != digest:
                task = unreal.AssetImportTask()
                task.filename, task.destination_path = str(file), folder
                task.automated = task.replace_existing = task.save = True
                self.tools.import_asset_tasks([task])
                found = self.meshes_in(folder)
                for mesh in found:
                    unreal.EditorAssetLibrary.set_metadata_tag(mesh, "landwright", digest)
            self.meshes[path] = found[0] if found else None
        return self.meshes[path]

    def own_asset(self, place: dict[str, Any]) -> Any:
        return existing(place["prefab"]) or (self.mesh(place["model"]) if place["model"] else None)

    def picture(self, stem: str) -> Any:
        """All the tiles of one map, drawn into a render target as large as the landscape."""
        library = unreal.RenderingLibrary
        side = self.numbers["resolution"]
        target = library.create_render_target2d(self.world, side, side, unreal.TextureRenderTargetFormat.RTF_RGBA8)
        tiles = []
        for piece in self.scene["pieces"]:
            texture = library.import_file_as_texture2d(self.world, str(self.folder / f"{stem}{piece['ending']}.png"))
            texture.set_editor_property("srgb", False)
            texture.set_editor_property("filter", unreal.TextureFilter.TF_NEAREST)
            tiles.append((texture, piece))
        canvas, _, drawing = library.begin_draw_canvas_to_render_target(self.world, target)
        for texture, piece in tiles:
            corner = unreal.Vector2D(piece["column"], piece["row"])
            size = unreal.Vector2D(piece["columns"], piece["rows"])
            canvas.draw_texture(texture, corner, size, unreal.Vector2D(), blend_mode=unreal.BlendMode.BLEND_OPAQUE)
        library.end_draw_canvas_to_render_target(self.world, drawing)
        return target

    def material(self) -> Any:
        """One that blends a flat colour for each layer."""
        material = self.tools.create_asset("Ground", self.content, unreal.Material, unreal.MaterialFactoryNew())
        library = unreal.MaterialEditingLibrary
        blend = library.create_material_expression(material, unreal.MaterialExpressionLandscapeLayerBlend)
        layers = []
        for one in self.scene["materials"]:
            layer = unreal.LayerBlendInput()
            layer.set_editor_property("layer_name", one["id"])
            linear = [(channel / 255.0) ** 2.2 for channel in bytes.fromhex(one["color"][1:])]
            layer.set_editor_property("const_layer_input", unreal.Vector(*linear))
            layers.append(layer)
        blend.set_editor_property("layers", layers)
        library.connect_material_property(blend, "", unreal.MaterialProperty.MP_BASE_COLOR)
        library.recompile_material(material)
        return material

    def update_landscape(self) -> None:
        landscapes = [actor for actor in self.actors.get_all_level_actors() if isinstance(actor, unreal.Landscape)]
        if len(landscapes) != 1:
            unreal.log_warning("The level needs exactly one landscape, as IMPORT.md says, so the ground is left out.")
            return
        landscape = landscapes[0]
        across = self.numbers["xy_scale"]
        landscape.set_actor_scale3d(unreal.Vector(across, across, self.numbers["z_scale"]))
        landscape.set_actor_location(unreal.Vector(0.0, 0.0, self.numbers["actor_z"]), False, True)
        landscape.landscape_import_heightmap_from_render_target(self.picture("height_rg"), True)
        if landscape.get_editor_property("landscape_material") is None:
            landscape.set_editor_property("landscape_material", existing(f"{self.content}/Ground") or self.material())
        for layer in (material["id"] for material in self.scene["materials"]):
            if not landscape.landscape_import_weightmap_from_render_target(self.picture(f"material_{layer}"), layer):
                unreal.log_warning(f"Create a layer info for `{layer}` in Landscape mode, and run this again.")

    def stand(self, key: str, asset: Any, stand: list[float]) -> None:
        """With no asset, it is a target point."""
        shown = f"{TAG}shows:{asset.get_path_name() if asset else ''}"
        actor = self.earlier.pop(TAG + key, None)
        if actor is not None and shown not in map(str, actor.tags):
            self.actors.destroy_actor(actor)
            actor = None
        if actor is None:
            if asset is None:
                actor = self.actors.spawn_actor_from_class(unreal.TargetPoint, unreal.Vector())
            else:
                actor = self.actors.spawn_actor_from_object(asset, unreal.Vector())
            actor.tags = [TAG + key, shown]
            actor.set_actor_label(key)
            actor.set_folder_path(f"Landwright/{self.scene['region']}")
        actor.set_actor_transform(transform(stand), False, True)

    def build_place(self, place: dict[str, Any]) -> None:
        own = self.own_asset(place)
        things = [(thing["model"], stand) for thing in place["things"] for stand in stands(thing["stands"])]
        if own is None and len(things) == 1:
            self.stand(place["id"], self.mesh(things[0][0]), things[0][1])
            return
        self.stand(place["id"], own, place["stand"])
        for number, (model, stand) in enumerate(things if own is None else []):
            self.stand(f"{place['id']}/{number}", self.mesh(model), stand)

    def build_scatter(self) -> None:
        folder = f"{self.content}/Foliage"
        for path in unreal.EditorAssetLibrary.list_assets(folder):
            unreal.InstancedFoliageActor.remove_all_instances(self.world, unreal.EditorAssetLibrary.load_asset(path))
        for crowd in self.scene["scatter"]:
            own = self.own_asset(crowd)
            for thing in crowd["things"]:
                name = asset_name(f"{crowd['id']}_{Path(thing['model']).stem}")
                kind, factory = unreal.FoliageType_InstancedStaticMesh, unreal.FoliageType_InstancedStaticMeshFactory
                foliage = existing(f"{folder}/{name}") or self.tools.create_asset(name, folder, kind, factory())
                mesh = own if isinstance(own, unreal.StaticMesh) else self.mesh(thing["model"])
                foliage.set_editor_property("mesh", mesh)
                transforms = [transform(stand) for stand in stands(thing["stands"])]
                unreal.InstancedFoliageActor.add_instances(self.world, foliage, transforms)

    def run(self) -> None:
        self.update_landscape()
        for place in self.scene["places"]:
            self.build_place(place)
        self.build_scatter()
        for gone in self.earlier.values():
            self.actors.destroy_actor(gone)


if __name__ == "__main__":
    Importer(Path(__file__).parent).run()
