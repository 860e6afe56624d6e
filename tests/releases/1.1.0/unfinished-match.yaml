game: loa
name: unfinished-match
limit: {nodes: 10000}
start_from: {position: "1LLLLLL1/l6l/l6l/l6l/l6l/l6l/l6l/1LLLLLL1 w", random_plies: 4}
players: [{weights: weights.yaml}, {weights: plain}]
match: {games: 24}
