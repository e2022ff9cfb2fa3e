# The built-in biomes, in the order of their indices in a bundle.
biomes:
  types:
    - {id: sea, color: "#2f6496", cost: 1000}
    - {id: lake, color: "#4f93c0", cost: 1000}
    - {id: volcanic, color: "#5d4a4c", cost: 450}
    - {id: alpine, color: "#b9b3c4", cost: 380}
    - {id: wetland, color: "#4f9e93", cost: 320}
    - {id: coastal_lowland, color: "#e2c899", cost: 140}
    - {id: tundra, color: "#c9d6da", cost: 160}
    - {id: boreal_forest, color: "#33685a", cost: 150}
    - {id: tropical_wet, color: "#2f8a4e", cost: 200}
    - {id: savanna, color: "#c9bf56", cost: 110}
    - {id: desert, color: "#e3a06e", cost: 120}
    - {id: temperate_forest, color: "#4d8345", cost: 130}
    - {id: temperate_grassland, color: "#a6bf66", cost: 100}
