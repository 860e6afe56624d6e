game: ataxx
name: unfinished-selfplay
rules: {max_plies: 24}
limit: {nodes: 20000}
selfplay: {games: 24}
