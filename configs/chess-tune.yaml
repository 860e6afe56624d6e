# Makes the `tuned` weights of chess:
#
#   spar tune configs/chess-tune.yaml --output configs/weights/chess.yaml
game: chess
name: chess-tune
limit: {nodes: 500}
players:
  - {name: learner, weights: plain}
tune: {games: 12000, check_games: 1000}
