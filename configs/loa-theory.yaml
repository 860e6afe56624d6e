# Finds the main lines of Lines of Action:
#
#   spar openings configs/loa-theory.yaml
game: loa
name: loa-theory
limit: {nodes: 1000}

players:
  - {name: spar, weights: tuned}

openings:
  games: 100000
  grow: true
