#!/usr/bin/env bash
# Usage: tests/benchmarks/million_games.sh
# Plays matches of 100,000 and 1,000,000 games at depth 1, and exports them. The memory is that of
# the whole process: the coordinator and its local worker. Needs GNU time (Debian: time).
set -euo pipefail
root=$(readlink -f "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$root/scripts/build" release spar

# Usage: measure LABEL ARGUMENTS...
measure() {
  command time --format "$1 %e %M" --append --output "$work/$games" \
    "$root/build/spar" "${@:2}" --db "$work/$games.db" >/dev/null 2>"$work/log" ||
    { cat "$work/log" >&2 && exit 1; }
}

for games in 100000 1000000; do
  match=(match "$root/configs/loa-match.yaml" --set "limit={depth: 1}" --set "match.games=$games")
  measure match "${match[@]}"
  measure same-again "${match[@]}"
  for format in pgn jsonl csv; do measure "export-$format" export 1 --format "$format"; done
  echo "$games games: $(($(stat --format %s "$work/$games.db") / games)) bytes a game"
done

printf '%-14s %10s %10s %7s %12s\n' "" "100,000" "1,000,000" ratio "peak memory"
paste "$work/100000" "$work/1000000" |
  awk '{ printf "%-14s %8.2f s %8.2f s %7.1f %9.0f MB\n", $1, $2, $5, $5 / $2, $6 / 1000 }'
