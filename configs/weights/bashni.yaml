# Weights for bashni, from `spar tune` over 3,000 games.
# Elo against the starting weights, over 1,000 games: +102.1 ± 20.7 (95%)
man: 124
king: 490
first_guard: 101
second_guard: 212
further_guards: 99
guard_kings: 189
king_guards: 13
prisoners: 14
prisoner_kings: -142
buried: 0
thin_lids: -29
freeable: -28
advance: 4
guarded_advance: 25
thin_lid_advance: -11
home_rank: 65
central: -23
on_edge: 19
mobility: 10
king_mobility: 0
stuck_arrows: -29
mover_victims: 0
waiter_victims: -60
tempo: 55
