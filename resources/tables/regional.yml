# The classic rules with guards for a region a few kilometres across: alpine needs a treeline,
# wetland gentle ground and coastal lowland the sea's own height, and woods follow `growth` rather
# than drawing bands around the rivers.
biomes:
  rules:
    - {id: volcanic, when: {volcanic: {above: 0.5}}}
    - {id: alpine, when: {elev_pct: {above: 0.8}, altitude: {above: 450}}}
    - {id: wetland, when: {water_dist: {max: 6}, elev_pct: {below: 0.3}, slope: {max: 2.5}, growth: {min: 0.4}}}
    - {id: coastal_lowland, when: {water_dist: {max: 30}, elev_pct: {below: 0.4}, altitude: {max: 14}}}
    - {id: tundra, when: {temperature: {below: 0.2}}}
    - {id: boreal_forest, when: {temperature: {below: 0.4}, growth: {min: 0.45}}}
    - {id: tropical_wet, when: {temperature: {above: 0.75}, growth: {min: 0.48}}}
    - {id: savanna, when: {temperature: {above: 0.75}, growth: {min: 0.2}}}
    - {id: hot_desert, biome: desert, when: {temperature: {above: 0.75}}}
    - {id: dry_desert, biome: desert, when: {water_dist: {above: 120}, temperature: {above: 0.6}, growth: {below: 0.3}}}
    - {id: upland_forest, biome: boreal_forest, when: {altitude: {above: 280}, elev_pct: {above: 0.6}, growth: {min: 0.5}}}
    - {id: temperate_forest, when: {growth: {min: 0.5}}}
    - {id: temperate_grassland}
