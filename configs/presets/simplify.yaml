# The test of a simplification, which only has to lose no strength.
game: chess
limit: {clock: 8+0.08}
options: {Hash: 16}
adjudicate:
  resign: {score: 400, moves: 3}
  draw: {score: 10, moves: 8, after_plies: 80}
match:
  sprt: {elo0: -5, elo1: 0}
