# Measures the Elo gained by ten times the nodes. To play without the die, add: --set rules.die=false
# For the small board, add: --set game=pillar-dice-6
game: pillar-dice
name: pillar-dice-match
players:
  - {name: master, limit: {nodes: 5000}}
  - {name: amateur, limit: {nodes: 500}}
match: {games: 1000}
