# A dry tableland of hard and soft beds, which one river has cut through.
edition: 2
meta:
  name: canyon
  title: Red Canyon
  genome: "ca9"

terrain:
  size: 6000
  sea: none
  elevation: {min: 1020, max: 1640}
  layers:
    - {id: tableland, kind: remap, curve: [[0, 1470]]}
    - {id: swells, kind: noise, wavelength: 3800, amplitude: 110}
    - id: canyon
      kind: valley
      path: [[4900, -500], [4300, 1700], [2700, 2700], [2900, 4300], [1200, 6500]]
      width: 2300
      height: 1080
      blend: min
    # A plateau keeps its drawn shape through erosion, unless `keep` says otherwise.
    - {id: butte, kind: plateau, at: [1400, 1300], radius: 330, height: 1630, edge: 0.4, blend: max}
  erosion: {landscape: mesa, strength: 0.7, lakes: 0}

climate:
  latitude: 36
  rainfall: 0.15

biomes:
  preset: climate
  types:
    - {id: cottonwood, color: "#5f9a4e", cost: 130}
    - {id: juniper, color: "#5c8570", cost: 140}
  rules:
    - {id: cottonwood, when: {water_dist: {max: 7}, elev_pct: {max: 0.25}}}
    - {id: juniper, when: {elev_pct: {min: 0.5}, growth: {min: 0.48}}}

# Materials are what the ground is made of from close by. These merge with the built-in ones by id.
materials:
  types:
    - {id: rock, color: "#b5643f"}
    - {id: scree, color: "#c98f68"}
    - {id: caprock, color: "#e2cdaa"}
  rules:
    - {id: caprock, when: {slope: {min: 36}, elev_pct: {min: 0.7}}}

anchors:
  - id: summit
  - id: confluence

features:
  - id: pueblo
    use: village
    instances: {min: 2, max: 3}
    spacing: 1200
    where: {biomes: [cottonwood, desert, savanna], elev_pct: {max: 0.3}}

  - id: lookout
    use: outpost
    instances: 3
    spacing: 1500
    where: {slope: {max: 10}, elev_pct: {min: 0.6}, avoid: [{of: summit, within: 400}]}
    prefer: {curvature: high} # on the rim

expect:
  - {pattern: pueblo, count: {min: 2}}
  - {biome: cottonwood}

viewpoints:
  - {id: rim, at: [4500, 1350], height: 420, yaw: 235, pitch: 12}
