#!/usr/bin/env bash
# Usage: tests/benchmarks/versus_baseline.sh LOA_BASELINE.CPP [ROUNDS]
# Prints `spar bench loa` beside the yardstick engine's bench: the median of alternating rounds.
# The yardstick is built for this very processor; spar is the portable binary that ships.
set -euo pipefail
source_file=${1:?usage: $0 LOA_BASELINE.CPP [ROUNDS]}
rounds=${2:-5}
root=$(dirname "$0")/../..
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$root/scripts/build" release spar
g++ -std=c++20 -O3 -march=native "$source_file" -o "$work/baseline"
for ((round = 0; round < rounds; ++round)); do
  "$work/baseline" bench >>"$work/baseline.jsonl"
  "$root/build/spar" bench loa --json >>"$work/spar.jsonl"
done

median() {
  grep -oE "\"$2\": ?[0-9.e+]+" "$work/$1.jsonl" | cut -d: -f2 | sort -g |
    sed -n "$(((rounds + 1) / 2))p"
}

printf '%-18s %14s %14s %7s\n' "" spar baseline ratio
for figure in leaves_per_second nodes_per_second games_per_second; do
  awk -v name="$figure" -v ours="$(median spar "$figure")" -v theirs="$(median baseline "$figure")" \
    'BEGIN { printf "%-18s %14.0f %14.0f %7.2f\n", name, ours, theirs, ours / theirs }'
done
