# Makes the `tuned` weights of pillar-dice-6:
#
#   spar tune configs/pillar-dice-6-tune.yaml --output configs/weights/pillar-dice-6.yaml
game: pillar-dice-6
name: pillar-dice-6-tune
limit: {nodes: 500}
players:
  - {name: learner, weights: plain}
tune: {games: 40000, check_games: 1000}
