include: common.yml
biomes:
  types: [{id: moor, color: "#a77f9c", cost: 135}]
  rules: [{id: moor, when: {altitude: {min: 90}}}]
patterns:
  - {id: croft, use: dwelling, where: {mask: ../maps/east.png, slope: {max: 20}}}
