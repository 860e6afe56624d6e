game: loa
name: built
rules: {max_plies: 12}
limit: {clock: 60+1, nodes: 50}
scale_clocks: 1000000
players:
  - {name: new, engine: mine, commit: 1a2b3c4, bench: 1234}
  - {name: old, weights: plain}
match: {games: 2}
