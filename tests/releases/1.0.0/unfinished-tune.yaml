game: loa
name: unfinished-tune
limit: {nodes: 10000}
players: [{weights: plain}]
tune: {games: 20, check_games: 4, only: [quads, tempo]}
