# Finds the main lines of Lines of Action:
#
#   spar openings configs/loa-grown-openings.yaml
game: loa
name: loa-grown-openings
limit: {nodes: 1000}

players:
  - {name: spar, weights: tuned}

openings:
  games: 100000
  grow: true
