# Weights for citadel, from `spar tune` over 3,000 games.
# Elo against the starting weights, over 1,000 games: +93.9 ± 21.4 (95%)
man: 90
king: 540
first_guard: 69
second_guard: 174
further_guards: 90
guard_kings: 241
king_guards: 24
prisoners: 6
prisoner_kings: -114
buried: 0
thin_lids: 22
freeable: -41
advance: 9
guarded_advance: 23
thin_lid_advance: -14
home_rank: 120
central: -12
on_edge: 23
mobility: 0
king_mobility: 3
stuck_arrows: -65
mover_victims: 48
waiter_victims: -8
tempo: 19
