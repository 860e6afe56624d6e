# Makes the `tuned` weights of bashni:
#
#   spar tune configs/bashni-tune.yaml --output configs/weights/bashni.yaml
game: bashni
name: bashni-tune
limit: {nodes: 500}
players:
  - {name: learner, weights: plain}
tune: {games: 12000, check_games: 1000}
