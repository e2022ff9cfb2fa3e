# A small region that has one of each thing that edition 2 added.
edition: 2
meta: {name: everything, genome: "15"}
terrain:
  size: 1200
  resolution: 49
  layers:
    - {id: land, kind: coast, facing: 180, land: 0.85, height: 24}
    - {id: hills, kind: noise, wavelength: 600, amplitude: 8, mask: {field: wood}}
    - {id: wall, kind: ridge, path: [[100, 60], [1100, 60]], width: 160, height: 50, keep: 0.5}
  erosion: {landscape: rolling}
  finish:
    - {id: crag, kind: plateau, at: [1000, 300], radius: 120, height: 15}
    - {id: square, kind: level, area: [[200, 500], [300, 500], [300, 600]], feather: 40}
    - id: touch_up
      kind: sculpt
      strokes:
        - {brush: raise, path: [[400, 300], [450, 350]], radius: 80, amount: 3}
        - {brush: smooth, path: [[400, 300]]}
        - {brush: flatten, path: [[800, 300]]}
water:
  courses: [{id: brook, path: [[600, 150], [640, 600], [600, 1100]], width: 5}]
fields:
  - {id: wood, area: [[100, 150], [400, 150], [250, 400]], feather: 60}
  - {id: paint, strokes: [{path: [[900, 700], [950, 750]], radius: 60}]}
  - {id: patches, noise: {wavelength: 300}}
  - {id: near, distance: road}
  - {id: far, walk: {from: village}}
  - {id: seen, visible: {from: village}}
  - {id: thicket, expr: "wood * smoothstep(35, 20, slope) + paint * patches"}
materials:
  rules: [{id: scree, material: rock, when: {slope: {min: 20}}}]
board: {kind: hex, columns: 16}
features:
  - {id: village, use: village, instances: 2, spacing: 300, geometry: {circle: {radius: 60}}, where: {slope: {max: 8}}}
  - {id: house, use: house, along: {of: street, every: 25}}
  - {id: bridge, use: bridge}
  - {id: start, instances: 2, arrange: spread, snap: true}
  - {id: mine, instances: 2, balance: {of: start}, level: {margin: 2}, geometry: {circle: {radius: 5}}}
  - {id: stone, instances: 3, arrange: {ring: {around: centre, radius: 200}}}
  - {id: camp, instances: 1, where: {fields: {seen: {max: 1}}, relief: {max: 50}}}
  - {id: pine, type: feature.terrain.pine, density: 300, spacing: 10, thin: thicket}
routes:
  - {id: road, connect: [village], via: [[620, 450]], loops: 0.5, avoid: [{of: start, within: 5}]}
  - {id: street, per: village, branches: 2, width: 3}
  - {id: track, path: [[100, 800], [300, 820]], width: 2}
viewpoints: [{id: gate, at: [300, 700], yaw: 20}]
expect:
  - {connected: road}
  - {walk: {from: start, to: mine}, spread: 1}
  - {territory: start, spread: 1}
  - {enclosed: {from: village, max_slope: 1}}
