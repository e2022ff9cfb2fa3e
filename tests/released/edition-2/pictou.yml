# A harbour coast. Edit this file in the studio or in any editor: the world follows each save.
# Lengths are metres. A position is [x, z]: east and south of the north-west corner.
edition: 2
meta:
  name: pictou
  title: Pictou Harbour
  genome: "04a2fc988f4dee38" # another genome is another world of the same kind

terrain:
  size: 12000
  resolution: 513
  elevation: {min: -120, max: 620} # the relief budget, which the radar grades against
  layers: # applied in order
    - {id: land, kind: coast, facing: 25, land: 0.74, height: 90, ruggedness: 0.6}
    - {id: hills, kind: noise, style: ridged, wavelength: 5200, amplitude: 220}
    - {id: mountain, kind: peak, at: [2800, 9200], radius: 4400, height: 340}
    # With `min`, a valley's height is that of its floor. This one is under the sea, which floods it.
    - id: estuary
      kind: valley
      path: [[5600, 1500], [6300, 4300], [7300, 6300], [7500, 8000]]
      width: 2300
      height: -24
      blend: min
  erosion: {landscape: rolling, strength: 0.6} # or mountain, glacial, mesa, badlands

climate:
  latitude: {north: 47, south: 44}
  wind: 290 # where it comes from; slopes that face it get the rain

biomes: {preset: climate}

# What features may say about the ground around them.
traits:
  moisture: {levels: [dry, normal, retained], default: normal}
  disturbance: {levels: [none, low, high], default: none}
  soil: {tags: [peat, clay, granite]}

# Anchors are single places that the land decides.
anchors:
  - id: summit
  - id: river_source
  - id: harbor_mouth
    radius: 1400
    features: # nested patterns stay inside the anchor's radius
      - id: working_harbor
        type: feature.infrastructure.harbor
        instances: {min: 1, max: 2}
        spacing: 900
        where: {surface: [shore], slope: {max: 12}}
        prefer: {cost: low}
        influence: {disturbance: high}

# Patterns are placed by chance. Changing one moves only those that refer to it.
features:
  - id: village
    type: feature.settlement.village
    instances: {min: 4, max: 6}
    spacing: 2000
    where:
      slope: {max: 6}
      near: [{of: river, within: 300}]
      avoid: [{of: working_harbor, within: 600}]
      reach: {from: harbor_mouth, max_slope: 25} # a player can walk there from the harbour
    prefer: {cost: low}
    influence: {disturbance: low}

  - id: mill
    use: mill # a built-in preset, changed by the keys below
    instances: 1
    per: {of: village, within: 900} # every village gets its own
    where:
      avoid: [{of: village, within: 250}]
    level: true # a level pad under each

  - id: old_peat_bog
    type: feature.terrain.peat_bog
    presence: 0.9 # one world in ten has none
    instances: {min: 3, max: 6}
    geometry: {circle: {radius: 140}}
    spacing: 900
    where:
      biomes: [wetland, coastal_lowland]
      slope: {max: 4}
      avoid: [{of: feature.settlement, within: 400}, {of: feature.infrastructure, within: 300}]
    influence: {moisture: retained, soil: [peat]}
    properties: {prefab: bog_large} # the game's own data, passed through to exports

  - id: granite_headlands
    use: granite_headlands
    where:
      avoid: [{of: working_harbor, within: 600}]
    influence: {moisture: dry, soil: [granite]}

  - id: mudflat
    use: mudflat
    instances: {min: 2, max: 3}
    where:
      avoid: [{of: working_harbor, within: 500}, {of: old_peat_bog, within: 400}]
    influence: {soil: [clay]}

# Roads go by the cheapest way, and reshape the ground. Zoom in on one to see its cuts and fills.
routes:
  - id: coast_road
    connect: [working_harbor, village]
    width: 6
    max_slope: 8
    avoid: [{of: old_peat_bog, within: 20}]

# `landwright check` fails unless these hold.
expect:
  - {pattern: working_harbor, count: {min: 1}}
  - {pattern: village, count: {min: 3}}
  - {anchor: summit}
  - {connected: coast_road}
  - {biome: wetland, share: {min: 0.01}}
