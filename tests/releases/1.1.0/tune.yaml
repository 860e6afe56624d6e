game: loa
name: tune
limit: {depth: 1}
players: [{weights: plain}]
tune:
  games: 8
  method: spsa
  check_games: 2
  progress_checks: 1
  progress_games: 2
  window: 1
  parameters: parameters.csv
  only: ["*"]
  except: tempo
