"""Imports a bundle into Blender and renders it. Takes the importer's path, and the picture's."""

import math
import runpy
import sys

import bpy

importer, picture = sys.argv[1:]
bpy.ops.wm.read_factory_settings(use_empty=True)
runpy.run_path(importer, run_name="__main__")
scene = bpy.context.scene

# Blender's Y runs north, so the map lies at negative Y.
bpy.ops.object.camera_add(location=(1130, -1420, 130), rotation=(math.radians(74), 0, math.radians(-12)))
scene.camera = bpy.context.object
scene.camera.data.lens = 32
scene.camera.data.clip_end = 5000
bpy.ops.object.light_add(type="SUN", rotation=(math.radians(55), 0, math.radians(-60)))
bpy.context.object.data.energy = 3
scene.world = bpy.data.worlds.new("sky")
scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = (0.45, 0.6, 0.85, 1)

scene.render.engine = "CYCLES"
scene.cycles.samples = 12
scene.view_settings.view_transform = "Standard"
scene.render.resolution_x, scene.render.resolution_y = 1120, 630
scene.render.image_settings.file_format = "JPEG"
scene.render.image_settings.quality = 82
scene.render.filepath = picture
bpy.ops.render.render(write_still=True)
