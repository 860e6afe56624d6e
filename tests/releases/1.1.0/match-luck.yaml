game: pillar-dice
name: luck
rules: {max_plies: 24}
limit: {nodes: 50}
players: [{name: new}, {name: old, weights: plain}]
match: {games: 8, luck: true}
