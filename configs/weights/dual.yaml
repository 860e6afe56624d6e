# Weights for dual, from `spar tune` over 3,000 games.
# Elo against the starting weights, over 1,000 games: +759.1 ± 106.6 (95%)
mover_threat_king: 2910
mover_threat_loose: 142
mover_threat_guarded: 7
mover_threat_zone: 36
waiter_threat_king: 388
waiter_threat_loose: 18
waiter_threat_guarded: -9
waiter_threat_zone: 61
king_shelter: 36
king_advance: -16
tempo: 102
tokens: 111
towers_2: 228
towers_3: 332
towers_4: 343
towers_5: 130
breeders: -96
breeding_room: 19
mobility: 4
token_advance: -8
tower_advance: 3
central: 53
supported: 17
