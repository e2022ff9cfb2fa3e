# yaml-language-server: $schema=region.schema.json
# A four-player map type, fair under any genome. Prove it with
#   landwright sweep skirmish --count 200 --require 100%
# For mirrored play, add `symmetry: rotate_4` to `terrain`.
edition: 2
meta:
  name: skirmish
  title: Skirmish
  genome: "1"
  attempts: 20 # a map that fails an expectation is passed over

terrain:
  size: 5000
  resolution: 257
  elevation: {min: -80, max: 540}
  layers:
    - {id: land, kind: island, radius: 2650, height: 45, depth: 60, ruggedness: 0.35}
    - {id: hills, kind: noise, style: billow, wavelength: 1300, amplitude: 38}
    - {id: mountains, kind: noise, style: ridged, wavelength: 1000, amplitude: 480, mask: {field: ranges}}
  erosion: {landscape: mountain, strength: 0.5}

fields:
  - id: ranges # four of them, with open ground in the middle; each genome bends them its own way
    ruggedness: 0.7
    strokes:
      - {path: [[2500, 550], [2500, 1250]], radius: 580, value: 1}
      - {path: [[4450, 2500], [3750, 2500]], radius: 580, value: 1}
      - {path: [[2500, 4450], [2500, 3750]], radius: 580, value: 1}
      - {path: [[550, 2500], [1250, 2500]], radius: 580, value: 1}

biomes: {preset: climate}

board: {kind: hex, columns: 64, max_slope: 25}

features:
  - id: start
    type: feature.settlement.town
    instances: 4
    arrange: spread # far apart on connected land, with even territories
    geometry: {circle: {radius: 50}}
    spacing: 1500
    snap: true
    where: {slope: {max: 10}, avoid: [{of: sea, within: 250}, {of: river, within: 70}]}
  - &near_a_start
    id: gold
    type: feature.resource.mine
    per: {of: start, within: 400}
    instances: 2
    geometry: {circle: {radius: 30}}
    exclusive: resources
    snap: true
    where: {slope: {max: 25}, reach: {from: start, within: 550, max_slope: 25}}
    properties: {amount: 800}
  - {<<: *near_a_start, id: stone, type: feature.resource.rock, properties: {amount: 500}}
  - {<<: *near_a_start, id: wood, type: feature.resource.forest, instances: 3, properties: {amount: 1200}}
  - {<<: *near_a_start, id: food, type: feature.resource.mill, properties: {amount: 600}}
  - id: rich_gold
    type: feature.resource.mine
    instances: 4
    balance: {of: start, spread: 0.1, max_slope: 25}
    geometry: {circle: {radius: 45}}
    spacing: 300
    exclusive: resources
    snap: true
    where: {slope: {max: 25}, near: [{of: middle, within: 1100}], avoid: [{of: start, within: 700}]}
    properties: {amount: 3000, name: Rich gold}
  - id: village
    type: feature.settlement.village
    instances: 8
    balance: {of: start, spread: 0.15, max_slope: 25}
    geometry: {circle: {radius: 40}}
    spacing: 450
    snap: true
    where: {slope: {max: 12}, avoid: [{of: start, within: 520}, {of: rich_gold, within: 200}]}
    vary:
      name: {pick: [Ashby, Birkholt, Carrow, Dunmere, Elmstead, Fernside, Gorsey, Highford, Ivel, Kestrel, Larkhill, Mossend], unique: true}
      people: {min: 40, max: 200}

anchors:
  - {id: middle, at: [2500, 2500]}

expect:
  - {pattern: start, count: 4}
  - {pattern: gold, per: start, count: 2}
  - {pattern: stone, per: start, count: 2}
  - {pattern: wood, per: start, count: 3}
  - {pattern: food, per: start, count: 2}
  - {pattern: rich_gold, count: 4}
  - {pattern: village, count: 8}
  - {walk: {from: start, to: rich_gold, max_slope: 25}, spread: {max: 0.15}}
  - {walk: {from: start, to: village, max_slope: 25}, spread: {max: 0.2}}
  - {territory: {of: start, max_slope: 25}, spread: {max: 0.25}}
