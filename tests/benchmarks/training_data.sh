#!/usr/bin/env bash
# Usage: tests/benchmarks/training_data.sh [POSITIONS]
# Makes ten million positions of chess with the built-in engine and exports them, and then has
# Stockfish make some at 5,000 nodes. Needs GNU time (Debian: time).
set -euo pipefail
root=$(readlink -f "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$root/scripts/build" release spar
cp "$root/build/spar" "$work"
cd "$work"
PATH=$PATH:/usr/games

bytes_each() { jq --argjson bytes "$(stat --format %s "$1.db")" '100 * $bytes / .positions | round / 100' "$1.json"; }

echo "{game: chess, limit: {nodes: 100}, selfplay: {positions: ${1:-10000000}}}" >own.yaml
./spar selfplay own.yaml --db own.db --json >own.json 2>log
positions=$(jq .positions own.json)
echo "$positions positions, $(bytes_each own) bytes each in the store"

# Usage: measure ARGUMENTS...
measure() {
  command time --format '%e %M' --output used ./spar export latest --db own.db --format "$@" >/dev/null 2>log
  awk -v what="$*" -v positions="$positions" \
    '{ printf "| `%s` | %.1f s | %.2f M | %.0f MB |\n", what, $1, positions / $1 / 1e6, $2 / 1000 }' used
}
printf '\n| Export | Time | Positions a second | Peak memory |\n|---|---|---|---|\n'
for format in viriformat marlinformat bulletformat positions; do measure "$format"; done
measure bulletformat --shuffle

# Its parent never reaps spar, so that its own time and its engines' can be read after its end.
echo '{game: chess, limit: {nodes: 5000}, players: [{command: stockfish}], selfplay: {positions: 40000}}' >fish.yaml
(./spar selfplay fish.yaml --db fish.db --json >fish.json 2>log & echo $! >id && exec sleep 86400) &
parent=$!
until [[ -s id ]] && read -ra fields <"/proc/$(<id)/stat" && [[ ${fields[2]} == Z ]]; do sleep 1; done
kill "$parent"
awk -v own=$((fields[13] + fields[14])) -v engines=$((fields[15] + fields[16])) -v bytes="$(bytes_each fish)" \
  'BEGIN { printf "\nWith Stockfish: %s bytes a position, and spar takes %.2f%% of the processor time\n",
           bytes, 100 * own / (own + engines) }'
