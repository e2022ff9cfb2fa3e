# Words that give a unit its role. The first role with a word of the id wins, so a horse archer is
# an archer, and a war galley is naval.
roles:
  - [naval, [ship, warship, longship, boat, gunboat, galley, galleon, trireme, frigate, caravel, cog, canoe, raft, barge, sloop, ironclad, carrack, corvette, cruiser, destroyer, dreadnought, battleship, steamship, flagship, submarine, naval, navy, ferry]]
  - [siege, [siege, catapult, trebuchet, ballista, cannon, bombard, mortar, artillery, onager, ram]]
  - [archer, [archer, bow, longbow, crossbow, ranger, slinger, mark, sharpshooter, hunter, arbalest, arbalester, skirmisher, musketeer, rifle]]
  - [cavalry, [cavalry, horse, knight, rider, lancer, dragoon, cataphract, chariot, mounted, hussar, paladin, cuirassier]]
  - [wagon, [wagon, cart, caravan, trader, merchant, supply, transport]]
  - [founder, [founder, settler, colonist, pioneer]]
  - [worker, [worker, builder, engineer, miner, laborer, labourer, peasant, farmer, smith, mason]]
  - [scout, [scout, explorer, pathfinder, spy, tracker, outrider]]
  - [warrior, [warrior, sword, spear, pike, axe, soldier, infantry, militia, guard, berserker, fighter, legion, champion, raider, hoplite, legionary, legionnaire, halberdier, phalanx, brute, barbarian]]
families:
  - [tower, [tower, spire, lighthouse, beacon, obelisk, pillar, needle, minaret]]
  - [dome, [dome, temple, cathedral, library, observatory, basilica, hall, sanctum]]
  - [ziggurat, [ziggurat, pyramid, garden, terrace, tomb, step, forge]]
tiers:
  - [5, [capital, metropolis]]
  - [4, [city, citadel]]
  - [3, [town, borough]]
  - [2, [village, hamlet]]
roofs:
  military: "#c4443c"
  infrastructure: "#7d8794"
  economy: "#e2b33c"
  food: "#69a845"
  production: "#c9752e"
  research: "#3f83d0"
  culture: "#a35bc4"
  religion: "#59c2bd"
# For races, categories and types that name no colour.
fallback: ["#c2493f", "#d0812c", "#8a9a2b", "#2f9a62", "#2a95a8", "#3f6fcb", "#8659c6", "#c04e93"]
markers:
  summit: "#39404d"
  pass: "#39404d"
  shoreline: "#39404d"
  harbor_mouth: "#39404d"
  river_source: "#39404d"
  river_mouth: "#39404d"
  confluence: "#39404d"
  lake: "#39404d"
  point: "#39404d"
  peat_bog: "#6b4f8f"
  headland: "#77707a"
  mudflat: "#9a7440"
  boulder_field: "#6d7884"
  tree: "#1f6b3c"
  spring: "#2a9db0"
  harbor: "#1f66c2"
  marina: "#2497c9"
  lighthouse: "#d19a1c"
  mill: "#b7701f"
  mine: "#5c5148"
  road_junction: "#857a52"
  welcome_center: "#2c9c7a"
  village: "#cf4a35"
  market: "#c6478b"
  camp: "#d9772b"
  outpost: "#9c2f45"
  waypoint: "#4f6fd6"
  spawn: "#35a04f"
  resource: "#9b55cf"
  town: "#a8322a"
  castle: "#6a4a9c"
  house: "#c96b3c"
  field: "#a8962a"
  bridge: "#7a6a58"
  forest: "#17552f"
  rock: "#7c7872"
