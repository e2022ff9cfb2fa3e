meta: {name: srtm, genome: "a2"}
terrain:
  layers: [{id: ground, kind: heightmap, path: maps/S34E018.hgt, smooth: true}]
features: [{id: camp, instances: 4}]
