meta: {name: library, genome: "a4"}
include: lib/house.yml
terrain: {size: 4000, resolution: 65, layers: [{id: land, kind: island}]}
features:
  - {id: croft, use: croft}
  - {id: hermit, instances: 3, where: {traits: {noise: quiet}, biomes: moor}}
