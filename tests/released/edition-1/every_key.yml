# Nearly every key, once.
edition: 1
meta: {name: every_key, title: "Every key", genome: "5eed", coordinate_space: world}
terrain:
  size: [9000, 6000]
  resolution: 97
  elevation: {min: -300, max: 900}
  sea_level: 2
  wrap: false
  erosion: {strength: 0.5, talus: 33, floodplains: 0.4, inlets: 0.3, lakes: 0.7}
  layers:
    - {id: land, kind: island, at: [4500, 3000], radius: 3200, height: 110, depth: 90, ruggedness: 0.5}
    - {id: mainland, kind: coast, facing: 90, land: 0.3, wavelength: 4000, blend: max}
    - {id: isles, kind: continents, land: 0.2, wavelength: 2500, height: 30, blend: max}
    - id: hills # masked three ways
      kind: noise
      style: billow
      wavelength: 2400
      amplitude: 160
      octaves: 5
      roughness: 0.45
      warp: 0.4
      offshore: 0.2
      mask: {height: {min: 5}, slope: {max: 30}, noise: {wavelength: 3000, cover: 0.7}, feather: 0.2}
    - {id: spine, kind: ridge, path: [[1000, 1000], [3000, 2500], [3500, 5000]], width: 1500, height: 260}
    - {id: glen, kind: valley, path: [[4000, 3000], [7500, 3500]], width: 900, height: 60}
    - {id: horn, kind: peak, at: [5200, 1800], radius: 1300, height: 320, ruggedness: 0.7}
    - {id: cone, kind: volcano, at: [5600, 4200], radius: 1200, height: 400, crater: 240, crater_depth: 110}
    - {id: tarn, kind: basin, at: [2400, 3400], radius: 600, height: 120}
    - {id: mesa, kind: plateau, at: [900, 4600], radius: 800, height: 90, edge: 0.3}
    - {id: steps, kind: terrace, step: 40, sharpness: 0.5, mask: {height: {min: 250}}}
    - {id: curve, kind: remap, curve: [[-300, -300], [0, 0], [900, 850]]}
water:
  rivers: {min_catchment: 400000}
  lakes: {min_area: 20000}
climate: {latitude: {north: 62, south: 41}, water: [sea, rivers], step: 20}
biomes:
  preset: regional
  types: [{id: moor, color: "#a77f9c", cost: 135}]
  rules: [{id: moor, before: temperate_forest, when: {altitude: {min: 200}, slope: {max: 14}}}]
traits:
  damp: {levels: [dry, normal, wet], default: normal}
  soil: {tags: [peat, clay]}
  danger: {range: {min: 0, max: 10}, default: 1}
anchors:
  - {id: summit, rank: 1}
  - id: shoreline
    radius: 1800
    features:
      - {id: quay, use: harbor}
  - {id: harbor_mouth}
  - {id: river_source}
  - {id: river_mouth}
  - {id: confluence}
  - {id: lake}
  - {id: pass}
  - {id: shrine, kind: point, at: [3000, 3000]}
features:
  - id: camp
    type: feature.settlement.camp
    presence: 1
    instances: {min: 3, max: 5}
    spacing: 700
    geometry: {circle: {radius: {min: 60, max: 90}}}
    where:
      slope: {max: 20}
      near: [{of: river, within: 1500}]
      avoid: [{of: summit, within: 300}]
      reach: {from: shrine, max_slope: 45, within: 9000, blocked_by: [sea]}
    prefer: {cost: low}
    influence: {damp: dry, soil: [clay], danger: 7}
    falloff: 250
    pins:
      - {index: 0, at: [2900, 2900], yaw: 30}
    drop: [[100, 100]]
    properties: {prefab: 'camp'}
  - id: tent
    instances: 2
    per: {of: camp, within: 400}
    geometry: {rectangle: {width: 12, height: 20}}
    facing: parent
    yaw: {min: -10, max: 10}
    scale: {min: 0.8, max: 1.3}
    origin: [1, 2]
  - id: tree
    density: 4
    cluster: {size: 900, strength: 0.8}
    where: {growth: {min: 0.3}, traits: {danger: {max: 3}}}
chunks: {size: 32, view_distance: 5000, memory: 64}
grade: {waive: [palette_richness]}
expect:
  - {pattern: camp, count: {min: 1}}
