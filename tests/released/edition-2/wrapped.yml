# A road across the seam, on badlands that a JPEG gives.
edition: 2
meta: {name: belt}
terrain:
  size: [4000, 2000]
  resolution: 129
  wrap: true
  layers: [{id: ground, kind: heightmap, path: wrapped.jpg, range: {min: 5, max: 70}}]
  erosion: {landscape: badlands}
anchors: [{id: west, at: [300, 900]}, {id: east, at: [3600, 1100]}]
routes: [{id: road, connect: [west, east], max_slope: 14}]
