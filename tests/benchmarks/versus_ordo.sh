#!/usr/bin/env bash
# Usage: tests/benchmarks/versus_ordo.sh ORDO [RUNS]
# Plays many short matches among built-in players, and has spar and Ordo rate them: spar from its
# store, and Ordo from their PGN. Prints the time that each takes, and how far they differ.
set -euo pipefail
ordo=$(readlink -f "${1:?usage: $0 ORDO [RUNS]}")
runs=${2:-2000}
root=$(readlink -f "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'kill $server; wait; rm -rf "$work"' EXIT
"$root/scripts/build" release spar
cd "$work"
spar() { "$root/build/spar" "$@"; }

"$root/build/spar" serve --listen 127.0.0.1:0 --address-file address --cores 1 2>log &
server=$!
until [[ -s address ]]; do sleep 0.05; done

# There is a new player every other run. Each meets its predecessor, and then any earlier one.
player() { echo "{name: p$1, limit: {nodes: $((20 + $1 / 20))}, weights: {base: tuned, tempo: $1}}"; }
RANDOM=1
for ((run = 1; run <= runs; ++run)); do
  new=$(((run + 1) / 2))
  echo "{game: loa, seed: $run, match: {games: 20},
         players: [$(player $new), $(player $((run % 2 ? new - 1 : RANDOM % new)))]}" >run.yaml
  spar submit run.yaml --address-file address >/dev/null 2>&1
done
until spar status --json | jq --exit-status 'all(.runs[]; .finished)' >/dev/null; do sleep 1; done
for ((run = 1; run <= runs; ++run)); do spar export $run --format pgn; done >games.pgn

TIMEFORMAT='spar: %R s'
time spar ratings --anchor p0=0 --json >spar.json
# Ordo's own scale has 202 points where the logistic one has 200.24.
TIMEFORMAT='Ordo, without intervals: %R s'
time "$ordo" -q -p games.pgn -A p0 -a 0 -z 200.24 -N 3 -c ordo.csv >/dev/null

jq --raw-output '.ratings[] | "\(.name),\(.elo)"' spar.json |
  awk -F, 'NR == FNR { ours[$1] = $2; next }
           FNR > 1 { gsub(/"/, ""); gap = ($3 - ours[$2]) ^ 2; if (gap > most) most = gap; ++players }
           END { printf "%d players; the ratings differ by at most %.3f Elo\n", players, sqrt(most) }' - ordo.csv
