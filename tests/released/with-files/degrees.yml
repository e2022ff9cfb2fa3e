meta: {name: degrees, genome: "a2"}
terrain:
  layers: [{id: ground, kind: heightmap, path: maps/degrees.tif, smooth: true}]
features: [{id: camp, instances: 4}]
