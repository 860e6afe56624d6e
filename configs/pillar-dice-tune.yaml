# Makes the `tuned` weights of pillar-dice:
#
#   spar tune configs/pillar-dice-tune.yaml --output configs/weights/pillar-dice.yaml
game: pillar-dice
name: pillar-dice-tune
limit: {nodes: 500}
players:
  - {name: learner, weights: plain}
tune: {games: 24000, check_games: 1000}
