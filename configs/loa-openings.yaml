# Measures every first move of Lines of Action and every reply, in about six minutes on two cores:
#
#   spar openings configs/loa-openings.yaml
game: loa
name: loa-openings
seed: 3
limit: {nodes: 1000}

# So that games differ, each line is followed by random plies, each from up to six good moves.
start_from: {random_plies: 8, random_among: 6}

players:
  - {name: spar, weights: tuned}

openings:
  games: 60000
  plies: 2
