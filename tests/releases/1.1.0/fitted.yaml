game: loa
name: fitted
limit: {depth: 1}
players: [{weights: plain}]
tune:
  games: 24
  method: auto
  check_games: 2
  parameters:
    - {name: quads, start: 0, min: -100, max: 100, type: int, c_end: 10, r_end: 0.002}
    - {name: search_killer, start: 100, min: 0, max: 250}
