# Measures the shipped weights against the hand-set ones:
#
#   spar match configs/loa-match.yaml
#
# To try your own, add: --set players.new.weights=spar-1-weights.yaml
game: loa
name: loa-match
seed: 2
limit: {nodes: 1000}

players:
  - {name: new, weights: tuned}
  - {name: old, weights: plain}

match:
  games: 2000   # in pairs: each opening is played twice, with colours swapped
