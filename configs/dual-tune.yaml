# Makes the `tuned` weights of dual:
#
#   spar tune configs/dual-tune.yaml --output configs/weights/dual.yaml
game: dual
name: dual-tune
limit: {nodes: 500}
players:
  - {name: learner, weights: plain}
tune: {games: 12000, check_games: 1000}
