game: chess
name: data
rules: {max_plies: 30}
limit: {nodes: 100}
start_from: {random_plies: 4, scores: [0, 400]}
selfplay: {games: 6, positions: 100}
