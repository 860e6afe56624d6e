# Makes the `tuned` weights of shatranj-dice:
#
#   spar tune configs/shatranj-dice-tune.yaml --output configs/weights/shatranj-dice.yaml
game: shatranj-dice
name: shatranj-dice-tune
limit: {nodes: 500}
players:
  - {name: learner, weights: plain}
tune: {games: 16000, check_games: 1000}
