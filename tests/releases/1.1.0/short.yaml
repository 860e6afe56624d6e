game: loa
limit: {depth: 1}
match: {games: 40, sprt: {elo0: 0, elo1: 200, alpha: 0.3, beta: 0.3}, then: long.yaml}
