# An open-world zone, 4 km across: a town on a bay, a castle above it, farming villages, and the roads between.
edition: 2
meta:
  name: vale
  title: The Vale
  genome: "15"

terrain:
  size: 4000
  elevation: {min: -60, max: 620}
  layers:
    - {id: land, kind: coast, facing: 180, land: 0.86, height: 36, depth: 40, ruggedness: 0.4}
    - {id: hills, kind: noise, style: ridged, wavelength: 1700, amplitude: 46}
    - id: border # `keep` stops erosion from wearing passes through it
      kind: ridge
      path: [[330, 3750], [120, 3000], [230, 2200], [60, 1300], [180, 200], [1100, 60], [1900, 220], [2800, 40], [3800, 180], [3950, 1200], [3780, 2100], [3930, 2900], [3700, 3750]]
      width: 800
      height: 400
      ruggedness: 0.55
      keep: 0.5
    - {id: west_horn, kind: peak, at: [250, 1750], radius: 550, height: 170}
    - {id: north_horn, kind: peak, at: [1450, 180], radius: 550, height: 200}
    - {id: east_horn, kind: peak, at: [3800, 2300], radius: 520, height: 160}
    - {id: massif, kind: plateau, at: [2600, 850], radius: 800, height: 150, edge: 0.4, keep: 0.7}
    - {id: tarn, kind: basin, at: [2550, 800], radius: 280, height: 36}
    - {id: bay, kind: valley, path: [[1950, 4000], [1950, 3050]], width: 1100, height: -14, blend: min}
  erosion: {landscape: rolling, strength: 0.6}
  finish: # applied exactly, after erosion, so moving one of these moves nothing else
    - {id: crag, kind: plateau, at: [2800, 2700], radius: 280, height: 70, edge: 0.45}

water:
  courses:
    - id: gorge
      path: [[2520, 900], [2400, 1250], [2230, 1520], [2260, 1850], [2060, 2200], [2120, 2600], [1980, 3200]]
      width: 13
      source_width: 6
      meander: 0.8

climate: {latitude: 45, wind: 250}

fields:
  - {id: dark_wood, area: [[450, 450], [1450, 450], [1400, 1000], [900, 1450], [420, 1400]], feather: 350, ruggedness: 0.5}
  - {id: patches, noise: {wavelength: 420}}
  - {id: copses, expr: "(0.015 + smoothstep(0.6, 0.72, patches)) * (1 - dark_wood)"}
  - {id: seen, visible: {from: high_road, eye: 2, target: 2}}

biomes:
  preset: climate
  rules:
    - {id: dark_wood, biome: boreal_forest, when: {fields: {dark_wood: {min: 0.6}}}}

anchors:
  - {id: bay_head, at: [2000, 3050]}

features:
  - id: town
    use: town
    geometry: {circle: {radius: 160}}
    where:
      near: [{of: bay_head, within: 750}, {of: sea, within: 230}]
      clear_of: [sea, lake, river]
    prefer: {slope: low}
  - id: quay
    type: feature.infrastructure.quay
    along: {of: shore, every: 45, offset: 7, side: left}
    instances: 3
    where: {near: [{of: town, within: 120}], clear_of: []}
  - id: boat
    type: feature.vehicle.boat
    per: {of: quay, within: 45}
    instances: 2
    spacing: 16
    where: {surface: sea, height: {max: -1}, avoid: [{of: quay, within: 6}]}
  - id: castle
    use: castle
    pins: [{index: 0, follows: crag}] # move the crag, and the castle and its road follow
  - id: village
    use: village
    instances: 3
    spacing: 650
    geometry: {circle: {radius: 110}}
    where:
      relief: {max: 18}
      altitude: {min: 8, max: 110}
      water_dist: {max: 1000}
      fields: {dark_wood: {max: 0}}
      avoid: [{of: town, within: 450}]
      clear_of: [sea, lake, river]
  - id: field
    use: field
    per: {of: village, within: 170}
    instances: 7
    spacing: 100
    facing: parent
    where: {avoid: [{of: village, within: 45}]}
  - id: mill
    type: feature.infrastructure.windmill
    per: {of: village, within: 120}
    geometry: {circle: {radius: 7}}
    where: {slope: {max: 10}, avoid: [{of: village, within: 20}, {of: field, within: 15}]}
    prefer: {height: high}
  - id: swamp
    type: feature.terrain.swamp
    geometry: {circle: {radius: 110}}
    biome: wetland
    where:
      slope: {max: 3}
      relief: {max: 12}
      fields: {dark_wood: {max: 0}}
      avoid: [{of: village, within: 400}, {of: town, within: 300}, {of: castle, within: 400}]
    prefer: {water_dist: low}
  - id: swamp_edge # smaller patches around it, so that it is no circle
    type: feature.terrain.swamp
    per: {of: swamp, within: 70}
    instances: {min: 3, max: 7}
    geometry: {circle: {radius: {min: 40, max: 100}}}
    spacing: 70
    biome: wetland
    where: {slope: {max: 5}, avoid: [{of: swamp, within: 1}, {of: field, within: 100}]}
  - id: house
    use: house
    along: {of: street, every: 19, jitter: 1}
    where: {avoid: [{of: field, within: 9}]}
  - id: town_house
    use: house
    along: town_street
    where: {avoid: [{of: house, within: 20}]}
  - {id: bridge, use: bridge}
  - id: bandit_camp
    use: camp
    instances: 3
    geometry: {circle: {radius: 18}}
    level: true
    spacing: 700
    where:
      fields: {seen: {max: 0}}
      reach: {from: high_road, within: 1200}
      avoid: [{of: high_road, within: 150}, {of: village, within: 250}, {of: town, within: 250}, {of: swamp, within: 200}]
  - id: pine
    type: feature.terrain.pine
    density: 7000
    spacing: 6
    thin: dark_wood
    scale: {min: 0.7, max: 1.4}
    where: {slope: {max: 36}, avoid: [{of: high_road, within: 14}]}
  - id: oak
    type: feature.terrain.oak
    density: 5000
    spacing: 8
    thin: copses
    scale: {min: 0.7, max: 1.3}
    where: {slope: {max: 28}, altitude: {min: 3, max: 230}, avoid: [{of: high_road, within: 9}, {of: feature.terrain.swamp, within: 5}]}
  - {id: bush, type: feature.terrain.shrub, density: 700, scale: {min: 0.6, max: 1.5}, where: {slope: {max: 32}, altitude: {min: 3}, avoid: [{of: feature.terrain.swamp, within: 5}]}}
  - {id: rock, use: rock, density: 120, geometry: point, scale: {min: 0.6, max: 2.6}, where: {avoid: [{of: feature.terrain.swamp, within: 5}]}}

routes:
  - id: high_road
    connect: [town, castle, village]
    width: 6
    max_slope: 8
    loops: 0.25
    avoid: [{of: swamp, within: 30}]
  - {id: street, per: village, branches: 4, width: 3, max_slope: 12}
  - {id: town_street, per: town, branches: 9, width: 4, max_slope: 12}

viewpoints: # View > Viewpoints goes to each, and the report has its picture
  - {id: street, at: [1455.6, 1871], yaw: 186, pitch: 3, hour: 15}
  - {id: bridge, at: [2050, 2322], height: 7, yaw: 32, pitch: 14}
  - {id: forest_edge, at: [1330, 1480], yaw: 320, pitch: -2}
  - {id: harbour, at: [2100, 3150], height: 16, yaw: 50, pitch: 1}
  - {id: overview, at: [2990, 2830], height: 170, yaw: 292, pitch: 13}

expect:
  - {connected: high_road}
  - {pattern: village, count: 3}
  - {pattern: bridge, count: {min: 1}}
  - {enclosed: {from: town, max_slope: 30}}
