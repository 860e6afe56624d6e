# Makes the `tuned` weights of ataxx:
#
#   spar tune configs/ataxx-tune.yaml --output configs/weights/ataxx.yaml
game: ataxx
name: ataxx-tune
limit: {nodes: 500}
players:
  - {name: learner, weights: plain}
tune: {games: 8000, check_games: 1000}
