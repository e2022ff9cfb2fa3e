# Biomes by warmth and rain, for a region of any size. The first rule that matches wins.
biomes:
  rules:
    - {id: volcanic, when: {volcanic: {above: 0.5}}}
    - {id: alpine, when: {warmth: {below: 3}, altitude: {above: 600}}}
    - {id: tundra, when: {warmth: {below: -3}}}
    - {id: wetland, when: {water_dist: {max: 7}, elev_pct: {below: 0.3}, slope: {max: 2.5}, rain: {min: 0.35}, growth: {min: 0.42}}}
    - {id: coastal_lowland, when: {water_dist: {max: 30}, elev_pct: {below: 0.4}, altitude: {max: 10}}}
    - {id: desert, when: {rain: {below: 0.15}, warmth: {above: 4}}}
    - {id: hot_desert, biome: desert, when: {rain: {below: 0.27}, warmth: {above: 18}}}
    - {id: tropical_wet, when: {warmth: {above: 20}, rain: {min: 0.6}, growth: {min: 0.25}}}
    - {id: savanna, when: {warmth: {above: 19}}}
    - {id: dry_steppe, biome: savanna, when: {rain: {below: 0.23}, warmth: {above: 8}}}
    - {id: cold_moor, biome: tundra, when: {warmth: {below: 3}, growth: {below: 0.35}}}
    - {id: boreal_forest, when: {warmth: {below: 9}, rain: {min: 0.23}, growth: {min: 0.42}}}
    - {id: rain_forest, biome: temperate_forest, when: {rain: {min: 0.7}, growth: {min: 0.42}}}
    - {id: temperate_forest, when: {rain: {min: 0.36}, growth: {min: 0.55}}}
    - {id: temperate_grassland}
