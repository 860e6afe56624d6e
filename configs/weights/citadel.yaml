# Weights for citadel, from `spar tune` over 3,000 games.
# Elo against the starting weights, over 1,000 games: +125.8 ± 21.4 (95%)
man: 143
king: 605
first_guard: 83
second_guard: 184
further_guards: 95
guard_kings: 207
king_guards: 22
prisoners: 29
prisoner_kings: -131
captives: 0
thin_lids: -39
freeable: -33
advance: 4
guarded_advance: 29
thin_lid_advance: -9
home_rank: 90
central: -26
on_edge: 12
mobility: 11
mobility_king: 3
stuck_arrows: -1
mover_victims: 0
waiter_victims: -12
tempo: 39
