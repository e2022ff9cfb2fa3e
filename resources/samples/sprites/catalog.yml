# The game's sprites. Every entry gets a procedural stand-in until it has art of its own: save a PNG
# as authored/<group>/<id>.png beside this file, and the studio picks it up.
races:
  - {id: islanders, color: "#2f7fc4"}
  - {id: dwarves, color: "#b5651d"}
  - {id: elves, color: "#3a9a5c"}
  - {id: reavers, color: "#b43b4a"}

# A unit's silhouette comes from the words of its id, unless it names a `role`.
units:
  - {id: islander_militia, race: islanders, gender: male}
  - {id: islander_archer, race: islanders, gender: female}
  - {id: islander_settler, race: islanders, gender: female}
  - {id: islander_warship, race: islanders}
  - {id: islander_trader, race: islanders, gender: male}
  - {id: dwarf_axeman, race: dwarves, gender: male}
  - {id: dwarf_crossbow, race: dwarves, gender: female}
  - {id: dwarf_miner, race: dwarves, gender: male}
  - {id: dwarf_catapult, race: dwarves}
  - {id: dwarf_ore_cart, race: dwarves}
  - {id: elf_scout, race: elves, gender: female}
  - {id: elf_ranger, race: elves, gender: male}
  - {id: elf_lancer, race: elves, gender: female}
  - {id: elf_druid, race: elves, gender: female}
  - {id: elf_gardener, race: elves, gender: male, role: worker}
  - {id: reaver_berserker, race: reavers, gender: female}
  - {id: reaver_longship, race: reavers}
  - {id: reaver_rider, race: reavers, gender: male}
  - {id: reaver_tracker, race: reavers, gender: male}
  - {id: reaver_ram, race: reavers}

buildings:
  - {id: barracks, category: military}
  - {id: armoury, category: military}
  - {id: waterworks, category: infrastructure}
  - {id: counting_house, category: economy}
  - {id: granary, category: food}
  - {id: smokehouse, category: food}
  - {id: smithy, category: production}
  - {id: academy, category: research}
  - {id: playhouse, category: culture}
  - {id: chapel, category: religion}

wonders:
  - {id: sky_spire}
  - {id: great_beacon}
  - {id: tide_observatory}
  - {id: moot_hall}
  - {id: hanging_gardens}

cities:
  - {id: croft, tier: 1}
  - {id: hamlet, tier: 2}
  - {id: town, tier: 3}
  - {id: city, tier: 4}
  - {id: capital, tier: 5}
