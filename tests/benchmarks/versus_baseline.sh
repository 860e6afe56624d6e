#!/usr/bin/env bash
# Usage: tests/benchmarks/versus_baseline.sh LOA_BASELINE.CPP [ROUNDS]
# Prints `spar bench` beside the yardstick engine's bench: the median of alternating rounds.
# The yardstick is built for this very processor; spar is the portable binary that ships.
set -euo pipefail
source_file=${1:?usage: $0 LOA_BASELINE.CPP [ROUNDS]}
rounds=${2:-3}
games=(loa pillar pillar-dice pillar-dice-6 bashni citadel dual shatranj-dice)
root=$(dirname "$0")/../..
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$root/scripts/build" release spar
g++ -std=c++20 -O3 -march=native "$source_file" -o "$work/baseline"
for ((round = 0; round < rounds; ++round)); do
  "$work/baseline" bench >>"$work/baseline.jsonl"
  for game in "${games[@]}"; do
    "$root/build/spar" bench "$game" --json >>"$work/$game.jsonl"
  done
done

median() {
  grep -oE "\"$2\": ?[0-9.e+]+" "$work/$1.jsonl" | cut -d: -f2 | sort -g |
    sed -n "$(((rounds + 1) / 2))p"
}

compare() {
  awk -v name="$1 $2" -v ours="$(median "$1" "$2")" -v theirs="$(median baseline "$2")" \
    'BEGIN { printf "%-31s %12.0f %12.0f %7.2f\n", name, ours, theirs, ours / theirs }'
}

printf '%-31s %12s %12s %7s\n' "" spar baseline ratio
compare loa leaves_per_second
compare loa games_per_second
for game in "${games[@]}"; do compare "$game" nodes_per_second; done
