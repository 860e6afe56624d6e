#!/usr/bin/env bash
# Usage: [GAMES=N] tests/benchmarks/versus_release.sh speed|MOVETIME [GAME...]
# Measures the built-in engines beside those of release 1.0.0, which it builds in build/1.0.0/.
# `speed` compares nodes and perft leaves a second. With a time in milliseconds, each engine plays
# GAMES games (200) against the release's, which gets three times as long; in loa, twice as long.
set -euo pipefail
part=${1:-}
[[ $part =~ ^(speed|[1-9][0-9]*)$ ]] || { echo "usage: $0 speed|MOVETIME [GAME...]" >&2 && exit 2; }
shift
(($# > 0)) || set -- loa pillar pillar-dice pillar-dice-6 bashni citadel dual shatranj-dice chess

root=$(readlink -f "$(dirname "$0")/../..")
release=$root/build/1.0.0
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$release"
[[ -x $release/build/spar ]] || git -C "$root" archive e198f20 | tar --extract --directory "$release"
"$release/scripts/build" release spar
"$root/scripts/build" release spar
cp "$release/build/spar" "$work/old"
cp "$root/build/spar" "$work/new"
cd "$work"

# Usage: speed GAME
# Medians of five runs in turn. The ratio is taken within each round.
speed() {
  for _ in {1..5}; do
    { ./new bench "$1" --json && ./old bench "$1" --json; } | jq --slurp .
  done | jq --raw-output --slurp --arg game "$1" '
    def median(f): map(f) | sort | .[length / 2 | floor] * 100 | round / 100;
    def compare($key): "\(median(.[0][$key] / 1e6)) M against \(median(.[1][$key] / 1e6)) M, " +
      "\(median(.[0][$key] / .[1][$key])) times";
    "\($game): nodes \(compare("nodes_per_second")); leaves \(compare("leaves_per_second"))"'
}

# Usage: strength GAME MILLISECONDS
# Both are programs behind a pipe, so that they pay the same for it.
strength() {
  local odds=3
  [[ $1 != loa ]] || odds=2
  cat >"$1.yaml" <<END
game: $1
seed: 1
players:
  - {name: new, command: ./new, args: [engine, $1], limit: {movetime: $2ms}}
  - {name: old, command: ./old, args: [engine, $1], limit: {movetime: $(($2 * odds))ms}}
match: {games: ${GAMES:-200}}
END
  ./new match "$1.yaml" --json >result.json 2>log || { cat log >&2 && exit 1; }
  jq --raw-output --arg title "$1, $2 ms against $(($2 * odds))" '.matches[0] | "\($title): " +
    "\(.elo | round? // "∞") ± \(.elo95 | round? // "∞") Elo, +\(.wins) =\(.draws) -\(.losses), \(.faults) faults"' result.json
}

for game; do
  if [[ $part == speed ]]; then speed "$game"; else strength "$game" "$part"; fi
done
