# The island that a net.plantange/v1 file gets when it has no terrain of its own.
terrain:
  layers:
    - {id: land, kind: island, height: 140}
    - {id: hills, kind: noise, style: ridged, amplitude: 520}
  erosion: {}
