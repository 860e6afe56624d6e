# Weights for dual, from `spar tune` over 3,000 games.
# Elo against the starting weights, over 1,000 games: +710.1 ± 88.4 (95%)
mover_threat_king: 2880
mover_threat_loose: 120
mover_threat_guarded: 10
mover_threat_zone: 37
waiter_threat_king: 439
waiter_threat_loose: 20
waiter_threat_guarded: -6
waiter_threat_zone: 44
king_shelter: 35
king_advance: -33
tempo: 83
tokens: 107
towers_2: 199
towers_3: 330
towers_4: 354
towers_5: 144
breeders: -23
breeding_room: 24
mobility: 5
token_advance: -6
tower_advance: 6
central: 54
supported: 20
