meta: {name: misread, genome: "a6"}
terrain:
  layers:
    - {id: ground, kind: heightmap, path: scaled.tif}
    - {id: more, kind: heightmap, path: loose.tif}
    - {id: hills, kind: noise, mask: {image: share.tif}}
features: [{id: camp, instances: 4, where: {mask: share.tif}}]
