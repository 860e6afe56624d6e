# Weights for bashni, from `spar tune` over 3,000 games.
# Elo against the starting weights, over 1,000 games: +112.8 ± 21.3 (95%)
man: 114
king: 502
first_guard: 114
second_guard: 218
further_guards: 112
guard_kings: 177
king_guards: 23
prisoners: 15
prisoner_kings: -108
buried: 0
thin_lids: -17
freeable: -41
advance: 5
guarded_advance: 22
thin_lid_advance: -9
home_rank: 80
central: -17
on_edge: 15
mobility: 9
king_mobility: -1
stuck_arrows: -50
mover_victims: 0
waiter_victims: -58
tempo: 60
