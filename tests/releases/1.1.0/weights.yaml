base: plain
quads: 20
search_quiescence_plies: 1
