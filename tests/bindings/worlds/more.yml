# What `skirmish` lacks for trying every call: a trait, and text that is not ASCII.
traits:
  mood: {levels: [calm, wild], default: calm}
patterns:
  - id: haunted
    type: feature.resource.mill
    influence: {mood: wild}
    vary: {name: {pick: [Mühle]}}
