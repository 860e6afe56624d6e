# Weights for bashni, from `spar tune` over 3,000 games.
# Elo against the starting weights, over 1,000 games: +85.6 ± 20.5 (95%)
man: 131
king: 516
first_guard: 87
second_guard: 234
further_guards: 108
guard_kings: 153
king_guards: 16
prisoners: 22
prisoner_kings: -98
captives: 0
thin_lids: -29
freeable: -39
advance: 1
guarded_advance: 30
thin_lid_advance: -8
home_rank: 80
central: -24
on_edge: 8
mobility: 8
mobility_king: -1
stuck_arrows: -33
mover_victims: 0
waiter_victims: -73
tempo: 57
