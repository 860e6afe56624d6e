limit: {nodes: 50}
match: {games: 4, sprt: {elo0: 0, elo1: 200}}
