game: loa
name: unfinished-match
limit: {nodes: 10000}
players: [{weights: weights.yaml}, {weights: plain}]
match: {games: 24}
