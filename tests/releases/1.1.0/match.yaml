game: loa
name: match
priority: 2
share: 3
rules: {repetitions: 3}
seed: 7
limit: {nodes: 100}
start_from: {book: book.pgn, book_plies: 2, random_plies: 2, random_among: 6}
players:
  - {name: new, weights: weights.yaml}
  - {name: old, weights: weights.csv, limit: {depth: 1}}
adjudicate:
  resign: {score: 2000, moves: 3, after_plies: 10}
  draw: {score: 20, moves: 8, after_plies: 80}
match:
  games: 6
  sprt: {elo0: 0, elo1: 5, model: logistic, alpha: 0.05, beta: 0.1}
