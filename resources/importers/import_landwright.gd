@tool
extends EditorScript
## Builds a Landwright bundle's scene in Godot 4.4 or later, with Terrain3D 1.0.
##
## Open a 3D scene, and run this with File > Run. Run again, it updates its own nodes by their ids,
## and leaves all others alone. A feature whose `prefab` property is the path of a scene, such as
## res://keep.tscn, shows that scene.

const ID: StringName = &"landwright_id"
const SHOWS: StringName = &"landwright_shows"
## Numbers for each instance: east, up, south, yaw, and the model's scale along its X, Y and Z.
const STAND: int = 7

var _folder: String
var _scene: Dictionary
var _root: Node3D
var _earlier: Dictionary = {}


func _run() -> void:
	if get_scene() == null:
		push_error("Open a 3D scene first.")
		return
	_folder = (get_script() as Script).resource_path.get_base_dir()
	_scene = _read("scene.json")
	_root = _child(get_scene(), "Landwright_" + _scene["region"], Node3D)
	for node: Node in _root.get_children():
		# A copy that the user has made keeps the id, and has another name.
		if node.has_meta(ID) and node.name == _node_name(node.get_meta(ID)):
			_earlier[node.get_meta(ID)] = node

	var terrain: Terrain3D = _child(_root, "Terrain", Terrain3D)
	_build_ground(terrain)
	_build_scatter(terrain)
	for place: Dictionary in _scene["places"]:
		_build_place(place)
	for spline: Dictionary in _scene["splines"]:
		_build_spline(spline)
	for gone: Node in _earlier.values():
		_remove(gone)
	terrain.data.save_directory(terrain.data_directory)
	EditorInterface.mark_scene_as_unsaved()


func _read(file: String) -> Dictionary:
	return JSON.parse_string(FileAccess.get_file_as_string(_folder.path_join(file)))


func _node_name(id: String) -> String:
	# Godot would turn both into "_", and two ids could then be one name.
	return id.replace(".", "|").replace(":", "~").validate_node_name()


## The child of that name, which is made if there is none.
func _child(parent: Node, name: String, type: Variant) -> Node:
	var node: Node = parent.get_node_or_null(_node_name(name))
	if node == null:
		node = type.new()
		node.name = _node_name(name)
		parent.add_child(node)
		node.owner = get_scene()
	return node


func _own(id: String, type: Variant) -> Node:
	_earlier.erase(id)
	var node: Node = _child(_root, id, type)
	node.set_meta(ID, id)
	return node


func _remove(node: Node) -> void:
	for child: Node in node.get_children():
		if not child.has_meta(SHOWS):
			child.reparent(_root)
	node.free()


## A model faces +Z, which is south.
func _transform(numbers: Array, first: int) -> Transform3D:
	var origin: Vector3 = Vector3(numbers[first], numbers[first + 1], numbers[first + 2])
	var size: Vector3 = Vector3(numbers[first + 4], numbers[first + 5], numbers[first + 6])
	var turn: Basis = Basis(Vector3.UP, deg_to_rad(180.0 - numbers[first + 3]))
	return Transform3D(turn * Basis.from_scale(size), origin)


func _in_the_bundle(path: String) -> String:
	return _folder.path_join(path).simplify_path()


## The project's scene or the designer's glTF, or nothing if the place has neither.
func _own_model(place: Dictionary) -> String:
	if place["prefab"].begins_with("res://") and ResourceLoader.exists(place["prefab"]):
		return place["prefab"]
	return "" if place["model"].is_empty() else _in_the_bundle(place["model"])


func _build_textures(assets: Terrain3DAssets) -> void:
	var white: Image = Image.create_empty(4, 4, true, Image.FORMAT_RGBA8)
	white.fill(Color.WHITE)
	var by_name: Dictionary = {}
	for number: int in assets.get_texture_count():
		by_name[assets.get_texture(number).name] = assets.get_texture(number)
	# The control map names textures by their positions. One that the user has dressed is kept.
	var textures: Array[Terrain3DTextureAsset] = []
	for material: Dictionary in _scene["materials"]:
		var texture: Terrain3DTextureAsset = by_name.get(material["id"])
		by_name.erase(material["id"])
		if texture == null:
			texture = Terrain3DTextureAsset.new()
			texture.name = material["id"]
			texture.albedo_color = Color.html(material["color"])
			texture.albedo_texture = ImageTexture.create_from_image(white)
		textures.append(texture)
	textures.append_array(by_name.values())
	assets.set_texture_list([])
	for number: int in mini(textures.size(), Terrain3DAssets.MAX_TEXTURES):
		textures[number].id = number
		assets.set_texture(number, textures[number])


func _build_ground(terrain: Terrain3D) -> void:
	var numbers: Dictionary = _read("import.json")
	if terrain.data_directory.is_empty():
		var directory: String = "res://landwright".path_join(_scene["region"])
		DirAccess.make_dir_recursive_absolute(directory)
		terrain.data_directory = directory
	terrain.region_size = int(numbers["region_size"])
	terrain.vertex_spacing = numbers["vertex_spacing"]
	terrain.material.world_background = Terrain3DMaterial.NONE
	_build_textures(terrain.assets)

	# Importing replaces each region, and what the user has planted there must outlive that.
	var planted: Dictionary = {}
	for region: Terrain3DRegion in terrain.data.get_regions_active():
		planted[region.location] = region.instances
	for piece: Dictionary in _scene["pieces"]:
		var ending: String = piece["ending"]
		var heights: Image = Terrain3DUtil.load_image(_in_the_bundle("height%s.exr" % ending))
		var bits: PackedByteArray = FileAccess.get_file_as_bytes(
			_in_the_bundle("control%s.raw" % ending)
		)
		var control: Image = Image.create_from_data(
			heights.get_width(), heights.get_height(), false, Image.FORMAT_RF, bits
		)
		# Half a sample further in, no rounding can put it in the region before.
		var inset: float = 0.5 if piece["column"] + piece["row"] > 0 else 0.0
		var corner: Vector3 = Vector3(piece["column"] + inset, 0.0, piece["row"] + inset)
		var images: Array[Image] = [heights, control, null]
		terrain.data.import_images(images, corner * terrain.vertex_spacing, 0.0, 1.0)
	for region: Terrain3DRegion in terrain.data.get_regions_active():
		region.instances = planted.get(region.location, {})


func _build_scatter(terrain: Terrain3D) -> void:
	var assets: Terrain3DAssets = terrain.assets
	var ids: Dictionary = {}
	for id: int in assets.get_mesh_count():
		var name: String = assets.get_mesh_asset(id).name
		if name.begins_with(_scene["region"] + "."):
			ids[name] = id
			terrain.instancer.clear_by_mesh(id)
	for crowd: Dictionary in _scene["scatter"]:
		for thing: Dictionary in crowd["things"]:
			var own: String = _own_model(crowd)
			var mesh: Terrain3DMeshAsset = Terrain3DMeshAsset.new()
			mesh.scene_file = load(_in_the_bundle(thing["model"]) if own.is_empty() else own)
			var name: String = "%s:%s" % [crowd["id"], thing["model"].get_file().get_basename()]
			var id: int = ids.get(name, assets.get_mesh_count())
			mesh.name = name
			mesh.id = id
			assets.set_mesh_asset(id, mesh)
			var transforms: Array[Transform3D] = []
			for first: int in range(0, thing["stands"].size(), STAND):
				transforms.append(_transform(thing["stands"], first))
			terrain.instancer.add_transforms(id, transforms)
	terrain.instancer.update_mmis(true)


func _show(parent: Node3D, path: String, placed: Transform3D) -> void:
	var model: Node3D = (load(path) as PackedScene).instantiate()
	model.set_meta(SHOWS, path)
	model.transform = parent.transform.affine_inverse() * placed
	parent.add_child(model, true)
	model.owner = get_scene()


func _build_place(place: Dictionary) -> void:
	var node: Node3D = _own(place["id"], Node3D)
	node.transform = _transform(place["stand"], 0)
	node.set_meta(&"landwright", JSON.parse_string(place["data"]))
	for child: Node in node.get_children():
		if child.has_meta(SHOWS):
			child.free()
	var own: String = _own_model(place)
	if not own.is_empty():
		_show(node, own, node.transform)
		return
	for thing: Dictionary in place["things"]:
		for first: int in range(0, thing["stands"].size(), STAND):
			_show(node, _in_the_bundle(thing["model"]), _transform(thing["stands"], first))


func _build_spline(spline: Dictionary) -> void:
	var path: Path3D = _own(spline["id"], Path3D)
	var curve: Curve3D = Curve3D.new()
	var points: Array = spline["points"]
	for first: int in range(0, points.size(), 3):
		curve.add_point(Vector3(points[first], points[first + 1], points[first + 2]))
	path.curve = curve
	path.set_meta(&"widths", PackedFloat32Array(spline["widths"]))
