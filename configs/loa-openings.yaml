# Measures every first move of Lines of Action and every reply, in about three minutes on two cores:
#
#   spar openings configs/loa-openings.yaml
game: loa
name: loa-openings
seed: 3
limit: {nodes: 1000}

# After each line, games part ways through plies drawn from the six best-looking moves.
start_from: {random_plies: 8, random_among: 6}

players:
  - {name: spar, weights: tuned}

openings:
  games: 60000
  plies: 2
