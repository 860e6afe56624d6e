# Weights for ataxx, from `spar tune` over 6,000 games.
# Elo against the starting weights, over 1,000 games: +244.1 ± 24.2 (95%)
stones: 64
late_stones: 32
corners: 18
edges: 27
safe: -7
exposed_to_single: -39
exposed_to_jump: -30
contacts: 1
singles: 5
territory: 0
tempo: 3
mover_gain: 32
waiter_gain: 7
