game: dual
name: unfinished-tune
rules: {max_plies: 40}
limit: {nodes: 3000}
players: [{weights: plain}]
tune: {games: 60, check_games: 4}
