meta: {name: ascii, genome: "a2"}
terrain:
  layers: [{id: ground, kind: heightmap, path: maps/grid.asc, smooth: true}]
features: [{id: camp, instances: 4}]
