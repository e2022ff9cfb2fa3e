edition: 1
meta:
  name: island
  genome: "15"

terrain:
  size: 12000
  elevation: {min: -120, max: 720}
  layers:
    - {id: land, kind: island, height: 120}
    - {id: hills, kind: noise, style: ridged, wavelength: 5000, amplitude: 620}
  erosion: {strength: 0.6}

biomes: {preset: regional}
