# Weights for dual, from `spar tune` over 3,000 games.
# Elo against the starting weights, over 1,000 games: +651.3 ± 73.1 (95%)
mover_threat_king: 3031
mover_threat_loose: 175
mover_threat_guarded: 7
mover_threat_zone: 26
waiter_threat_king: 344
waiter_threat_loose: 18
waiter_threat_guarded: -3
waiter_threat_zone: 48
king_shelter: 35
king_advance: -31
tempo: 71
tokens: 52
towers_2: 192
towers_3: 308
towers_4: 303
towers_5: 90
breeders: -77
breeding_room: 30
mobility: 2
token_advance: -3
tower_advance: 8
central: 52
supported: 4
