game: citadel
name: openings
rules: {max_plies: 30}
limit: {nodes: 50}
start_from: {moves: [], random_plies: 2}
openings: {games: 16, plies: 1}
