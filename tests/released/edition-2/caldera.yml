# A tropical volcano with a lake in its crater.
edition: 2
meta:
  name: caldera
  title: Caldera Isle
  genome: "ca1de7a"

terrain:
  genome: "ca1de7a" # keeps this island while meta.genome re-rolls what is on it
  size: 10000
  elevation: {min: -160, max: 950}
  layers:
    - {id: land, kind: island, height: 70, depth: 150, radius: 3900}
    - {id: hills, kind: noise, style: ridged, wavelength: 3000, amplitude: 130}
    # Only a volcano layer makes volcanic ground.
    - id: cone
      kind: volcano
      at: [4700, 4700]
      radius: 3300
      height: 780
      crater: 850
      crater_depth: 360
    - {id: vent, kind: volcano, at: [7000, 6700], radius: 1200, height: 300, crater: 200}
  erosion: {landscape: badlands, strength: 0.55, talus: 40} # soft ash, cut by dense gullies

climate:
  latitude: 14
  wind: 70 # the trade wind, which leaves the west of the island dry

biomes:
  preset: climate
  rules:
    - {id: cloud_forest, before: tropical_wet, when: {altitude: {above: 130}, rain: {min: 0.6}, growth: {min: 0.6}}}
  types:
    - {id: cloud_forest, color: "#2c6b60", cost: 260}

traits:
  fertility: {range: {min: 0, max: 1}, default: 0.4}
  hazard: {levels: [none, ash, lava]}

anchors:
  - id: summit
  - {id: crater_lake, kind: lake}
  - id: river_mouth
  - id: landing
    kind: shoreline
    radius: 1000
    features:
      - id: marina
        use: marina
        where: {avoid: [{of: landing, within: 350}]}

features:
  - id: fumarole
    type: feature.terrain.fumarole
    instances: {min: 3, max: 5}
    spacing: 900
    where: {volcanic: {min: 0.75}, avoid: [{of: summit, within: 400}]}
    influence: {hazard: lava, fertility: 0.9}
    falloff: 1100 # lava at the vent, then ash, then nothing

  - id: fishing_village
    use: village
    instances: {min: 3, max: 5}
    where:
      near: [{of: sea, within: 400}]
      traits: {hazard: none}

  - id: market
    use: market
    presence: 0.8
    where:
      near: [{of: fishing_village, within: 600}]
      avoid: [{of: fishing_village, within: 300}]

  - id: lighthouse
    type: feature.infrastructure.lighthouse
    instances: 2
    spacing: 5000
    where: {surface: [shore]}
    prefer: {slope: high}

expect:
  - {anchor: crater_lake}
  - {biome: volcanic, share: {min: 0.05}}
