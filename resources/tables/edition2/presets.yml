# The patterns that edition 2 adds to those of edition 1.
patterns:
  - id: town
    type: feature.settlement.town
    spacing: 3000
    where: {slope: {max: 7}, relief: {max: 45}}
    prefer: {cost: low, water_dist: low}
  - id: castle
    type: feature.settlement.castle
    spacing: 3000
    where: {slope: {max: 12}, relief: {max: 14}}
    prefer: {height: high}
    level: {margin: 6}
  - id: house
    type: feature.settlement.house
    instances: {min: 6, max: 12}
    where: {slope: {max: 15}}
    level: true
  - id: field
    type: feature.infrastructure.field
    instances: {min: 4, max: 8}
    where: {slope: {max: 9}, clear_of: [sea, lake, river]}
  - id: bridge
    type: feature.infrastructure.bridge
    along: bridges
    where: {surface: [land, sea, lake, river]}
  - id: tree
    type: feature.terrain.tree
    density: 100
    spacing: 5
    scale: {min: 0.7, max: 1.3}
    where: {slope: {max: 35}}
  - id: forest
    type: feature.terrain.forest
    instances: {min: 2, max: 4}
    biome: temperate_forest
    where: {slope: {max: 25}}
  - id: rock
    type: feature.terrain.rock
    density: 30
    scale: {min: 0.6, max: 1.8}
    prefer: {slope: high}
