# The short test of a patch. One that passes goes on to ltc.yaml.
#   spar submit mine@lmr-fix mine@main --preset stc.yaml --wait
game: chess
limit: {clock: 8+0.08}
options: {Hash: 16}
# start_from: {book: UHO_Lichess_4852_v1.epd}   # an unbalanced book saves games
adjudicate:
  resign: {score: 400, moves: 3}
  draw: {score: 10, moves: 8, after_plies: 80}
match:
  sprt: {elo0: 0, elo1: 3}
  then: ltc.yaml
