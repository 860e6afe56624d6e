# Makes the `tuned` weights of citadel:
#
#   spar tune configs/citadel-tune.yaml --output configs/weights/citadel.yaml
game: citadel
name: citadel-tune
limit: {nodes: 500}
players:
  - {name: learner, weights: plain}
tune: {games: 12000, check_games: 1000}
