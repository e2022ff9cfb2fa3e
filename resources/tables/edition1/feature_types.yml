# What a pattern's type supplies. The last segment of the type is matched first, word by word, and
# the first entry that matches wins.
- {words: [waypoint], geometry: point, facing: random, marker: waypoint}
- {words: [spawn], geometry: point, facing: random, marker: spawn}
- {words: [resource, ore, deposit, vein], geometry: point, facing: random, marker: resource}
- {words: [junction, crossroad], geometry: point, facing: random, marker: road_junction}
- {words: [tree, pine, spruce, palm], geometry: point, facing: random, marker: tree}
- {words: [forest, wood, grove], geometry: {circle: {radius: {min: 200}}}, facing: random, marker: tree}
- {words: [bog, marsh, fen, swamp], geometry: {circle: {radius: {min: 120}}}, facing: random, marker: peat_bog}
- {words: [boulder, scree, rock], geometry: {circle: {radius: {min: 90}}}, facing: random, marker: boulder_field}
- {words: [spring, geyser, vent, fumarole], geometry: point, facing: random, marker: spring}
- {words: [harbor, harbour, port], geometry: {circle: {radius: {min: 120}}}, facing: water, marker: harbor}
- {words: [marina], geometry: {circle: {radius: {min: 70}}}, facing: water, marker: marina}
- words: [mudflat, beach, sandbar]
  geometry: {rectangle: {width: {min: 320}, height: {min: 120}}}
  facing: water
  marker: mudflat
- words: [headland, cliff]
  geometry: {rectangle: {width: {min: 240}, height: {min: 140}}}
  facing: water
  marker: headland
- words: [lighthouse, beacon]
  geometry: {rectangle: {width: {min: 16}, height: {min: 16}}}
  facing: water
  marker: lighthouse
- words: [mill, watermill, windmill, sawmill]
  geometry: {rectangle: {width: {min: 30}, height: {min: 20}}}
  facing: water
  marker: mill
- words: [mine, quarry]
  geometry: {rectangle: {width: {min: 60}, height: {min: 40}}}
  facing: downhill
  marker: mine
- words: [welcome, inn, shrine, temple]
  geometry: {rectangle: {width: {min: 40}, height: {min: 24}}}
  facing: downhill
  marker: welcome_center
- {words: [market], geometry: {circle: {radius: {min: 50}}}, facing: random, marker: market}
- {words: [camp], geometry: {circle: {radius: {min: 50}}}, facing: downhill, marker: camp}
- {words: [outpost, fort, tower, watchtower], geometry: {circle: {radius: {min: 45}}}, facing: downhill, marker: outpost}
- {words: [village, town, hamlet, city, settlement], geometry: {circle: {radius: {min: 130}}}, facing: downhill, marker: village}
- {words: [infrastructure], geometry: {rectangle: {width: {min: 40}, height: {min: 24}}}, facing: downhill}
- {words: [terrain], geometry: {circle: {radius: {min: 100}}}, facing: random}
- {words: [], geometry: point, facing: random}
