edition: 2
meta:
  name: NAME

terrain:
  # The grid and the relief budget follow the heightmap until `size`, `resolution` or `elevation` is set.
  layers:
    - id: ground
      kind: heightmap
      path: PATH
      reading: 2

biomes: {preset: climate}

anchors:
  - id: summit
