meta: {name: families, genome: "a5"}
terrain: {size: 4000, resolution: 65, layers: [{id: land, kind: island}, {id: hills, kind: noise, style: ridged}]}
anchors: [{id: lake, kind: summit}]
features:
  - id: farm
    instances: 5
    geometry: {circle: {radius: {min: 30, max: 90}}}
    pins: [{index: 1, at: [2000, 2100], yaw: 45}]
  - id: barn
    instances: {min: 1, max: 3}
    per: {of: farm, within: 200}
    facing: parent
    pins: [{index: 0, at: [2100, 2150]}, {index: 7, at: [1500, 1800], from: [2300, 2500]}]
    where: {reach: {from: farm, blocked_by: [sea, lake]}}
  - id: cairn
    instances: 6
    spacing: 300
    drop: [[2534.33, 1985.34]]
    pins: [{index: 3, at: [1900, 1500], from: [1507.56, 1447.86]}]
expect:
  - {pattern: farm, count: 5}
