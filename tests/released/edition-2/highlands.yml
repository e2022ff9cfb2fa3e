# Landlocked mountains, carved by ice, with a loch between two ranges. Every river leaves by the map's edge.
edition: 2
meta:
  name: highlands
  title: The Highlands
  genome: "51"

terrain:
  size: [16000, 12000] # width and depth
  elevation: {min: 50, max: 2050}
  layers:
    # Heights start at 0, which is the sea. A curve of one point lifts them all.
    - {id: floor, kind: remap, curve: [[0, 380]]}
    - {id: hills, kind: noise, style: ridged, wavelength: 6000, amplitude: 520}
    - id: north_range
      kind: ridge
      path: [[1000, 3600], [5500, 2400], [10000, 3600], [15000, 2200]]
      width: 7000
      height: 1050
    - id: south_range
      kind: ridge
      path: [[6000, 10800], [10000, 9900], [14500, 10400]]
      width: 5200
      height: 800
    - {id: ben, kind: peak, at: [13700, 3100], radius: 1100, height: 160}
    # Erosion keeps the lake in a basin, and cuts it an outlet.
    - {id: loch, kind: basin, at: [8400, 6700], radius: 2000, height: 380, blend: min}
  erosion: {landscape: glacial, strength: 0.6, talus: 38}

climate:
  latitude: {north: 54, south: 51}

# Rules and biomes merge with the preset's by id. New rules are tried first, unless they say otherwise.
biomes:
  preset: climate
  types:
    - {id: heather_moor, color: "#a77f9c", cost: 135}
  rules:
    - {id: alpine, when: {warmth: {below: 1.5}}} # a higher treeline
    - {id: boreal_forest, when: {warmth: {below: 5.5}}}
    - id: heather_moor
      before: cold_moor
      when: {altitude: {above: 600}, growth: {below: 0.72}}

anchors:
  - id: summit
  - {id: second_summit, kind: summit, rank: 2}
  - {id: loch, kind: lake, radius: 2600}
  - id: confluence
  - id: pass
    radius: 900
    features:
      - id: toll_tower
        type: feature.settlement.outpost
        where: {slope: {max: 30}, avoid: [{of: pass, within: 400}]}
        prefer: {slope: low}
        geometry: {circle: {radius: 18}}
        level: true
  - {id: low_pass, kind: pass, rank: 2}

features:
  - id: clachan
    use: village
    sprite: hamlet # any catalog entry can show a pattern
    instances: {min: 4, max: 6}
    spacing: 2500
    where: {relief: {max: 40}}
    influence: {grazing: heavy} # with no `traits` section, traits are inferred
    falloff: 900

  - id: shieling # summer camps on the moor, in reach of a village
    use: camp
    per: {of: clachan, within: 2500}
    instances: {min: 0, max: 1}
    where: {biomes: [heather_moor], slope: {max: 20}}

  - id: silver_mine
    type: feature.infrastructure.mine
    instances: {min: 2, max: 3}
    spacing: 3000
    where: {slope: {min: 20}, elev_pct: {min: 0.6, max: 0.9}}

  # A density is a count for each km² that passes the rules, and is exported as one table.
  - id: old_pines
    type: feature.terrain.pine
    density: 40
    spacing: 40
    cluster: {size: 900, strength: 1}
    scale: {min: 0.8, max: 1.4}
    where:
      biomes: [boreal_forest]
      traits: {grazing: {not: heavy}} # sheep eat the seedlings
      avoid: [{of: toll_tower, within: 10}, {of: silver_mine, within: 10}, {of: shieling, within: 10}]

routes:
  - {id: drove_road, use: lane, connect: [clachan, low_pass], max_cut: 8} # it climbs by switchbacks

expect:
  - {anchor: pass}
  - {anchor: loch}
  - {connected: drove_road}
  - {pattern: clachan, count: {min: 3}}
