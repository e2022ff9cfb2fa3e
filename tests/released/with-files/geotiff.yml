meta: {name: geotiff, genome: "a2"}
terrain:
  layers: [{id: ground, kind: heightmap, path: maps/survey.tif, smooth: true}]
features: [{id: camp, instances: 4}]
