# Weights for citadel, from `spar tune` over 3,000 games.
# Elo against the starting weights, over 1,000 games: +88.0 ± 21.3 (95%)
man: 130
king: 564
first_guard: 99
second_guard: 193
further_guards: 99
guard_kings: 221
king_guards: 12
prisoners: 25
prisoner_kings: -93
buried: 0
thin_lids: -38
freeable: -31
advance: 8
guarded_advance: 24
thin_lid_advance: -10
home_rank: 97
central: -29
on_edge: 12
mobility: 13
king_mobility: 6
stuck_arrows: -12
mover_victims: 0
waiter_victims: -10
tempo: 42
