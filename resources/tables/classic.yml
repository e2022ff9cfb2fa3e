# Made for whole planets. The first rule that matches wins.
biomes:
  rules:
    - {id: volcanic, when: {volcanic: {above: 0.5}}}
    - {id: alpine, when: {elev_pct: {above: 0.8}}}
    - {id: wetland, when: {water_dist: {max: 2}, elev_pct: {below: 0.3}}}
    - {id: coastal_lowland, when: {water_dist: {max: 5}, elev_pct: {below: 0.4}}}
    - {id: tundra, when: {temperature: {below: 0.2}}}
    - {id: boreal_forest, when: {temperature: {below: 0.4}}}
    - {id: tropical_wet, when: {temperature: {above: 0.75}, water_dist: {below: 20}}}
    - {id: savanna, when: {temperature: {above: 0.75}, water_dist: {below: 45}}}
    - {id: hot_desert, biome: desert, when: {temperature: {above: 0.75}}}
    - {id: dry_desert, biome: desert, when: {water_dist: {above: 60}}}
    - {id: temperate_forest, when: {water_dist: {below: 25}}}
    - {id: temperate_grassland}
