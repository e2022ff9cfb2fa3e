# A map palette. Each ramp is a list of [position from 0 to 1, colour].
land:
  - [0.0, "#6f9f6b"]
  - [0.1, "#8fb272"]
  - [0.26, "#bcc47f"]
  - [0.44, "#d9c388"]
  - [0.62, "#c29f77"]
  - [0.8, "#a68e80"]
  - [0.92, "#d6d0cc"]
  - [1.0, "#fbfbfb"]
# From the shore down to the deepest sea.
sea: [[0.0, "#8fc6d6"], [0.12, "#62a5c6"], [0.45, "#3a78aa"], [1.0, "#21497c"]]
lake: "#5c9fcb"
river: "#3f86c2"
road: "#f3dfae"
road_edge: "#5b4630"
# For any other signal, from low to high.
signal: [[0.0, "#2c3a72"], [0.3, "#2f8a9b"], [0.55, "#7dbd6f"], [0.78, "#ecd25c"], [1.0, "#e2653c"]]
# Where the selected pattern may go, from unlikely to likeliest.
allowed: [[0.0, "#9a6cf0"], [0.6, "#b03ee0"], [1.0, "#f0189a"]]
# For the levels and tags of a trait, which lie over `plain` land.
categories: ["#e6862b", "#2a9d68", "#8a4fd0", "#d8403f", "#e3c322", "#1f8fd6", "#8c5a35", "#e670b4"]
plain: "#c9c7c0"
contour: "#4a3a26"
shadow: "#1c2540"
sunlight: "#fffbe8"
rock: "#8d857c"
sky: "#6f9fd4"
haze: "#d5e2ec"
# Colours that take the place of the region's own, by biome. Exports never use them.
biomes: {}
