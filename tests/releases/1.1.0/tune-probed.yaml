game: loa
name: probed
rules: {max_plies: 40}
limit: {depth: 1}
players: [{command: spar, args: [engine, loa, --weights, plain]}]
tune: {games: 24, check_games: 2, method: regression, only: [quads, central, tempo]}
