# Weights for dual, from `spar tune` over 3,000 games.
# Elo against the starting weights, over 1,000 games: +759.1 ± 106.6 (95%)
mover_threat_king: 2991
mover_threat_loose: 169
mover_threat_guarded: 11
mover_threat_zone: 34
waiter_threat_king: 370
waiter_threat_loose: 24
waiter_threat_guarded: -7
waiter_threat_zone: 52
king_shelter: 49
king_advance: -21
tempo: 82
tokens: 153
towers_2: 207
towers_3: 348
towers_4: 346
towers_5: 113
breeders: -146
breeding_room: 33
mobility: 4
token_advance: -7
tower_advance: 4
central: 48
supported: 15
