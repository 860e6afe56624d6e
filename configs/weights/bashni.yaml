# Weights for bashni, from `spar tune` over 3,000 games.
# Elo against the starting weights, over 1,000 games: +82.5 ± 20.5 (95%)
man: 72
king: 438
first_guard: 92
second_guard: 182
further_guards: 110
guard_kings: 235
king_guards: 30
prisoners: -1
prisoner_kings: -133
buried: 0
thin_lids: 14
freeable: -39
advance: 13
guarded_advance: 20
thin_lid_advance: -13
home_rank: 132
central: -10
on_edge: 31
mobility: -6
king_mobility: 7
stuck_arrows: -64
mover_victims: 9
waiter_victims: -35
tempo: 32
