# A small planet: the west and east edges join, and the map runs from pole to pole.
edition: 2
meta:
  name: planet
  title: A Small Planet
  genome: "91a2e7"

terrain:
  size: [64000, 32000]
  resolution: 769
  wrap: true
  elevation: {min: -900, max: 2300}
  layers:
    - {id: land, kind: continents, land: 0.5, wavelength: 26000, height: 160, depth: 850, ruggedness: 0.4}
    - {id: hills, kind: noise, style: ridged, wavelength: 7000, amplitude: 200}
    # A mask keeps the high ranges to part of the world, which leaves room for plains.
    - id: ranges
      kind: noise
      style: ridged
      wavelength: 15000
      amplitude: 1900
      mask: {noise: {cover: 0.35}, feather: 0.5}
  erosion: {landscape: mountain, strength: 0.6, inlets: 0.2}

water:
  rivers: {min_catchment: 6000000}

# With `wrap`, latitude runs from 90 to -90. Warmth and rain follow it in wandering belts.
climate:
  wind: 270 # the ranges cast their rain shadows to the east

biomes:
  preset: climate
  rules:
    - {id: wetland, when: {slope: {max: 6}, elev_pct: {below: 0.45}, water_dist: {max: 12}}} # a cell here is wider than a marsh

anchors:
  - id: summit
  - {id: great_river, kind: river_mouth}
  - {id: best_harbor, kind: harbor_mouth}

features:
  - id: capital
    type: feature.settlement.city
    sprite: capital
    instances: 4
    spacing: 11000 # measured across the seam too
    geometry: {circle: {radius: 400}}
    where: {temperature: {min: 0.4}, slope: {max: 5}, near: [{of: river, within: 1000}]}

  - id: port
    use: harbor
    instances: 1
    per: {of: capital, within: 9000}
    where: {avoid: [{of: capital, within: 2000}]}

  - id: oasis
    type: feature.terrain.spring
    instances: {min: 2, max: 4}
    spacing: 5000
    where: {biomes: [desert]}
    prefer: {catchment: high}

  - id: polar_station
    use: outpost
    instances: 2
    spacing: 20000
    where: {biomes: [tundra], elev_pct: {min: 0}}

expect:
  - {biome: tundra}
  - {biome: desert}
  - {biome: tropical_wet}
