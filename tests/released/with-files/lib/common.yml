traits:
  noise: {levels: [quiet, loud]}
patterns:
  - {id: dwelling, instances: {min: 3, max: 5}, geometry: {circle: {radius: 40}}, influence: {noise: loud}}
