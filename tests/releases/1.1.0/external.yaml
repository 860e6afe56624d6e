game: external
name: external
rules: {max_plies: 12}
limit: {clock: 40/10+0.1, movetime: 1s, nodes: 50}
scale_clocks: false
time_margin: 60s
timeout: 60s
players:
  - {name: a, command: spar, args: [engine, loa], dir: ., protocol: ugi, options: [{quads: 5}]}
  - {name: b, engine: listed}
  - {name: c, engine: listed, options: {tempo: 0}}
match: {games: 2, format: gauntlet}
