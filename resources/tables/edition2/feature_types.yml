# What edition 2 adds to the types of edition 1. These are matched before its entries.
first:
  - {words: [town, city], geometry: {circle: {radius: {min: 180}}}, facing: downhill, marker: town}
  - {words: [forest, wood, grove], geometry: {circle: {radius: {min: 200}}}, facing: random, marker: forest}
  - {words: [rock], geometry: {circle: {radius: {min: 1, max: 2.5}}}, facing: random, marker: rock}
# These are matched after its entries and before its namespaces, so a `boulder_field` is no farmer's field.
later:
  - words: [conifer, broadleaf, fir, larch, cedar, oak, birch, beech, maple, willow, elm, shrub, bush]
    geometry: point
    facing: random
    marker: tree
  - {words: [boat, ship], geometry: point, facing: random, marker: marina}
  - {words: [tent], geometry: point, facing: downhill, marker: camp}
  - {words: [quay, pier, jetty, wharf], geometry: {rectangle: {width: {min: 24}, height: {min: 8}}}, facing: water, marker: harbor}
  - words: [castle, keep, citadel]
    geometry: {rectangle: {width: {min: 64}, height: {min: 48}}}
    facing: downhill
    marker: castle
  - words: [house, cottage, hut, barn]
    geometry: {rectangle: {width: {min: 8, max: 12}, height: {min: 6, max: 8}}}
    facing: downhill
    marker: house
  - words: [field, farmland, pasture]
    geometry: {rectangle: {width: {min: 60, max: 100}, height: {min: 36, max: 56}}}
    facing: downhill
    marker: field
  - words: [bridge]
    geometry: {rectangle: {width: {min: 6}, height: {min: 20}}}
    facing: water
    marker: bridge
