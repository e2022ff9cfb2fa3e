# The built-in materials. Each biome also has a soil of its own name, which lies wherever no rule does.
# Each rule covers its share of what those before it leave.
materials:
  types:
    - {id: rock, color: "#84807b"}
    - {id: scree, color: "#a69e92"}
    - {id: sand, color: "#e6d5a4"}
    - {id: snow, color: "#f3f6f9"}
    - {id: riverbed, color: "#7c7259"}
    - {id: road, color: "#9b8567"}
    - {id: pad, color: "#b09a78"}
  rules:
    - {id: levelled, material: pad, earthwork: pad}
    - {id: roadbed, material: road, earthwork: road}
    - {id: cliff, material: rock, when: {slope: {min: 38}}, feather: 0.3}
    - {id: riverbed, riverbed: true}
    - {id: snow, when: {warmth: {max: -1}}}
    - {id: outcrop, material: rock, when: {rock: {min: 0.5}}}
    - {id: sand, when: {altitude: {min: -6, max: 2}, slope: {max: 16}, water_dist: {max: 8}}}
    - {id: scree, when: {slope: {min: 34}}}
