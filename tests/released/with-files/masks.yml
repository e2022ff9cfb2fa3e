meta: {name: masks, genome: "a3"}
terrain:
  size: 4000
  resolution: 65
  layers:
    - {id: land, kind: island}
    - {id: hills, kind: noise, style: ridged, mask: {image: maps/east.png}}
    - {id: steps, kind: terrace, mask: {image: maps/tinted.png, invert: true}}
features:
  - {id: pine, density: 20, where: {mask: maps/east.png}}
