# Tunes the Lines of Action engine from scratch, in a minute or two on two cores:
#
#   spar tune configs/loa-tune.yaml
#
# The result is configs/weights/loa.yaml, which ships as the `tuned` weights.
game: loa
name: loa-tune
seed: 1
limit: {nodes: 1000}            # per move
start_from: {random_plies: 8}   # so that no two games are alike

players:
  - {name: learner, weights: plain}   # `plain` evaluates only how close together pieces are

tune:
  games: 24000        # self-play games to learn from
  check_games: 4000   # then a match against the starting weights
