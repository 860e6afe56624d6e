game: bashni
name: unfinished-openings
rules: {max_plies: 24}
limit: {nodes: 5000}
start_from: {moves: [c3-d4]}
players: [{weights: plain}]
openings: {games: 28, plies: 1}
