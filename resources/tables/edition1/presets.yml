# Patterns that any region can `use`. They write no traits, so they fit whatever a region declares.
patterns:
  - id: peat_bog
    type: feature.terrain.peat_bog
    instances: {min: 2, max: 5}
    geometry: {circle: {radius: {min: 90, max: 160}}}
    spacing: 600
    where: {slope: {max: 4}}
    prefer: {water_dist: low, slope: low}
  - id: granite_headlands
    type: feature.terrain.granite_headlands
    instances: {min: 2, max: 4}
    spacing: 1200
    where: {surface: [shore], slope: {min: 5}}
    prefer: {slope: high}
  - id: mudflat
    type: feature.terrain.mudflat
    instances: {min: 1, max: 3}
    spacing: 900
    where: {surface: [shore], slope: {max: 4}}
    prefer: {slope: low}
  - id: boulder_field
    type: feature.terrain.boulder_field
    instances: {min: 3, max: 6}
    spacing: 700
    where: {slope: {min: 10}, elev_pct: {min: 0.5}}
  - id: harbor
    type: feature.infrastructure.harbor
    instances: {min: 1, max: 2}
    spacing: 800
    where: {surface: [shore], slope: {max: 12}}
    prefer: {cost: low}
  - id: marina
    type: feature.infrastructure.marina
    where: {surface: [shore], slope: {max: 10}}
  - id: mill
    type: feature.infrastructure.mill
    instances: {min: 1, max: 3}
    spacing: 800
    where: {slope: {max: 12}, near: [{of: river, within: 60}]}
  - id: road_junction
    type: feature.infrastructure.road_junction
    instances: {min: 2, max: 4}
    spacing: 1500
    where: {slope: {max: 6}}
    prefer: {cost: low}
  - id: village
    type: feature.settlement.village
    instances: {min: 3, max: 6}
    spacing: 1500
    where: {slope: {max: 7}, water_dist: {max: 20}}
    prefer: {cost: low}
  - id: camp
    type: feature.settlement.camp
    instances: {min: 2, max: 4}
    spacing: 1200
    where: {slope: {max: 12}}
  - id: market
    type: feature.settlement.market
    where: {slope: {max: 5}}
    prefer: {cost: low}
  - id: welcome_center
    type: feature.infrastructure.welcome_center
    where: {slope: {max: 8}}
    prefer: {elev_pct: low}
  - id: outpost
    type: feature.settlement.outpost
    instances: {min: 1, max: 3}
    spacing: 2000
    where: {slope: {max: 18}, elev_pct: {min: 0.6}}
    prefer: {height: high}
