# Makes the games that the network of loa learns from; docs/games.md says how to train it.
#
#   spar selfplay configs/loa-selfplay.yaml
game: loa
name: loa-selfplay
seed: 12
limit: {nodes: 1000}
start_from: {random_plies: 8}
players:
  - {name: teacher, weights: {base: tuned, search_lazy_margin: 2000}}
selfplay: {games: 60000}
