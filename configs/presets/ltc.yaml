# The long test. After stc.yaml, it has that one's book and whatever else is not given here.
game: chess
limit: {clock: 40+0.4}
options: {Hash: 64}
adjudicate:
  resign: {score: 400, moves: 3}
  draw: {score: 10, moves: 8, after_plies: 80}
match:
  sprt: {elo0: 0, elo1: 3}
