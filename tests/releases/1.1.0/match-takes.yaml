preset: short.yaml
name: takes
players:
  - {name: one, limit: {depth: 2}}
  - {name: two, weights: plain}
  - {name: base, weights: plain}
match: {format: takes, window: 2}
