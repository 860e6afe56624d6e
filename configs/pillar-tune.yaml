# Makes the `tuned` weights of pillar:
#
#   spar tune configs/pillar-tune.yaml --output configs/weights/pillar.yaml
game: pillar
name: pillar-tune
limit: {nodes: 500}
players:
  - {name: learner, weights: plain}
tune: {games: 10000, check_games: 1000}
