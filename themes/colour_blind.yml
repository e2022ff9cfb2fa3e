# A map palette that tells things apart by lightness and by blue against yellow, never red against green.
extends: atlas
land: [[0.0, "#5b6470"], [0.25, "#8a8770"], [0.55, "#c0ad6a"], [0.85, "#f1dd78"], [1.0, "#fffdf0"]]
sea: [[0.0, "#5f96d6"], [0.3, "#2f5fa8"], [1.0, "#122a5c"]]
lake: "#4f8fe0"
river: "#1650c0"
signal: [[0.0, "#0c2457"], [0.3, "#4d5a7a"], [0.55, "#8c8a7a"], [0.8, "#cdb95e"], [1.0, "#fdea45"]]
allowed: [[0.0, "#bfe3ff"], [1.0, "#0a3cff"]]
categories: ["#e69f00", "#0072b2", "#000000", "#f0e442", "#56b4e9", "#a63c00", "#ffffff", "#7a6a9a"]
biomes:
  sea: "#1b3f8a"
  lake: "#3f7df0"
  volcanic: "#1a1410"
  alpine: "#b9b5ee"
  wetland: "#5f9ab8"
  coastal_lowland: "#f7e9b5"
  tundra: "#f4f8ff"
  boreal_forest: "#33465a"
  tropical_wet: "#4a4a08"
  savanna: "#f5d91a"
  desert: "#c47a00"
  temperate_forest: "#6f7458"
  temperate_grassland: "#b8b57c"
