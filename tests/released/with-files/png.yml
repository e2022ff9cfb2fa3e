meta: {name: png, genome: "a1"}
terrain:
  size: 3000
  layers:
    - {id: ground, kind: heightmap, path: maps/deep.png, range: {min: -40, max: 400}}
    - {id: more, kind: heightmap, path: maps/tinted.png, range: {min: 0, max: 60}, flip: true, smooth: true}
    - {id: raw, kind: heightmap, path: maps/wide.r16, range: {min: 0, max: 20}, columns: 41, endian: big}
anchors: [{id: summit}]
