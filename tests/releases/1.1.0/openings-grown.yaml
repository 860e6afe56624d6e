game: bashni
name: grown
rules: {max_plies: 16}
limit: {nodes: 30}
openings: {games: 40, grow: true, plies: 2, names: names.csv}
