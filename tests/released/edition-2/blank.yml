edition: 2
meta:
  name: island
  genome: "15"

terrain:
  size: 12000
  elevation: {min: -120, max: 360}
  layers:
    - {id: land, kind: island, height: 80}
    - {id: hills, kind: noise, style: ridged, wavelength: 5000, amplitude: 280}
  erosion: {landscape: rolling, strength: 0.6} # or mountain, glacial, mesa, badlands

biomes: {preset: climate}
