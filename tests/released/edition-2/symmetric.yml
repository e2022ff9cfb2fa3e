# What no sample has: symmetry, attempts, scatter that is copied or snapped, and properties that vary.
edition: 2
meta: {name: arena, attempts: 8}
terrain:
  size: 3000
  resolution: 129
  symmetry: rotate_3
  layers: [{id: land, kind: island, height: 90}, {id: hills, kind: noise, style: ridged, amplitude: 70}]
  erosion: {landscape: glacial}
board: {kind: square, columns: 30}
features:
  - {id: start, instances: 3, arrange: spread}
  - {id: gold, instances: 2, per: {of: start, within: 300}, vary: {amount: {pick: [50, 100, 200]}}}
  - {id: tree, density: 200, spacing: 20, symmetric: true}
  - {id: ore, density: 10, snap: true}
expect:
  - {territory: start, spread: 0.1}
